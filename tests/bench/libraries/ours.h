// Owning handles for libcollide's objects. A benchmark has no use for a failed call, so it ends.
#ifndef TESTS_BENCH_LIBRARIES_OURS_H
#define TESTS_BENCH_LIBRARIES_OURS_H

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "tests/bench/workload/workload.h"

using HeldShape = std::shared_ptr<const col_shape>;
using HeldWorld = std::shared_ptr<col_world>;

inline void must(col_status status) {
    if (status != COL_OK) {
        std::fprintf(stderr, "libcollide failed: %s\n", col_status_text(status));
        std::exit(EXIT_FAILURE);
    }
}

// Signed, so unlike the timed answers they hold the gaps too.
std::vector<double> our_distances(const PairTask &task);
HeldShape make_our_mesh(const Level &level);
// A world whose one body is the level.
HeldWorld make_our_world(const Level &level);

#endif
