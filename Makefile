PYTHON ?= python3
BIN := .venv/bin
LABS := margins duality kernels practice

.PHONY: demo test lint bench assignments

demo: .venv/installed
	$(BIN)/svmlab demo

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m tests.benchmark $(SECTIONS)

# The student editions, at the published sample seed.
assignments: .venv/installed
	for lab in $(LABS); do \
		out=$$(mktemp -d) && $(BIN)/svmlab release $$lab --out $$out --seed 0 && \
		rm -rf assignments/$$lab && mkdir -p assignments && mv $$out/student assignments/$$lab && \
		rm -r $$out || exit 1; \
	done

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable '.[dev]'
	touch $@
