/* Bytes that are kept under texts. */
#ifndef API_STORING_TEXT_MAP_H
#define API_STORING_TEXT_MAP_H

#include <stdbool.h>
#include <stddef.h>

/* Start one zeroed. */
typedef struct text_map {
    void *root;
} text_map;

typedef struct map_item {
    const char *key;
    const char *bytes;
    size_t size;
} map_item;

/* Copies the item, in place of any with the same key. False without memory. */
bool text_map_put(text_map *map, map_item item);
void text_map_remove(text_map *map, const char *key);
/* NULL if there is none. */
const map_item *text_map_find(const text_map *map, const char *key);
/* Stops at the first visit that returns false, and returns whether there was none. */
bool text_map_visit(const text_map *map, bool (*visit)(void *context, const map_item *item),
                    void *context);
void text_map_clear(text_map *map);

#endif
