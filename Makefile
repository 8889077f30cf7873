PYTHON ?= python3
TORCH := torch==2.13.0

.PHONY: demo test
.DELETE_ON_ERROR:

# The plain install, with no torch, in an environment of its own.
demo: .venv-demo/installed
	.venv-demo/bin/decidendi explain examples/detention.txt

test: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

# torch comes first and pinned, so that the tests run on a known release and the extra finds it satisfied.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet $(TORCH)
	.venv/bin/pip install --quiet --editable ".[all,dev]"
	touch $@
