/*
 * The names of the layers that are in use, each with one bit of a mask. When all the bits are
 * taken, a layer that no present body uses is retired, and gives its bit to the new one.
 *
 * A layer is held by the table's own copy of its name, which outlasts its retirement.
 */
#ifndef CORE_WORLD_LAYERS_H
#define CORE_WORLD_LAYERS_H

#include "collide.h"

typedef struct named_layer named_layer;

typedef struct layer_table {
    named_layer *layers[COL_MAX_LAYERS]; /* NULL where free */
    named_layer *retired;                /* in the open transaction, the latest first */
} layer_table;

/* A name's place in the table, or -1. */
int layer_find(const layer_table *table, const char *name);

/* Finds or adds a layer, without retiring any in `spared`, and holds it. */
col_status layer_hold(layer_table *table, const char *name, uint64_t spared, const char **held);
/* A layer that loses its last holder makes room for another. NULL is ignored. */
void layer_release(layer_table *table, const char *held);
uint64_t layer_bit(const char *held);
bool layer_is_retired(const layer_table *table, const char *held);

/* Count the present bodies that name a layer. */
void layer_begin_use(const char *held);
void layer_end_use(const char *held);
/* Notes that a body was in the layer until this time. */
void layer_show_until(const char *held, double time);

/* These two concern the layers that were retired after `retired` was the table's latest. */

/* Until when a body was in any of them. No query may reach back before that. */
double layers_shown_until(const layer_table *table, const named_layer *retired);
void layers_reinstate(layer_table *table, const named_layer *retired);

/* Makes all retirements final. */
void layers_commit(layer_table *table);

#endif
