# Style checks and static analysis. One file can be analysed alone: `make tidy/server/main.c`.

CODE_FOLDERS := core api server tests examples
COMPILED_FILES := $(call files,$(CODE_FOLDERS),*.c) $(call files,$(CODE_FOLDERS),*.cpp)
FORMATTED_FILES := $(COMPILED_FILES) $(call files,$(CODE_FOLDERS),*.h)
PYTHON_FILES := $(call files,$(CODE_FOLDERS) deploy docs tools,*.py)
TYPED_PYTHON_FILES := $(filter-out $(call files,tests,test_*.py),$(PYTHON_FILES))
SHELL_FILES := .ci/run $(call files,$(CODE_FOLDERS) deploy,*.sh)

TIDY_GOALS := $(addprefix tidy/,$(COMPILED_FILES))
LINT_GOALS := lint-format lint-layers lint-python lint-shell lint-web lint-openapi lint-go \
	$(TIDY_GOALS)
.PHONY: lint format $(LINT_GOALS)

lint:
	@deploy/install-dependencies.sh build test lint bench go
	@$(MAKE) $(PARALLEL) --keep-going --output-sync $(LINT_GOALS)
	@echo "lint: clean"

format:
	@deploy/install-dependencies.sh lint
	@clang-format -i $(FORMATTED_FILES)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED_FILES)

lint-layers: $(CORE_OBJECTS) $(API_OBJECTS) $(SERVER_OBJECTS)
	@$(PYTHON) tests/check_layers.py $(BUILD) $^

lint-python:
	@$(PYTHON) -m flake8 $(PYTHON_FILES)
	@$(PYTHON) -m mypy --no-error-summary $(TYPED_PYTHON_FILES)

lint-shell:
	@shellcheck $(SHELL_FILES)

# Without carets, clang does not count aloud the warnings that it hides in system headers.
# The path analysis gets a smaller budget than its own, under which it takes most of ten minutes.
$(TIDY_GOALS): tidy/%:
	@clang-tidy --quiet $* -- -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000 \
		$(if $(filter %.cpp,$*),$(CXX_DIALECT),$(C_DIALECT))
