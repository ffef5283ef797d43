PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test test-slow test-allennlp bench tools

install: $(INSTALLED)

$(INSTALLED): pyproject.toml setup.py constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	PIP_CONSTRAINT=constraints.txt $(BIN)/bartgraphsumm setup
	touch $@

demo: install
	$(BIN)/bartgraphsumm run configs/demo.yaml
	@echo; echo 'The summary of the first test cluster:'; head -n 1 runs/demo/test.hypo | fold -s; echo
	@$(BIN)/bartgraphsumm evaluate runs/demo/test.lead.hypo data/sample/test.target --system bart-long-graph=runs/demo/test.hypo

tools:
	@scripts/install_test_tools.sh

test: install tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

test-slow: install
	@scripts/install_test_tools.sh --slow
	$(BIN)/pytest -m 'slow and not allennlp'

test-allennlp: install
	$(BIN)/bartgraphsumm setup --allennlp
	$(BIN)/pytest -m allennlp

# CORPUS is a line corpus of real news, DATA a folder of splits, and DEVICE is cpu or cuda.
DEVICE ?= cpu
bench: install
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks.attention --device $(DEVICE)
	$(BIN)/python -m benchmarks.training --device $(DEVICE)
	$(if $(DATA),$(BIN)/python -m benchmarks.trainer $(DATA) --device $(DEVICE))
	$(BIN)/python -m benchmarks.decoding --device $(DEVICE) $(if $(CORPUS),--corpus $(CORPUS))
	$(BIN)/python -m benchmarks.scaling --device $(DEVICE)
	$(if $(CORPUS),$(BIN)/python -m benchmarks.startup $(CORPUS))
