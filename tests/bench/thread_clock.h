/* The CPU time of this thread, which other programs disturb less than they do the wall clock. */
#ifndef TESTS_BENCH_THREAD_CLOCK_H
#define TESTS_BENCH_THREAD_CLOCK_H

#include <time.h>

static inline double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
