# gensim has no build for Python 3.14 or later, so look for 3.13.
SUPPORTED := import sys; sys.exit(sys.version_info[:2] != (3, 13))
PYTHON ?= $(firstword $(foreach name,python3 python3.13,\
	$(shell $(name) -c '$(SUPPORTED)' 2>/dev/null && echo $(name))))
NO_PYTHON := gs-warehouse needs Python 3.13. Install it, as with \
	`uv python install 3.13`, or name yours: make PYTHON=/path/to/python
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install demo lint test test-spark test-wheel

install: .venv/.installed

demo: install
	$(BIN)/gs-warehouse demo demo

# sqlfluff compiles the models with dbt, which needs a workspace to connect to.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	mkdir -p .venv/lint
	GS_WORKSPACE=.venv/lint $(BIN)/sqlfluff lint models tests/dbt

# The tests build workspaces, and so run the dbt data tests and unit tests too.
test: lint
	$(BIN)/pytest -n auto --dist loadfile

test-spark: .venv/.spark
	$(BIN)/pytest -m spark

test-wheel: .venv/.dev
	$(BIN)/pytest -m wheel

.venv/.installed: pyproject.toml constraints.txt
	@test -x $(BIN)/python || $(or $(PYTHON),false) -c '$(SUPPORTED)' \
		|| { echo '$(NO_PYTHON)'; exit 1; }
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

# The oldest client that must open a warehouse is kept apart from the real DuckDB.
.venv/.dev: .venv/.installed
	$(PIP) --editable '.[dev]'
	$(BIN)/python -m pip install --quiet --upgrade --no-warn-conflicts \
		--target .venv/duckdb-1.4 'duckdb==1.4.2'
	touch $@

.venv/.spark: .venv/.dev
	$(PIP) --editable '.[spark]'
	touch $@
