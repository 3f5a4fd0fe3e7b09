/* Keeps the table of layers. */
#include "core/world/layers.h"

#include "core/math/vec.h"

#include <stdlib.h>
#include <string.h>

struct named_layer {
    int number;
    size_t holders, users;
    double shown_until;
    named_layer *next_retired;
    char name[];
};

static named_layer *layer_of(const char *held) {
    return (named_layer *)(held - offsetof(named_layer, name));
}

int layer_find(const layer_table *table, const char *name) {
    for (int number = 0; number < COL_MAX_LAYERS; number++) {
        if (table->layers[number] && strcmp(table->layers[number]->name, name) == 0) {
            return number;
        }
    }
    return -1;
}

/* A free place, or else that of the unused layer which costs the least history; or -1. */
static int find_room(const layer_table *table, uint64_t spared) {
    int best = -1;
    for (int number = 0; number < COL_MAX_LAYERS; number++) {
        const named_layer *layer = table->layers[number];
        if (!layer) {
            return number;
        }
        if (layer->users == 0 && !(spared >> number & 1) &&
            (best < 0 || layer->shown_until < table->layers[best]->shown_until)) {
            best = number;
        }
    }
    return best;
}

static col_status layer_add(layer_table *table, const char *name, int number) {
    size_t size = strlen(name) + 1;
    named_layer *made = malloc(sizeof *made + size);
    if (!made) {
        return COL_NO_MEMORY;
    }
    *made = (named_layer){.number = number, .shown_until = -INFINITY};
    memcpy(made->name, name, size);
    named_layer *former = table->layers[number];
    if (former) {
        former->holders++;
        former->next_retired = table->retired;
        table->retired = former;
    }
    table->layers[number] = made;
    return COL_OK;
}

col_status layer_hold(layer_table *table, const char *name, uint64_t spared, const char **held) {
    if (!name) {
        return COL_INVALID;
    }
    int number = layer_find(table, name);
    if (number < 0) {
        number = find_room(table, spared);
        col_status status = number < 0 ? COL_TOO_MANY_LAYERS : layer_add(table, name, number);
        if (status != COL_OK) {
            return status;
        }
    }
    table->layers[number]->holders++;
    *held = table->layers[number]->name;
    return COL_OK;
}

void layer_release(layer_table *table, const char *held) {
    named_layer *layer = held ? layer_of(held) : NULL;
    if (!layer || --layer->holders > 0) {
        return;
    }
    if (!layer_is_retired(table, held)) {
        table->layers[layer->number] = NULL;
    }
    free(layer);
}

uint64_t layer_bit(const char *held) {
    return UINT64_C(1) << layer_of(held)->number;
}

bool layer_is_retired(const layer_table *table, const char *held) {
    const named_layer *layer = layer_of(held);
    return table->layers[layer->number] != layer;
}

void layer_begin_use(const char *held) {
    layer_of(held)->users++;
}

void layer_end_use(const char *held) {
    layer_of(held)->users--;
}

void layer_show_until(const char *held, double time) {
    layer_of(held)->shown_until = time;
}

double layers_shown_until(const layer_table *table, const named_layer *retired) {
    double until = -INFINITY;
    for (const named_layer *next = table->retired; next != retired; next = next->next_retired) {
        until = greater(until, next->shown_until);
    }
    return until;
}

static void drop_latest_retired(layer_table *table) {
    named_layer *latest = table->retired;
    table->retired = latest->next_retired;
    layer_release(table, latest->name);
}

void layers_reinstate(layer_table *table, const named_layer *retired) {
    while (table->retired != retired) {
        table->layers[table->retired->number] = table->retired;
        drop_latest_retired(table);
    }
}

void layers_commit(layer_table *table) {
    while (table->retired) {
        drop_latest_retired(table);
    }
}
