# The benchmarks. tests/bench/README.md gives their method, and docs/performance.md the results.
#
# make bench           times the library beside ODE, Bullet, FCL, libccd and Embree
# make bench-accuracy  holds the same libraries' answers against a reference
# make bench-service   measures the server under wrk, beside nginx
# make bench-soak      watches the server's memory and disk use over a million durable ticks
# make bench-referee   runs each tests/bench/referee*.c, and times posed hitboxes on the server
# make bench-page      puts the results of the first three, build/bench*.tsv, into the manual
#
# ONLY='word word' keeps the rows of `bench` whose name holds one of the words, or names tables of
# `bench-service`. ARGS adds flags to `bench`; `build/tests/bench/speed --help` lists them.

.PHONY: bench bench-accuracy bench-service bench-soak bench-referee bench-page

BENCH := $(BUILD)/tests/bench
bench_objects = $(call objects,$(call files,tests/bench/$(1),*.cpp))
BENCH_COMPARISON := $(BENCH)/table.o $(call bench_objects,libraries)
BENCH_PROGRAMS := $(BENCH)/speed $(BENCH)/accuracy/accuracy $(BENCH)/service/input
BENCH_REFEREES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/referee*.c))

# The other libraries' headers are built as in a release of their users' programs.
PEER_FLAGS := -DNDEBUG -fexceptions -isystem /usr/include/bullet -isystem /usr/include/eigen3
PEER_NEEDS := -lode -lBulletCollision -lLinearMath -lfcl -lccd -loctomap -loctomath -lembree3
$(BENCH)/libraries/%.o $(BENCH)/accuracy/%.o: CXX_DIALECT += $(PEER_FLAGS)
tidy/tests/bench/%: CXX_DIALECT += $(PEER_FLAGS)

$(BENCH)/speed $(BENCH)/accuracy/accuracy: NEEDS := $(PEER_NEEDS)
$(BENCH)/speed: $(call bench_objects,timing) $(BENCH_COMPARISON)
$(BENCH)/accuracy/accuracy: $(call bench_objects,accuracy) $(BENCH_COMPARISON)
$(BENCH)/service/input: NEEDS := -ljansson
$(BENCH)/service/input: $(BENCH)/service/input.o $(BENCH)/libraries/ours.o

$(BENCH_PROGRAMS): $(call bench_objects,workload) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $(filter %.o,$^) $(CORE_LIBRARY) $(NEEDS) -lstdc++ $(CORE_NEEDS) $(LDLIBS) -o $@

$(BENCH_REFEREES): %: %.o $(SUPPORT_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $^ -lcmocka $(CORE_NEEDS) $(LDLIBS) -o $@

bench:
	@deploy/install-dependencies.sh build bench
	@$(MAKE) $(PARALLEL) --silent $(BENCH)/speed
	@$(BENCH)/speed --results $(BUILD) $(ARGS) $(ONLY)

bench-accuracy:
	@deploy/install-dependencies.sh build bench
	@$(MAKE) $(PARALLEL) --silent $(BENCH)/accuracy/accuracy
	@$(BENCH)/accuracy/accuracy $(BUILD)/bench-accuracy.tsv

# The server's data goes under the build folder, since /tmp may be no disk at all.
bench-service:
	@deploy/install-dependencies.sh build test load
	@$(MAKE) $(PARALLEL) --silent $(SERVER) $(BENCH)/service/input
	@COLLIDED=$(abspath $(SERVER)) TMPDIR=$(abspath $(BENCH)) PYTHONPATH=tests/http \
		$(PYTHON) tests/bench/service/service.py $(BENCH)/service/input $(BUILD) \
		$(if $(ONLY),--only $(ONLY))

bench-soak:
	@deploy/install-dependencies.sh build test
	@$(MAKE) $(PARALLEL) --silent $(SERVER)
	@COLLIDED=$(abspath $(SERVER)) TMPDIR=$(abspath $(BUILD)) PYTHONPATH=tests/http \
		$(PYTHON) tests/bench/service/soak.py

bench-referee:
	@deploy/install-dependencies.sh build test
	@$(MAKE) $(PARALLEL) --silent $(BENCH_REFEREES) $(SERVER)
	@for program in $(BENCH_REFEREES); do $$program || exit; done
	@COLLIDED=$(abspath $(SERVER)) TMPDIR=$(abspath $(BENCH)) PYTHONPATH=tests/http \
		$(PYTHON) tests/bench/service/posing.py

bench-page:
	@$(PYTHON) tests/bench/page/performance_page.py $(BUILD) .
