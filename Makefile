PYTHON ?= python3
BIN := .venv/bin
# spaCy imports PyTorch wherever it is installed, which slows each start. So the extra `train`
# has an environment of its own, which sees the packages of .venv too.
TRAIN := .venv/train/bin/python
SITE := -c 'import site; print(site.getsitepackages()[0])'

# Tests start hundreds of processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-product test-training lint setup constraints

demo: setup
	$(BIN)/broadsheet demo

test: setup
	$(MAKE) --no-print-directory --jobs 2 --keep-going test-product lint test-training

# In the order of their names, so that Airflow's long tests do not come last.
test-product: setup
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile --no-loadscope-reorder --ignore tests/training

test-training: .venv/train/installed
	$(TRAIN) -m pytest -q tests/training

lint: .venv/train/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(TRAIN) -m mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet $(PIP_FLAGS) --constraint constraints.txt --editable '.[dev]'
	touch $@

.venv/train/installed: .venv/installed
	$(BIN)/python -m venv .venv/train
	$(BIN)/python $(SITE) > "$$($(TRAIN) $(SITE))/base.pth"
	$(TRAIN) -m pip install --quiet --no-compile --constraint constraints.txt --editable '.[train]'
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Pins whatever the two environments hold, in any build.
constraints:
	$(TRAIN) -m pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt
