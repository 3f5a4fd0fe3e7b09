// Times the entries of one row and compares their answers.
#ifndef TESTS_BENCH_TIMING_MEASURE_H
#define TESTS_BENCH_TIMING_MEASURE_H

#include "tests/bench/timing/rows.h"

struct Result {
    std::string library;
    std::string method;
    bool for_information;
    double figure;    // nanoseconds for each query, build or tick, or bytes for each triangle
    double differing; // the share of its answers that are not ours
    bool agrees;
};

// The first result is the row's figure for libcollide.
std::vector<Result> measure(const Row &row, bool with_peers, unsigned long rounds);

#endif
