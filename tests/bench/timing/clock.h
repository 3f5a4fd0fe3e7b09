// The time that the calling thread has spent on a CPU, which other programs disturb the least.
#ifndef TESTS_BENCH_TIMING_CLOCK_H
#define TESTS_BENCH_TIMING_CLOCK_H

#include <ctime>

inline double thread_nanoseconds() {
    timespec now = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

#endif
