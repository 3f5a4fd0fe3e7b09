/* A sorted array of pointers: quick to search and to page through, and compact to insert into. */
#include "api/hosting/name_table.h"

#include <stdlib.h>
#include <string.h>

name_key name_key_from(const char *name, size_t size) {
    name_key key = {{0}};
    memcpy(key.text, name, size < NAME_MAX_BYTES ? size : NAME_MAX_BYTES);
    return key;
}

static const char *name_of(const void *item) {
    return ((const name_key *)item)->text;
}

size_t name_table_place(const name_table *table, const char *name) {
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(name_of(table->items[middle]), name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool holds_at(const name_table *table, size_t place, const char *name) {
    return place < table->count && strcmp(name_of(table->items[place]), name) == 0;
}

void *name_table_find(const name_table *table, const char *name) {
    size_t place = name_table_place(table, name);
    return holds_at(table, place, name) ? table->items[place] : NULL;
}

bool name_table_reserve(name_table *table, size_t more) {
    if (table->count + more <= table->capacity) {
        return true;
    }
    size_t capacity = 2 * table->capacity + more + 3;
    void **items = realloc(table->items, capacity * sizeof *items);
    if (!items) {
        return false;
    }
    table->items = items;
    table->capacity = capacity;
    return true;
}

bool name_table_put(name_table *table, void *item) {
    size_t place = name_table_place(table, name_of(item));
    if (!holds_at(table, place, name_of(item))) {
        if (!name_table_reserve(table, 1)) {
            return false;
        }
        void **gap = table->items + place;
        memmove(gap + 1, gap, (table->count++ - place) * sizeof *gap);
    }
    table->items[place] = item;
    return true;
}

void name_table_remove(name_table *table, const char *name) {
    size_t place = name_table_place(table, name);
    void **gap = table->items + place;
    memmove(gap, gap + 1, (--table->count - place) * sizeof *gap);
}
