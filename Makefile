VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
NAME ?=
COMMA := ,
BIN := $(CURDIR)/.venv/bin
CHOSEN := PATH="$(PATH)" $(PYTHON)
IDENTIFY := -c 'import sys; sys.exit(1) if sys.version_info < ($(subst .,$(COMMA),$(VERSION))) else print(sys.base_prefix, sys.version)'
export PATH := $(BIN):$(PATH)

.PHONY: repro gold test lint model benchmark always

repro: .venv/pipeline.installed
	python -m stages.repro

gold: .venv/pipeline.installed
	python -m stages.params && dvc repro gold

test: .venv/dev.installed
	OMP_NUM_THREADS=1 "$(BIN)/python" -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/dev.installed
	ruff check . && ruff format --check . && mypy && lint-imports

model: .venv/pipeline.installed
	@test -n "$(NAME)" || { echo "Say which: make model NAME=encoder, bundled or multilingual" >&2; exit 2; }
	python -m stages.params && dvc repro stages/training/dvc.yaml:score$(if $(filter compressed,$(NAME)),-,@)$(NAME)

benchmark: repro
	"$(BIN)/python" -m benchmarks $(NAME)

.venv/%.installed: pyproject.toml .venv/pyvenv.cfg
	@.venv/bin/python -m pip --version >/dev/null 2>&1 || .venv/bin/python -m ensurepip
	.venv/bin/python -m pip install --quiet --editable ".[$*]" \
	    || { echo "If this Python is the cause, name another: make PYTHON=python$(VERSION) $(MAKECMDGOALS)" >&2; exit 1; }
	@touch $@

# .venv is made anew if its Python is missing or too old, or if PYTHON= names another one.
.venv/pyvenv.cfg: always
	@present=$$(.venv/bin/python $(IDENTIFY) 2>/dev/null); \
	if [ -n "$$present" ] && [ "$(origin PYTHON)" = file ]; then exit 0; fi; \
	wanted=$$($(CHOSEN) $(IDENTIFY)) \
	    || { echo "$(PYTHON) is missing or too old. Install Python $(VERSION), or name it: make PYTHON=/path/to/python$(VERSION) $(MAKECMDGOALS)" >&2; exit 2; }; \
	[ "$$present" = "$$wanted" ] || { echo "Making .venv with $(PYTHON)"; $(CHOSEN) -m venv --clear .venv; }
