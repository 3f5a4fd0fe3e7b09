/* Growth for plain arrays. */
#ifndef CORE_BASE_ARRAY_H
#define CORE_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

bool array_grow(void *address_of_items, size_t *capacity, size_t needed, size_t item_size);

/* Makes room for `needed` items. On failure the array is as it was. */
static inline bool array_reserve(void *address_of_items, size_t *capacity, size_t needed,
                                 size_t item_size) {
    return needed <= *capacity || array_grow(address_of_items, capacity, needed, item_size);
}

void array_shrink(void *address_of_items, size_t *capacity, size_t needed, size_t item_size);

/* Gives back room once an array is mostly empty. Small ones are not worth it. It cannot fail. */
static inline void array_trim(void *address_of_items, size_t *capacity, size_t needed,
                              size_t item_size) {
    const size_t small = 8192 / item_size;
    if (*capacity > 4 * needed + small) {
        array_shrink(address_of_items, capacity, needed, item_size);
    }
}

/* qsort, which must not be given the null pointer of an empty array. */
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

/* Orders two `const char *` items by their bytes. */
int array_compare_texts(const void *first, const void *second);

#endif
