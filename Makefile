PYTHON ?= python3
INDEX ?= runs/index
TORCH := torch==2.13.0

.PHONY: bench index demo model-ecthr model-india models serve test
.DELETE_ON_ERROR:

# The plain install, with no torch, in an environment of its own.
demo: .venv-demo/installed
	.venv-demo/bin/decidendi explain examples/detention.txt

# Downloads the 2019 ECHR corpus, once, and indexes it for `similar` and the page.
index: .venv-demo/installed
	corpus="$$(.venv-demo/bin/decidendi corpus download echr-2019)" && \
		.venv-demo/bin/decidendi index "$$corpus" --out $(INDEX)

# The page, with the index if `make index` has built it.
serve: .venv-demo/web-installed
	.venv-demo/bin/decidendi serve $(if $(wildcard $(INDEX)),--index $(INDEX))

# Rebuilds the bundled models and their cards from the reference data: make models DATA=DIR
models: model-ecthr model-india

model-ecthr: CORPUS = ecthr/ECHR_Dataset.zip
# Without this file training would go on, and learn nothing of the articles at issue from decisions.
model-ecthr: NEEDED = ecthr/hudoc_metadata.csv.gz
model-india: CORPUS = india/sci_outcomes.csv.gz
model-ecthr model-india: model-%: .venv/installed
	$(if $(DATA),,$(error give the data's folder: make $@ DATA=DIR))
	@ls "$(DATA)/$(NEEDED)" > /dev/null
	.venv/bin/decidendi train "$(DATA)/$(CORPUS)" --config configs/$*.toml --out src/decidendi/bundled/$*
	.venv/bin/decidendi evaluate "$(DATA)/$(CORPUS)" --model src/decidendi/bundled/$* --card

# Times decidendi beside its peers: make bench DATA=DIR [OPTIONS="--only predict"]
bench: .venv/installed .venv-peers/installed
	$(if $(DATA),,$(error give the data's folder: make bench DATA=DIR))
	@.venv/bin/python benchmarks/peers/bench.py --data "$(DATA)" $(OPTIONS)

# The test models are tiny, so a second thread only waits.
test: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	OMP_NUM_THREADS=1 .venv/bin/pytest

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

.venv-demo/web-installed: .venv-demo/installed
	.venv-demo/bin/pip install --quiet --editable ".[web]"
	touch $@

.venv-peers/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet $(TORCH)
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@

# torch comes first and pinned, so that the tests run on a known release and the extra finds it satisfied.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet $(TORCH)
	.venv/bin/pip install --quiet --editable ".[all,dev]"
	touch $@
