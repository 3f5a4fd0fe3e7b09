// Signed distances by brute force in long doubles, sharing no code or algorithm with libcollide.
#ifndef TESTS_BENCH_ACCURACY_REFERENCE_H
#define TESTS_BENCH_ACCURACY_REFERENCE_H

#include "tests/bench/workload/workload.h"

// For each pair, the gap, or minus the shortest translation that frees them.
std::vector<long double> reference_distances(const PairTask &task);

#endif
