PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint bench samples

run: .venv/run-ready
	$(BIN)/crosstable

quick: .venv/dev-ready
	$(BIN)/python -m pytest -n 2 --dist loadfile --quick

test: .venv/dev-ready
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev-ready
	$(BIN)/python -m tests.benchmarks $(ONLY)

samples: .venv/run-ready
	$(BIN)/python -m sample_data.make

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/run-ready
