PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml $(wildcard setup.py reductions/engines/kernel/*.[ch])

.PHONY: audit test test-slow lint

audit: .venv/installed-test
	$(BIN)/noisypac audit

test: .venv/installed-test
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow"

test-slow: .venv/installed-test
	$(BIN)/pytest -n 2 --dist worksteal -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The stem names the extra to install.
.venv/installed-%: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
