# The benchmarks. docs/performance.md gives their method and results.
#
# make bench   times the library beside ODE, Bullet, FCL, libccd and Embree
#
# ONLY='word word' keeps the rows whose name holds one of the words. ARGS adds flags, which
# `build/tests/bench/speed --help` lists. Results go to build/bench*.tsv.

.PHONY: bench bench-referee

BENCH := $(BUILD)/tests/bench
BENCH_WORKLOAD := $(call objects,$(call files,tests/bench/workload,*.cpp))
BENCH_LIBRARIES := $(call objects,$(call files,tests/bench/libraries,*.cpp))
BENCH_REFEREES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/referee*.c))

# The other libraries' headers are built as in a release of their users' programs.
PEER_FLAGS := -DNDEBUG -fexceptions -isystem /usr/include/bullet -isystem /usr/include/eigen3
PEER_NEEDS := -lode -lBulletCollision -lLinearMath -lfcl -lccd -loctomap -loctomath -lembree3
$(BENCH_LIBRARIES): CXX_DIALECT += $(PEER_FLAGS)
tidy/tests/bench/libraries/%: CXX_DIALECT += $(PEER_FLAGS)

$(BENCH)/speed: $(call objects,$(call files,tests/bench/timing,*.cpp)) $(BENCH)/table.o \
		$(BENCH_LIBRARIES) $(BENCH_WORKLOAD) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $^ $(PEER_NEEDS) -lstdc++ $(CORE_NEEDS) $(LDLIBS) -o $@

$(BENCH_REFEREES): %: %.o $(SUPPORT_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $^ -lcmocka $(CORE_NEEDS) $(LDLIBS) -o $@

bench:
	@deploy/install-dependencies.sh build bench
	@$(MAKE) $(PARALLEL) --silent $(BENCH)/speed
	@$(BENCH)/speed --results $(BUILD) $(ARGS) $(ONLY)

bench-referee:
	@deploy/install-dependencies.sh build test
	@$(MAKE) $(PARALLEL) --silent $(BENCH_REFEREES)
	@for program in $(BENCH_REFEREES); do $$program || exit; done
