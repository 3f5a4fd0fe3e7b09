# Builds and runs the tests.
#
# Each tests/unit/**/*_test.c is a cmocka program, which can be built alone, for example as
# build/tests/unit/server/options_test. Other C files there are support code that they share.
# Each tests/http/test_*.py drives the real server. ONLY='word word' keeps the programs and
# modules whose path holds one of the words, and WITHOUT='file file' leaves out those modules.

.PHONY: test run-tests

# Debian's own Python, which sees the packages that apt installs.
PYTHON ?= /usr/bin/python3

UNIT_SOURCES := $(call files,tests/unit,*_test.c)
UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES))
CORE_PROGRAMS := $(filter $(BUILD)/tests/unit/core/%,$(UNIT_PROGRAMS))
SERVER_PROGRAMS := $(filter $(BUILD)/tests/unit/server/%,$(UNIT_PROGRAMS))
API_PROGRAMS := $(filter-out $(CORE_PROGRAMS) $(SERVER_PROGRAMS),$(UNIT_PROGRAMS))

SUPPORT_LIBRARY := $(BUILD)/tests/libsupport.a
CORE_INTERNALS := $(BUILD)/tests/libcore.a
SERVER_LIBRARY := $(BUILD)/tests/libserver.a
$(SUPPORT_LIBRARY): $(call objects,$(filter-out $(UNIT_SOURCES),$(call files,tests/unit,*.c)))
$(CORE_INTERNALS): $(BUILD)/core.o
$(SERVER_LIBRARY): $(filter-out $(BUILD)/server/main.o,$(SERVER_OBJECTS))

# A program links its own layer and those below it. Only the core's own tests see inside it.
$(CORE_PROGRAMS): NEEDS := -pthread $(CORE_NEEDS)
$(CORE_PROGRAMS): $(CORE_INTERNALS)
$(API_PROGRAMS): NEEDS := $(API_NEEDS)
$(API_PROGRAMS): $(API_LIBRARY) $(CORE_LIBRARY)
$(SERVER_PROGRAMS): NEEDS := $(SERVER_NEEDS)
$(SERVER_PROGRAMS): $(SERVER_LIBRARY) $(API_LIBRARY) $(CORE_LIBRARY)

$(filter %allocation_test,$(UNIT_PROGRAMS)): WRAP := \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=posix_memalign
# The server's allocator comes first, as the support code has wrappers of the same names.
$(BUILD)/tests/unit/server/allocator_test: WRAP := \
	$(METERED:%=-Wl,--wrap=%) $(BUILD)/server/sharing/allocator.o

$(UNIT_PROGRAMS): %: %.o $(SUPPORT_LIBRARY)
	@echo "link $@"
	@$(LINK) $(WRAP) -Wl,--start-group $^ -Wl,--end-group -lcmocka $(NEEDS) $(LDLIBS) -o $@

chosen = $(if $(ONLY),$(foreach path,$(1),$(if $(call mentioned,$(path)),$(path))),$(1))
mentioned = $(strip $(foreach word,$(ONLY),$(findstring $(word),$(1))))
CHOSEN_PROGRAMS := $(strip $(call chosen,$(UNIT_PROGRAMS)))
CHOSEN_MODULES := $(strip $(filter-out $(addprefix %/,$(WITHOUT)),\
	$(call chosen,$(call files,tests/http,test_*.py))))

test:
	@deploy/install-dependencies.sh build test
	@$(MAKE) $(PARALLEL) run-tests

run-tests: $(CHOSEN_PROGRAMS) $(if $(CHOSEN_MODULES),$(SERVER))
	@COLLIDED=$(abspath $(SERVER)) $(PYTHON) tests/run.py $(CHOSEN_MODULES) $(CHOSEN_PROGRAMS)
