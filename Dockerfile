# Untested: written without a Docker engine to run it.
FROM python:3.11 AS build
COPY . /source
RUN python -m venv /opt/gammonchain \
 && /opt/gammonchain/bin/pip install --no-cache-dir --constraint /source/requirements.lock "/source[bots]"

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /data gammonchain
COPY --from=build /opt/gammonchain /opt/gammonchain
ENV PATH=/opt/gammonchain/bin:$PATH GAMMONCHAIN_DATA=/data
USER gammonchain
VOLUME /data
EXPOSE 8000
CMD ["gammonchain", "serve", "--host", "0.0.0.0"]
