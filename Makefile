PYTHON ?= python3
BIN := .venv/bin

# One worker for each core, so NumPy's own threads would only get in their way.
PARALLEL := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: run check test lint bench browser

run: .venv/app.stamp
	$(BIN)/treeviz $(ARGS)

check: lint
	$(PARALLEL) --ignore tests/browser -m "not slow"
	@echo "The tests marked slow, and tests/browser, are left to make test."

# Browser tests run one at a time: each keeps a server and Chromium busy.
test: lint browser
	$(PARALLEL) --ignore tests/browser
	$(BIN)/pytest tests/browser

lint: .venv/test.stamp node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome ci --error-on-warnings

bench: .venv/test.stamp browser
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "treeviz needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/app.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/test.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/app.stamp

SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
APT = command -v apt-get >/dev/null && $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq

# Chromium on PATH, or else Debian's, or else Playwright's.
browser: .venv/test.stamp
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| { grep -qs '^ID=debian' /etc/os-release && $(APT) chromium fonts-liberation; } \
		|| $(BIN)/playwright install --with-deps chromium

node_modules/.stamp: package.json
	@command -v npm >/dev/null || { $(APT) npm; } \
		|| { echo "The JavaScript checks need Node.js: please install it."; exit 1; }
	npm install --silent --no-audit --no-fund
	touch $@
