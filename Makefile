PYTHON ?= python3
SITE_TESTS ?= tests/web/pages
BIN := .venv/bin

.PHONY: run test lint lint-js site slow-test site-test browser-check lowest-test wheel-test clean

run: .venv/installed
	$(BIN)/cardlab beggar simulate --games 1e8

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# tsc also reports on the older scripts that a new one imports, so their lines are left out.
lint-js: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings 0 .
	mkdir -p build
	node_modules/.bin/tsc --checkJs --pretty false > build/tsc.txt || test -s build/tsc.txt
	! grep -v '^ ' build/tsc.txt | grep -vFf .older-scripts

site: .venv/installed
	$(BIN)/cardlab site build/site

slow-test: .venv/installed-dev
	$(BIN)/pytest -m "slow and not site" -n 2

site-test: .venv/installed-dev
	$(BIN)/pytest -m site -n 2 --dist loadfile $(SITE_TESTS)

browser-check: .venv/installed-dev
	npm install --silent --no-save --prefix build axe-core
	xvfb-run $(BIN)/pytest tests/web/pages/check_*.py
	xvfb-run --auto-servernum $(BIN)/pytest -m site tests/web/pages/check_browsers.py

lowest-test:
	PYTHON=$(PYTHON) .ci/lowest-test

wheel-test:
	PYTHON=$(PYTHON) .ci/wheel-test

clean:
	rm -rf .venv node_modules build src/*.egg-info

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
