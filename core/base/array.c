/* Growth for plain arrays. */
#include "core/base/array.h"

#include "collide.h"
#include "core/base/cpu.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4, SHRINKING_STEP = 4 << 20 };

static bool resize(void *address_of_items, size_t *capacity, size_t wanted, size_t item_size) {
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items) {
        return false;
    }
    memcpy(address_of_items, &items, sizeof items);
    *capacity = wanted;
    return true;
}

NOT_INLINED bool array_grow(void *address_of_items, size_t *capacity, size_t needed,
                            size_t item_size) {
    if (needed > SIZE_MAX / 2 / item_size) {
        return false;
    }
    size_t grown = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    return resize(address_of_items, capacity, grown < needed ? needed : grown, item_size);
}

/* Freeing pages takes time, so an array that empties slowly also shrinks by steps. */
NOT_INLINED void array_shrink(void *address_of_items, size_t *capacity, size_t needed,
                              size_t item_size) {
    size_t step = SHRINKING_STEP / item_size;
    size_t kept = 2 * needed > step ? 4 * needed - step : 2 * needed + FIRST_CAPACITY;
    (void)resize(address_of_items, capacity, kept, item_size);
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

int array_compare_texts(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void col_free(void *items) {
    free(items);
}
