# `make fuzz` builds the libFuzzer targets with clang and sanitizers, and runs each in turn.
#
# Each tests/fuzz/NAME_fuzz.c is a target, which may call code of any layer; other C files there
# are support code. A target starts from tests/fuzz/seeds/NAME/, and uses the dictionary named
# by NAME's first word, such as tests/fuzz/request.dict, if there is one. New inputs gather in
# build/fuzz/corpus/NAME/; one that fails is saved in build/fuzz/.
#
# FUZZ_SECONDS=60 is the time for each target. FUZZ_TARGET='NAME NAME' chooses some; % is a wildcard.

.PHONY: fuzz run-fuzzers

FUZZ_SECONDS ?= 60
FUZZ_TARGET ?= %
FUZZ_FLAGS := -O1 -g -fno-omit-frame-pointer -fsanitize=fuzzer-no-link

FUZZ_SOURCES := $(call files,tests/fuzz,*_fuzz.c)
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(FUZZ_SOURCES))
FUZZ_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(FUZZ_SOURCES))
FUZZ_RUNS := $(addprefix fuzz/,$(filter $(FUZZ_TARGET),$(FUZZ_NAMES)))
.PHONY: $(FUZZ_RUNS)

FUZZ_LIBRARY := $(BUILD)/tests/libfuzzsupport.a
$(FUZZ_LIBRARY): $(call objects,$(filter-out $(FUZZ_SOURCES),$(call files,tests/fuzz,*.c)))

$(FUZZ_PROGRAMS): %: %.o $(FUZZ_LIBRARY) $(SERVER_LIBRARY) $(API_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) -fsanitize=fuzzer -fsanitize-link-c++-runtime $^ $(SERVER_NEEDS) $(LDLIBS) -o $@

fuzz:
	$(if $(FUZZ_RUNS),,$(error FUZZ_TARGET must name some of: $(FUZZ_NAMES)))
	@deploy/install-dependencies.sh build fuzz
	@$(MAKE) BUILD=$(BUILD)/fuzz SANITIZE=address CC=clang CXX=clang++ \
		CFLAGS='$(FUZZ_FLAGS)' CXXFLAGS='$(FUZZ_FLAGS)' run-fuzzers

run-fuzzers: $(FUZZ_RUNS)

$(FUZZ_RUNS): fuzz/%: $(BUILD)/tests/fuzz/%_fuzz
	@echo "fuzz $* for $(FUZZ_SECONDS) s"
	@mkdir -p $(BUILD)/corpus/$*
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_funcs=0 \
		-print_final_stats=1 -artifact_prefix=$(BUILD)/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$(firstword $(subst _, ,$*)).dict)) \
		$(BUILD)/corpus/$* $(wildcard tests/fuzz/seeds/$*)
