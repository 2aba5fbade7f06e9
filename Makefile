BIN := .venv/bin
UV := $(or $(shell command -v uv),$(BIN)/uv)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python --constraints requirements.lock --editable .

.PHONY: run test lint lock

run: .venv/run-ready
	$(BIN)/gammonchain serve $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gammonchain makemigrations --check --dry-run --settings tests.settings --pythonpath .

lock: | $(BIN)/python
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev --output-file requirements.lock pyproject.toml

.venv/run-ready: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL)
	touch $@

.venv/test-ready: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --group dev
	touch $@

$(BIN)/python:
ifeq ($(UV),$(BIN)/uv)
	python3 -m venv .venv
	$(BIN)/pip install --quiet uv
else
	$(UV) venv --quiet .venv
endif
