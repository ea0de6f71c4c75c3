# Each target sets up what it needs. The Firebase CLI requires the environment to be `venv`.
PYTHON ?= python3
BIN := venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python venv
UV := $(shell grep -o '^uv==[^ ]*' requirements-dev.txt)
export NO_GCE_CHECK := true
export ORT_DISABLE_TELEMETRY := 1
# The tests and the emulators start many interpreters, which would each compile the library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint clients emulators bench bench-mem0 fuzz tools firebase-files generate lock

# Load the example memories, print their profile, and serve.
run: venv/.embedded
	$(BIN)/corememory demo $(ARGS)

test: lint tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(ARGS)
	@$(BIN)/python -m scripts.tools --report

lint: venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python -m scripts.lint_clients

# Build the two client packages into clients/dist/.
clients: venv/.uv
	$(BIN)/python -m scripts.build_clients

emulators: venv/.dev
	$(BIN)/python -m scripts.emulators $(ARGS)

# DATA is the folder of the benchmark data sets.
bench: tools
	$(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") $(ARGS)

# mem0 gets an environment of its own, since its pins differ from ours.
bench-mem0: venv/.uv
	test -d .tools/mem0 || $(BIN)/uv venv --quiet --python venv .tools/mem0
	$(BIN)/uv pip install --quiet --compile-bytecode --python .tools/mem0 --editable . mem0ai==2.2.1 psutil
	.tools/mem0/bin/python -m benchmarks.versus_mem0 $(if $(DATA),--data "$(DATA)") $(ARGS)

# atheris gets an environment of its own, since it has no build for some systems.
fuzz: venv/.uv
	test -d .tools/fuzz || $(BIN)/uv venv --quiet --python venv .tools/fuzz
	$(BIN)/uv pip install --quiet --compile-bytecode --python .tools/fuzz --constraints requirements.txt \
		--editable . 'atheris>=3,<4'
	.tools/fuzz/bin/python -m benchmarks.fuzz_parsers $(ARGS)

tools: venv/.dev
	$(BIN)/python -m scripts.tools

# Write the rules and indexes in infra/, or with APP=FOLDER add them to that Firebase app's own files.
firebase-files: venv/.dev
	$(BIN)/python -m scripts.firebase_files $(if $(APP),--app "$(APP)") $(ARGS)

# Bring every generated file up to date.
generate: venv/.dev
	$(BIN)/python -m scripts.generate
	$(BIN)/python -m scripts.firebase_files --env /dev/null

# Pin the dependencies after a change to pyproject.toml. ARGS=--upgrade takes newer releases.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock"
LOCK := $(COMPILE) pyproject.toml --extra firebase
lock: venv/.uv
	$(LOCK) --extra dev --output-file requirements-dev.txt $(ARGS)
	$(LOCK) --constraints requirements-dev.txt --output-file requirements.txt
	for wanted in tests/clients/frameworks/*/requirements.in; do \
		$(COMPILE) clients/python/pyproject.toml $$wanted --output-file $${wanted%.in}.txt $(ARGS) || exit; \
	done

venv/.uv:
	@$(PYTHON) -c 'import sys; sys.exit("Core Memory needs Python 3.11 or later: set PYTHON." if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check '$(UV)'
	@touch $@

venv/.embedded: venv/.uv pyproject.toml requirements.txt
	$(INSTALL) --constraints requirements.txt --editable .
	@touch $@

venv/.dev: venv/.uv pyproject.toml requirements-dev.txt
	$(INSTALL) --constraints requirements-dev.txt --editable '.[firebase,dev]'
	@touch $@
