BIN := .venv/bin
UV := $(or $(shell command -v uv),$(BIN)/uv)
INSTALL := $(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --constraints requirements.lock --editable .
# Where the bots' engine has no wheel it is compiled, and where that fails the site runs without bots.
ADD_BOTS := echo "Adding the bots' engine. If it has to be compiled, that takes a minute or two, once."; \
	$(INSTALL)'[bots]' || echo "The engine couldn't be built, so there will be no bots. It needs a C++ compiler."

.PHONY: run test lint lock

run: .venv/run-ready
	$(BIN)/gammonchain serve $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest --numprocesses auto --maxschedchunk 4 $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes --package typescript@5.9.3 tsc --project jsconfig.json
	$(BIN)/gammonchain makemigrations --check --dry-run --settings tests.settings --pythonpath .

lock: | $(BIN)/python
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev --all-extras --output-file requirements.lock pyproject.toml

.venv/run-ready: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL)
	@$(ADD_BOTS)
	touch $@

.venv/test-ready: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --group dev
	@$(ADD_BOTS)
	touch $@

# Apart from the site's packages, because one of these peers installs a package named `tests`.
.venv/bench-ready: pyproject.toml | $(BIN)/python
	$(UV) pip install --quiet --python $(BIN)/python --constraints requirements.lock --target .venv/bench --group bench
	touch $@

$(BIN)/python:
ifeq ($(UV),$(BIN)/uv)
	python3 -m venv .venv
	$(BIN)/pip install --quiet uv
else
	$(UV) venv --quiet .venv
endif
