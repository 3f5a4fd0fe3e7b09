// The rows of the speed table.
#ifndef TESTS_BENCH_TIMING_ROWS_H
#define TESTS_BENCH_TIMING_ROWS_H

#include "tests/bench/libraries/libraries.h"

// At most `share` of a library's answers may be further than `tolerance` from ours.
struct Agreement {
    double tolerance;
    double share;
};

struct Row {
    std::string name;
    std::string peer; // the library that the row's ratio is against
    Agreement agreement;
    // Adds our entries and, if asked, the others'. Gives the count that a figure is for one of.
    std::function<size_t(bool with_peers, Entries &)> enter;
};

std::vector<Row> make_rows(uint64_t seed);

#endif
