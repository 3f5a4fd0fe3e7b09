/* Many pairs are first sorted by radix, on the eight bytes in which their ids begin to differ. */
#include "core/world/pair_order.h"

#include "core/base/array.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_PAIRS = 64, BYTE_VALUES = 256 };

typedef struct keyed_pair {
    uint64_t key;
    col_pair pair;
} keyed_pair;

static int compare_pairs(const void *first, const void *second) {
    const col_pair *one = first;
    const col_pair *other = second;
    return one->a == other->a ? strcmp(one->b, other->b) : strcmp(one->a, other->a);
}

static size_t shared_prefix(const col_pairs *pairs) {
    const char *first = pairs->items[0].a;
    size_t length = strlen(first);
    for (size_t i = 1; i < pairs->count && length > 0; i++) {
        size_t same = 0;
        while (same < length && pairs->items[i].a[same] == first[same]) {
            same++;
        }
        length = same;
    }
    return length;
}

/* Its first eight bytes, the first highest, and zeros past its end. */
static uint64_t key_of(const char *text) {
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof key; i++) {
        key = key << 8 | (unsigned char)*text;
        text += *text != '\0';
    }
    return key;
}

static void sort_by_byte(const keyed_pair *from, keyed_pair *to, size_t count, int shift) {
    size_t places[BYTE_VALUES] = {0};
    for (size_t i = 0; i < count; i++) {
        places[(uint8_t)(from[i].key >> shift)]++;
    }
    for (size_t value = 0, before = 0; value < BYTE_VALUES; value++) {
        size_t alike = places[value];
        places[value] = before;
        before += alike;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[(uint8_t)(from[i].key >> shift)]++] = from[i];
    }
}

/* `keyed` has room for twice the count. Returns the half that ends up sorted. */
static const keyed_pair *sort_by_keys(const col_pairs *pairs, keyed_pair *keyed) {
    size_t skipped = shared_prefix(pairs);
    uint64_t varying = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        keyed[i] = (keyed_pair){key_of(pairs->items[i].a + skipped), pairs->items[i]};
        varying |= keyed[i].key ^ keyed[0].key;
    }
    keyed_pair *spare = keyed + pairs->count;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((uint8_t)(varying >> shift)) {
            keyed_pair *sorted = spare;
            sort_by_byte(keyed, sorted, pairs->count, shift);
            spare = keyed;
            keyed = sorted;
        }
    }
    return keyed;
}

col_status sort_pairs(col_pairs *pairs) {
    if (pairs->count <= FEW_PAIRS) {
        array_sort(pairs->items, pairs->count, sizeof(col_pair), compare_pairs);
        return COL_OK;
    }
    keyed_pair *room = calloc(pairs->count, 2 * sizeof *room);
    if (!room) {
        return COL_NO_MEMORY;
    }
    const keyed_pair *sorted = sort_by_keys(pairs, room);
    for (size_t start = 0, end = 0; start < pairs->count; start = end) {
        for (; end < pairs->count && sorted[end].key == sorted[start].key; end++) {
            pairs->items[end] = sorted[end].pair;
        }
        array_sort(&pairs->items[start], end - start, sizeof(col_pair), compare_pairs);
    }
    free(room);
    return COL_OK;
}
