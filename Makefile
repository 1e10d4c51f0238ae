# Some shells export HOST as the machine's name, so only "every interface" is taken from there.
HOST := $(or $(filter 0.0.0.0,$(HOST)),127.0.0.1)
PORT ?= 8000
PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-postgresql lint screenshots

run: .venv/.run
	@exec $(BIN)/cardsite serve --host $(HOST) --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-postgresql: .venv/.dev
	$(BIN)/python benchmarks/postgres.py $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m django spectacular --validate --fail-on-warn --settings tests.settings >/dev/null

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Cardsite needs Python 3.11 or newer."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cardsite into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cardsite and its development tools into .venv ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
