# Untested: written without a Docker engine to run it.
# Put DOMAIN and POSTGRES_PASSWORD (letters and digits) in a .env file, then: docker compose up -d
services:
  site:
    build: .
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@database/postgres
      GAMMONCHAIN_URL: https://${DOMAIN:?}
      # The site publishes no port, so only these containers can reach it.
      GAMMONCHAIN_PROXY: "*"
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username postgres
      interval: 2s
    volumes:
      - database:/var/lib/postgresql/data

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN:?} --to site:8000
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

volumes:
  certificates:
  database:
