/* What a world is made of. 2D and 3D worlds are the same in all of this. */
#ifndef CORE_WORLD_WORLD_H
#define CORE_WORLD_WORLD_H

#include "core/math/tolerance.h"
#include "core/tree/movable.h"
#include "core/world/body_state.h"
#include "core/world/leg_log.h"
#include "core/world/occupancy.h"
#include "core/world/pauses.h"
#include "core/world/placing_order.h"
#include "core/world/shelves.h"

typedef struct span span;
typedef struct mover_record mover_record;

/* Each present body is in one of the first four trees. Each shelf has one of the last two. */
typedef enum tree_kind {
    STILL_TREE, /* bodies that have never moved */
    MOVING_TREE,
    TRIGGER_TREE,
    ENDLESS_TREE, /* halfspaces, which would spoil any tree that they shared */
    PAST_TREE,
    ENDLESS_PAST_TREE,
    TREE_KINDS,
    PRESENT_TREES = PAST_TREE
} tree_kind;

/* Where a body's latest move began, once the history has dropped it: a door shut from there. */
typedef struct forgotten_move {
    bool is_known;
    col_pose from;
    double ended;
} forgotten_move;

/* It lasts for as long as it exists or anything refers to it. */
typedef struct body {
    chain_link link; /* among the known bodies, or in the graveyard */
    forgotten_move last_move;
    uint64_t first_ordinal; /* its spans of lower ordinals have been forgotten */
    stay *stays[STAY_ROLES];
    struct body *next_unsensed, **unsensed_link; /* the link is NULL unless it is in that list */

    /* What every move needs comes last, so that it is fetched in one piece. */
    body_state now;
    double since; /* `now` has held from this time */
    tree_kind home;
    uint32_t handles[PRESENT_TREES]; /* only `home`'s counts; the others go at the next commit */
    uint32_t change;                 /* its place among the changes, or TREE_NONE */
    uint32_t turn;                   /* in the placing order, if that has this body there */

    size_t holders;
    span *latest_span;
    mover_record *record; /* a mover has one, and keeps it until the transaction ends */
    char id[];
} body;

/* A body as it is at one time. */
typedef struct sighting {
    const body *seen;
    const body_state *state; /* but for its pose and angle */
    col_pose pose;
    double angle;             /* in 2D, the last that it had been given */
    const posing *next_posed; /* its hitboxes are `share` of the way from the state's to this */
    double share;
} sighting;

static inline sighting sighting_now(const body *present) {
    return (sighting){present, &present->now, present->now.pose, present->now.angle, NULL, 0};
}

/* A body as it was before the `begin`: what a rollback restores. */
typedef struct change {
    body *changed;
    body_state before;
    double since;
    tree_kind home;
    span *latest_span;
    size_t leg_count;
    bool removed, redefined, accelerated, posed;
    bool jumped; /* it has been teleported, created or removed since */
    uint32_t first_step, last_step;
} change;

/* One change of a body within a tick: its path, which triggers follow. */
typedef struct path_step {
    body_state state;
    bool smooth;
    uint32_t next;
} path_step;

typedef enum transaction_kind { NO_TRANSACTION, EDITING, TICKING } transaction_kind;

typedef struct transaction {
    transaction_kind kind;
    double previous_time;
    int64_t previous_tick;
    double previous_known_since;
    span *newest_span;
    change *changes;
    size_t change_count, change_capacity;
    bool follows_paths; /* only a trigger that was there at the start can need them */
    path_step *steps;
    size_t step_count, step_capacity;
    size_t previous_change_count, previous_step_count; /* of the transaction before */
    bool sensed;
    bool has_pause; /* the newest of the world's is this tick's */
    bool is_untidy; /* the game has changed bodies since the trees were last tidied */
} transaction;

struct col_world {
    col_world_options options; /* with the present time and tick */
    double known_since;        /* its creation, or the end of what it has had to forget */
    col_vec up;                /* zero without gravity */
    double gravity;            /* its strength */
    definition_table definitions;
    chains known; /* bodies, by id */
    placing_order placing_order;
    size_t body_count, trigger_count, mover_count;
    size_t known_body_bytes, present_body_bytes; /* with their ids; the first with the graveyard */
    bool has_had_one_way;                        /* if not, no move need look for such a body */
    bool has_had_zones;                          /* the same, for a `climb` or a `launch` */
    double fastest_launch;                       /* that it has ever had */
    body *unsensed;                              /* changed since triggers last looked */
    chain_link *graveyard; /* no longer held, but their ids last until the next `begin` */
    movable_tree trees[PRESENT_TREES];
    shelving shelves;
    uint64_t tree_layers[TREE_KINDS];    /* every layer that each has ever held */
    uint64_t scenery_layers[TREE_KINDS]; /* the same, leaving out solid movers */
    span *oldest_span, *newest_span;
    size_t span_count, leg_count;
    leg_log legs;
    size_t phase_bytes; /* the room that spans have for their former phases */
    stays inside;
    pauses paused;
    transaction open;
};

/* Any body that is known by this id, whether or not it exists now; or NULL. */
body *body_find(const col_world *world, const char *id);
/* The same, but only if it exists. */
body *body_find_present(const col_world *world, const char *id);
/* Finds a body or makes an absent one, and holds it. NULL if memory ran out. */
body *body_obtain(col_world *world, const char *id);
void body_release(col_world *world, body *held);
size_t body_bytes(const body *measured);
void body_mark_unsensed(col_world *world, body *changed);
void body_mark_sensed(body *sensed);
void bodies_free_graveyard(col_world *world, size_t most);

/* NULL unless the open transaction has touched it. */
static inline const change *body_noted_change(const col_world *world, const body *asked) {
    return asked->change == TREE_NONE ? NULL : &world->open.changes[asked->change];
}

/* Notes a body's state for a rollback, before its first change. NULL if memory ran out. */
change *body_touch(col_world *world, body *touched);

/*
 * Gives a body that has been touched its next state. Only the first such call in a transaction, and
 * one that changes the definition, can fail once world_reserve_steps has made room.
 */
col_status body_change(col_world *world, body *changed, const body_state *next, bool teleport);
bool world_reserve_steps(col_world *world, size_t count);

/* Sets a body's state, keeping the world's counts. */
void body_set_state(col_world *world, body *changed, const body_state *next);
void world_tidy(col_world *world);

/* From one of its members on, with the start of its id. */
__attribute__((always_inline)) static inline void body_prefetch(const body *wanted, size_t offset) {
    prefetch((const char *)wanted + offset, sizeof(body) - offset + CACHE_LINE);
}

static inline bool world_accepts_changes(const col_world *world) {
    return world->open.kind != NO_TRANSACTION && !world->open.sensed;
}

static inline bool world_has_sensors(const col_world *world) {
    return world->trigger_count > 0 || world->inside.table.count > 0;
}

static inline bool world_allows_another_pair(const col_world *world, size_t found) {
    return world->options.max_pairs == 0 || found < world->options.max_pairs;
}

static inline void world_note_layer(col_world *world, tree_kind home, const definition *defined) {
    world->tree_layers[home] |= defined->layer;
    if (defined->trigger || !defined->is_mover) {
        world->scenery_layers[home] |= defined->layer;
    }
}

/* The earliest time that can be asked about. */
static inline double world_oldest_time(const col_world *world) {
    return greater(world->known_since, world->options.time - world->options.history);
}

/* The time that a player saw, within what the world lets it reach back to. */
static inline double world_rewound_time(const col_world *world, double at) {
    double now = world->options.time;
    return clamp(at, greater(now - world->options.max_rewind, world_oldest_time(world)), now);
}

#endif
