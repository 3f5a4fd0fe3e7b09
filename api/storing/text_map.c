/* The C library's search tree, of items that each hold their own key and bytes. */
#include "api/storing/text_map.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_items(const void *first, const void *second) {
    const map_item *a = first;
    const map_item *b = second;
    return strcmp(a->key, b->key);
}

static map_item *copy_item(map_item item) {
    map_item *copy = malloc(sizeof *copy + strlen(item.key) + 1 + item.size);
    if (!copy) {
        return NULL;
    }
    char *key = (char *)(copy + 1);
    char *bytes = stpcpy(key, item.key) + 1;
    if (item.size > 0) {
        memcpy(bytes, item.bytes, item.size);
    }
    *copy = (map_item){key, bytes, item.size};
    return copy;
}

bool text_map_put(text_map *map, map_item item) {
    map_item *copy = copy_item(item);
    map_item **place = copy ? tsearch(copy, &map->root, compare_items) : NULL;
    if (!place) {
        free(copy);
        return false;
    }
    if (*place != copy) {
        free(*place);
        *place = copy;
    }
    return true;
}

const map_item *text_map_find(const text_map *map, const char *key) {
    map_item **place = tfind(&(map_item){.key = key}, &map->root, compare_items);
    return place ? *place : NULL;
}

void text_map_remove(text_map *map, const char *key) {
    map_item *found = (map_item *)text_map_find(map, key);
    if (found) {
        tdelete(found, &map->root, compare_items);
        free(found);
    }
}

typedef struct walk {
    bool (*visit)(void *context, const map_item *item);
    void *context;
    bool going;
} walk;

/* The library's `postorder` is the visit between a node's two children. */
static void visit_node(const void *node, VISIT moment, void *context) {
    walk *self = context;
    if (self->going && (moment == postorder || moment == leaf)) {
        self->going = self->visit(self->context, *(map_item *const *)node);
    }
}

bool text_map_visit(const text_map *map, bool (*visit)(void *context, const map_item *item),
                    void *context) {
    walk self = {visit, context, true};
    twalk_r(map->root, visit_node, &self);
    return self.going;
}

void text_map_clear(text_map *map) {
    tdestroy(map->root, free);
    map->root = NULL;
}
