/* Bytes that are kept under a pair of texts, in the order of those. */
#ifndef API_STORING_PAIR_MAP_H
#define API_STORING_PAIR_MAP_H

#include <stdbool.h>
#include <stddef.h>

/* Start one zeroed. */
typedef struct pair_map {
    void *root;
} pair_map;

/* Where one text is enough, the second is empty. */
typedef struct map_item {
    const char *first, *second;
    const char *bytes;
    size_t size;
} map_item;

/* Copies the item, in place of any with the same texts. False without memory. */
bool pair_map_put(pair_map *map, map_item item);
void pair_map_remove(pair_map *map, const char *first, const char *second);
/* NULL if there is none. */
const map_item *pair_map_find(const pair_map *map, const char *first, const char *second);
/* Stops at the first visit that returns false, and returns whether there was none. */
bool pair_map_visit(const pair_map *map, bool (*visit)(void *context, const map_item *item),
                    void *context);
void pair_map_clear(pair_map *map);

#endif
