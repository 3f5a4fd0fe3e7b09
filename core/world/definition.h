/* All of a body but where it is. It never changes, so bodies and their pasts can share one. */
#ifndef CORE_WORLD_DEFINITION_H
#define CORE_WORLD_DEFINITION_H

#include "core/base/chains.h"
#include "core/math/trigonometry.h"
#include "core/shape/shape.h"
#include "core/world/footprint.h"
#include "core/world/layers.h"

typedef struct definition {
    chain_link link;
    size_t holders;
    uint64_t layer; /* one bit */
    bool trigger, is_mover, has_hitboxes, endless, is_one_way, has_climb, launches;
    double reach; /* no point of its shape or unposed hitboxes is farther from its position */
    col_shape shape;
    col_shape hitboxes;
    double inner_radius;  /* a mover's: how deep its centre lies in its shape */
    col_shape inner_hull; /* a mover's hull less `inner_margin` all round, unless that is 0 */
    double inner_margin;
    col_shape skinned_hull; /* the same less only its skin; a point if there is none */
    sine_cosine slope;      /* a mover's `max_slope` */
    uint64_t senses, blocked_by;
    const char *layer_name;
    col_layer_names sensed_names;
    col_mover mover;
    col_vec one_way, facing; /* as it was given, and of unit length; or both zero */
    double climb;            /* zero unless `has_climb` */
    col_launch launch;       /* zero unless it `launches` */
    footprint_entry footprint;
    void *data;
    size_t data_size;
    const char *names[]; /* held, of both lists of layers; the data follows */
} definition;

typedef struct definition_table {
    layer_table layers;
    chains shared;
    footprint footprint;
} definition_table;

bool definitions_share_shape(const definition *first, const definition *second);

/* Sets the hash of `sought`, and finds one that is described alike; or NULL. */
definition *definition_find_equal(const chains *shared, definition *sought);

typedef struct definition_request {
    const col_body *described;
    int dimensions;
    const definition *replaced; /* whose measurements may serve again; or NULL */
    col_work *work;
} definition_request;

/* Finds or makes a definition, and holds it. Even if it fails, it may have retired layers. */
col_status definition_obtain(definition_table *table, const definition_request *request,
                             definition **obtained);

/* For each present body that has it: keep its layers from being retired. */
void definition_begin_use(const definition *used);
void definition_end_use(const definition *used, double time);

/* For a definition that a body had at the `begin` of the open transaction. */
bool definition_has_retired_layer(const definition_table *table, const definition *asked);

/* Whether the first is a trigger that senses the second. */
bool definition_senses(const definition *trigger, const definition *other);

static inline size_t definition_name_count(const definition *defined) {
    return defined->sensed_names.count + defined->mover.blocked_by.count;
}

static inline void definition_retain(definition *held) {
    if (held) {
        held->holders++;
    }
}

void definition_destroy(definition_table *table, definition *unheld);

static inline void definition_release(definition_table *table, definition *held) {
    if (held && --held->holders == 0) {
        definition_destroy(table, held);
    }
}

/* Round its shape and hitboxes, for a body at `pose`. */
bounds definition_bounds(const definition *defined, const col_pose *pose);
/* The same, for all of a smooth move. */
bounds definition_swept_bounds(const definition *defined, const col_pose *from, const col_pose *to);

#endif
