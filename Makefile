PYTHON ?= python3
BIN := .venv/bin
SAMPLE := core

.PHONY: demo test test-all lint bench assignments

demo: .venv/installed
	$(BIN)/svmlab demo

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

test-all: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed node_modules/.bin/biome
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings

bench: .venv/installed
	$(BIN)/python -m tests.benchmark $(SECTIONS)

# The sample student edition, at the published seed.
assignments: .venv/installed
	out=$$(mktemp -d) && $(BIN)/svmlab release $(SAMPLE) --out $$out --seed 0 && \
	rm -rf assignments && mkdir assignments && mv $$out/student assignments/$(SAMPLE) && rm -r $$out

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable '.[dev]'
	touch $@

# package.json pins the one package, so there is no lock file.
node_modules/.bin/biome: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
