/* Keeps the table of layers. */
#include "core/world/layers.h"

#include <stdlib.h>
#include <string.h>

int layer_find(const layer_table *layers, const char *name) {
    for (int layer = 0; layer < COL_MAX_LAYERS; layer++) {
        if (layers->names[layer] && strcmp(layers->names[layer], name) == 0) {
            return layer;
        }
    }
    return -1;
}

static col_status layer_add(layer_table *layers, const char *name, int *added) {
    for (int layer = 0; layer < COL_MAX_LAYERS; layer++) {
        if (!layers->names[layer]) {
            size_t size = strlen(name) + 1;
            layers->names[layer] = malloc(size);
            if (!layers->names[layer]) {
                return COL_NO_MEMORY;
            }
            memcpy(layers->names[layer], name, size);
            *added = layer;
            return COL_OK;
        }
    }
    return COL_TOO_MANY_LAYERS;
}

col_status layer_hold(layer_table *layers, const char *name, uint64_t *held, int *layer) {
    if (!name) {
        return COL_INVALID;
    }
    *layer = layer_find(layers, name);
    col_status status = *layer < 0 ? layer_add(layers, name, layer) : COL_OK;
    if (status == COL_OK && !(*held >> *layer & 1)) {
        layers->holders[*layer]++;
        *held |= UINT64_C(1) << *layer;
    }
    return status;
}

void layers_release(layer_table *layers, uint64_t held) {
    for (; held; held &= held - 1) {
        int layer = __builtin_ctzll(held);
        if (--layers->holders[layer] == 0) {
            free(layers->names[layer]);
            layers->names[layer] = NULL;
        }
    }
}
