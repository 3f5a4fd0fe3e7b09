/* The names of the layers that are in use, each with one bit of a mask. */
#ifndef CORE_WORLD_LAYERS_H
#define CORE_WORLD_LAYERS_H

#include "collide.h"

typedef struct layer_table {
    char *names[COL_MAX_LAYERS]; /* NULL where free */
    size_t holders[COL_MAX_LAYERS];
} layer_table;

/* A name's place in the table, or -1. */
int layer_find(const layer_table *layers, const char *name);

/* Finds or adds a layer, and adds it to those that a holder holds. */
col_status layer_hold(layer_table *layers, const char *name, uint64_t *held, int *layer);

/* A layer that loses its last holder makes room for another. */
void layers_release(layer_table *layers, uint64_t held);

#endif
