PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint setup constraints

demo: setup
	$(BIN)/broadsheet demo

test: lint
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Pins whatever is installed in .venv.
constraints:
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
