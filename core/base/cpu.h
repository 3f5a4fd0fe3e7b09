/* What this CPU can do. Defining COL_PORTABLE keeps to the code that runs everywhere. */
#ifndef CORE_BASE_CPU_H
#define CORE_BASE_CPU_H

#include <stdbool.h>

static inline bool cpu_has_avx2(void) {
#if defined(__x86_64__) && !defined(COL_PORTABLE)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

#endif
