/* What this CPU can do. Defining COL_PORTABLE keeps to the code that runs everywhere. */
#ifndef CORE_BASE_CPU_H
#define CORE_BASE_CPU_H

#include <stdbool.h>

/*
 * Compiles a function a second time for CPUs with AVX2, whose three-operand forms save a quarter
 * of the instructions of the same arithmetic. The loader chooses, before sanitizers are ready.
 */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(COL_PORTABLE) && !defined(__SANITIZE_ADDRESS__)
#define FOR_EACH_CPU __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_CPU
#endif

/* Keeps a slow path out of a caller that is flattened for the sake of its usual one. */
#define NOT_INLINED __attribute__((noinline))

/* With fused multiply-adds, which serve only to cull and so change no answer. */
static inline bool cpu_has_avx2(void) {
#if defined(__x86_64__) && !defined(COL_PORTABLE)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

#endif
