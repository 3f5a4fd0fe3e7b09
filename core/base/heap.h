/* What the heap takes for a block, for estimates of memory. */
#ifndef CORE_BASE_HEAP_H
#define CORE_BASE_HEAP_H

#include <stddef.h>

/* A usual allocator keeps a word beside each block, and rounds up to two words. */
static inline size_t heap_bytes(size_t size) {
    const size_t step = 2 * sizeof(size_t);
    return (size + sizeof(size_t) + step - 1) / step * step;
}

#endif
