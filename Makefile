PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Two more than there are cores, since a browser's tests spend much of their time waiting.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 2)

# The tests start the companion many times, and without its bytecode each start compiles it all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo animation test lint bench fuzz mutants gallery screenshots hardware solve typefaces virtual-pi words

run: $(VENV)/.installed
	$(BIN)/companion run $(ARGS)

demo: $(VENV)/.installed
	$(BIN)/companion demo $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m tests.support.micropython
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: $(VENV)/.dev
	$(BIN)/python -m tests.tools.gallery $(ARGS)

words: $(VENV)/.dev
	$(BIN)/python -m tests.tools.words $(ARGS)

animation: $(VENV)/.dev
	$(BIN)/python -m tests.tools.animation

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.tools.screenshots

hardware: $(VENV)/.dev
	$(BIN)/python -m hardware.generate

solve: $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[solve]'
	$(BIN)/python -m companion.games.duel.computer.solve

typefaces: $(VENV)/.installed
	$(BIN)/python -m companion.panel.draw.typefaces $(ARGS)

bench: $(VENV)/.dev
	$(BIN)/python -m tests.tools.bench $(ARGS)

fuzz: $(VENV)/.dev
	$(BIN)/python -m tests.tools.fuzz $(ARGS)

virtual-pi: $(VENV)/.dev
	$(BIN)/python -m tests.tools.virtual_pi $(ARGS)

mutants: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[mutants]'
	$(BIN)/python -m tests.tools.mutants $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: install it, then add PYTHON=python3.11 to this command.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed
