# Some shells export HOST as the machine's name, so only "every interface" is taken from there.
HOST := $(or $(filter 0.0.0.0,$(HOST)),127.0.0.1)
PORT ?= 8000
PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# One more than two cores, since a test often waits for its server or its browser.
TEST_PROCESSES ?= 3
SIDE_BY_SIDE := --numprocesses $(TEST_PROCESSES) --dist loadfile --no-loadscope-reorder

.PHONY: run test test-postgresql test-lowest coverage lint messages openapi freeze screenshots

run: .venv/.run
	@exec $(BIN)/cardsite serve --host $(HOST) --port $(PORT)

# The tests start the site many times, which is slow if Python has been told to keep no bytecode.
test test-postgresql test-lowest coverage: export PYTHONDONTWRITEBYTECODE =

test: .venv/.dev
	$(BIN)/pytest $(SIDE_BY_SIDE)

test-postgresql: .venv/.dev
	$(BIN)/python benchmarks/postgres.py $(BIN)/pytest $(SIDE_BY_SIDE)

coverage: .venv/.dev
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest $(SIDE_BY_SIDE)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

# Installs each dependency at its lower bound, and runs the tests that lean most on libraries.
test-lowest: LOWEST = .venv/lowest/bin/python
test-lowest: .venv/.dev
	$(BIN)/python -m venv --clear --without-pip .venv/lowest
	$(BIN)/python .ci/lowest.py > .venv/lowest/requirements.txt
	$(BIN)/python -m pip --python $(LOWEST) install --quiet --disable-pip-version-check \
		--no-compile -r .venv/lowest/requirements.txt -e .
	$(LOWEST) -m pytest $(SIDE_BY_SIDE) tests/release/test_stored_site.py tests/hosting \
		tests/api/test_callers.py tests/live/test_socket.py tests/models/test_names.py \
		tests/web/test_hardening.py tests/web/test_limits.py tests/web/test_pages.py \
		tests/poker/test_solver.py tests/poker/test_expert.py tests/hearts/test_expert.py \
		tests/notifications/test_push.py tests/tournaments/test_api.py tests/site/test_metrics.py \
		tests/site/test_second_factor.py tests/site/test_settings.py tests/site/test_zone.py
	$(LOWEST) benchmarks/postgres.py $(LOWEST) -m pytest -k 'open_files' tests/hosting

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint --profile django --extension html templates tests/hunch
	$(BIN)/djlint --lint --profile jinja --extension jinja templates tests/hunch
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m django spectacular --validate --fail-on-warn --settings tests.settings >/dev/null

# Brings the catalogues in line with the text that is marked for translation. See docs/translating.md.
messages: .venv/.dev
	$(BIN)/python -m cardsite.extraction cardsite/locale

openapi: .venv/.dev
	$(BIN)/python -m django spectacular --settings tests.settings --format openapi-json --file docs/openapi.json

# Keeps what this version stores and what it offers to programs, for later versions' tests.
freeze: export CARDSITE_DATA = $(CURDIR)/.venv/freeze
freeze: export DATABASE_URL =
freeze: KEPT = tests/release/$(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
freeze: .venv/.dev
	@test ! -e $(KEPT) -a ! -e $(KEPT).json || { echo "This version is already frozen."; exit 1; }
	rm -rf "$(CARDSITE_DATA)"
	$(BIN)/python manage.py migrate -v0
	$(BIN)/python manage.py shell -v0 -c 'from tests.release.freeze import freeze, keep_site; keep_site("$(KEPT)"); freeze("$(KEPT)")'
	rm -rf "$(CARDSITE_DATA)"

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
