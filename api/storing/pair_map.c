/* The C library's search tree, of items that each hold their own texts and bytes. */
#include "api/storing/pair_map.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_items(const void *first, const void *second) {
    const map_item *a = first;
    const map_item *b = second;
    int order = strcmp(a->first, b->first);
    return order != 0 ? order : strcmp(a->second, b->second);
}

static map_item *copy_item(map_item item) {
    map_item *copy =
        malloc(sizeof *copy + strlen(item.first) + strlen(item.second) + 2 + item.size);
    if (!copy) {
        return NULL;
    }
    char *first = (char *)(copy + 1);
    char *second = stpcpy(first, item.first) + 1;
    char *bytes = stpcpy(second, item.second) + 1;
    if (item.size > 0) {
        memcpy(bytes, item.bytes, item.size);
    }
    *copy = (map_item){first, second, bytes, item.size};
    return copy;
}

bool pair_map_put(pair_map *map, map_item item) {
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

const map_item *pair_map_find(const pair_map *map, const char *first, const char *second) {
    map_item **place =
        tfind(&(map_item){.first = first, .second = second}, &map->root, compare_items);
    return place ? *place : NULL;
}

void pair_map_remove(pair_map *map, const char *first, const char *second) {
    map_item *found = (map_item *)pair_map_find(map, first, second);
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

bool pair_map_visit(const pair_map *map, bool (*visit)(void *context, const map_item *item),
                    void *context) {
    walk self = {visit, context, true};
    twalk_r(map->root, visit_node, &self);
    return self.going;
}

void pair_map_clear(pair_map *map) {
    tdestroy(map->root, free);
    map->root = NULL;
}
