PYTHON ?= python3
BIN := .venv/bin
INSTALL_STAMP := .venv/.installed

# pip installs with --no-compile, since most modules are never imported. Python must
# therefore cache the bytecode of the others on first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book read test lint pytest test-library lab refresh pdf figures course assignments marks bench

book: $(INSTALL_STAMP) ## Render the book to _build/html
	$(BIN)/jupyter-book build . -W -n --keep-going

read: book ## Serve the book to this machine, and open it; PORT=8000 picks the port
	$(BIN)/python -m tools.read $(PORT)

test: $(INSTALL_STAMP) ## Lint, check types, build the book, re-run the chapters, run the tests
	$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: $(INSTALL_STAMP) ## Run only the linters and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m tools.npm biome check --error-on-warnings
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

pytest: $(INSTALL_STAMP) ## Run everything in `test` except `lint`
	$(BIN)/pytest --nbval -n 2 --dist loadscope --no-loadscope-reorder

test-library: $(INSTALL_STAMP) ## Run only the library's fast tests
	$(BIN)/pytest tests/rocauc -q -n 2 -m "not slow and not simulation and not browser" \
		--ignore tests/rocauc/report --ignore tests/rocauc/test_docstrings.py \
		-p no:nbval -p no:anyio -p no:doctest -o addopts=--import-mode=importlib

lab: $(INSTALL_STAMP) ## Open the chapters in JupyterLab
	$(BIN)/jupyter lab book

refresh: $(INSTALL_STAMP) ## Re-run notebooks and store their outputs; ONLY=path picks some
	$(BIN)/python -m tools.refresh $(ONLY)

pdf: book ## Print the book to _build, with and without solutions; needs Chromium, Chrome or Edge
	$(BIN)/python -m tools.pdf

figures: $(INSTALL_STAMP) ## Export every figure to _build/figures
	$(BIN)/python -m tools.export_figures

course: $(INSTALL_STAMP) ## Build the course materials in _build/course; SEED=7 varies the exam
	$(BIN)/python -m tools.course $(ONLY) $(if $(SEED),--seed $(SEED))

assignments: $(INSTALL_STAMP) ## Build only the assignments' student versions
	$(BIN)/python -m tools.assignments

marks: $(INSTALL_STAMP) ## Mark the notebooks in course/handed-in; ONLY=assignment1 picks one
	$(BIN)/python -m tools.course.marks $(ONLY)

bench: book ## Time rocauc against its peers, which this installs; ONLY=name picks one
	$(BIN)/python -m pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ONLY)

$(INSTALL_STAMP): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile -r requirements.txt
	touch $@
