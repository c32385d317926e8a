# Needs only Python 3.11 or later. Everything else is installed into .venv on first use.

PYTHON ?= $(firstword $(foreach name,python3 python3.11 python3.12 python3.13 python3.14,$(shell \
	$(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
PORT ?= 8000
BIN := .venv/bin
INSTALLED := .venv/.installed
LOWEST := .venv/lowest
# Tests are dealt out in order, so that each process meets its browser tests last.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder
# So that the time which `make bench` gives includes installing.
BEGAN := $(shell date +%s)

.PHONY: demo test test-all test-lowest bench soak lint format install lock kept

demo: $(INSTALLED)
	@exec $(BIN)/turnpost up --demo --data .demo --port $(PORT)

test: $(INSTALLED)
	$(PYTEST) -m "not thorough" $(ARGS)

test-all: $(INSTALLED)
	$(PYTEST) $(ARGS)

# The tests that lean most on other people's code, on the oldest versions that pyproject.toml allows.
test-lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/pytest -p no:cacheprovider $(or $(ARGS),@tests/lowest.txt)

bench: $(INSTALLED)
	@$(BIN)/python -m benchmarks --began $(BEGAN) $(ARGS)

soak: $(INSTALLED)
	$(BIN)/python -m benchmarks.soak $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

install: $(INSTALLED)

# Keeps this version's archives and database, for the tests of later ones to open.
kept: $(INSTALLED)
	$(BIN)/python -m tests.kept.making

# Keeps the pins that still fit pyproject.toml. ARGS=--upgrade moves them all.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock $(ARGS) pyproject.toml

$(INSTALLED): pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.lock --editable .
	@touch $@

# The test tools are no part of the promise, so they keep their pins.
$(LOWEST)/.installed: pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST)/bin/python --resolution lowest-direct --editable . \
		$$(grep -E '^(aiosmtpd|hypothesis|playwright|psutil|pytest|pytest-django|pytest-xdist|time-machine|trustme)==' requirements.lock)
	@touch $@

# Debian's and Ubuntu's Python cannot put pip in a venv without a further package, so theirs may lend its own.
$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Turnpost needs Python 3.11 or later. Name yours: make PYTHON=..." >&2; exit 1; }
	@echo "Installing into .venv (once)..."
	@if $(PYTHON) -c 'import ensurepip' 2>/dev/null; then \
		$(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet --constraint requirements.lock uv; \
	elif $(PYTHON) -c 'import pip' 2>/dev/null; then \
		$(PYTHON) -m venv --without-pip .venv && \
		$(PYTHON) -m pip --python $(BIN)/python install --quiet --constraint requirements.lock uv; \
	else \
		echo "This Python has no pip. On Debian or Ubuntu: apt-get install python3-venv" >&2; exit 1; \
	fi
