/* Fetching memory ahead of its use. */
#ifndef CORE_BASE_PREFETCH_H
#define CORE_BASE_PREFETCH_H

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* Only a hint, so any address will do. `size` should be a constant. */
__attribute__((always_inline)) static inline void prefetch(const void *start, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
    /* GCC drops calls to a function that does nothing but prefetch, unless it seems to do more. */
    __asm__ volatile("");
}

#endif
