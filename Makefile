# Needs only Python 3.11+ and make. The first target that runs sets up .venv.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

# Kernels start several times faster from cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: app lab test test-slow test-install check charts proof setup

app: $(READY)
	$(BIN)/cowsbulls serve $(ARGS)

lab: $(READY)
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/cowsbulls lab notebooks $(ARGS)

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder -rs $(ARGS)

test-slow: $(READY)
	$(BIN)/pytest -m slow -n 2 --dist loadfile tests/browser tests/server $(ARGS)

test-install: $(READY)
	$(BIN)/pytest -m install -n 2 --dist loadfile tests/install $(ARGS)

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/make_charts.py --check

charts: $(READY)
	$(BIN)/python scripts/make_charts.py

proof: $(READY)
	$(BIN)/python scripts/prove.py $(TREE) $(ARGS)

setup: $(READY)

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
