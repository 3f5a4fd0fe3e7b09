/*
 * The past. Only a change costs anything: it closes a leg, the state that a body held from one
 * time to the next. A body's consecutive legs form spans, which have trees of their own. Each
 * moment of a body belongs to exactly one span, or else to its present state.
 */
#ifndef CORE_WORLD_HISTORY_H
#define CORE_WORLD_HISTORY_H

#include "core/world/world.h"

/* To a span, which keeps its bounds small. */
enum { MAX_LEGS = 32 };

/* The rest of the state, for all the legs up to the next phase. Most spans have only one. */
typedef struct phase {
    body_state state; /* its hitboxes move in the same way */
    size_t first_leg;
} phase;

struct span {
    body *owner;
    uint32_t handle;
    span *earlier, *later; /* the same body's */
    uint64_t ordinal;      /* among those */
    span *far_earlier; /* the one whose ordinal lacks its lowest bit, unless that is forgotten */
    span *next_made;   /* any body's */
    phase *former_phases;
    size_t former_count, former_capacity;

    phase last_phase;
    double from, until;
    size_t count;
    col_pose end;
    posing *end_posed;
    double opened;        /* the world's time when it was made */
    uint64_t opened_tick; /* the shelves' count then */
    bounds covered;       /* its leaf holds at least this */
    shelf *shelved;
    bool endless;
    const past_leg *legs[MAX_LEGS]; /* in the world's log */
};

static inline const phase *span_phase(const span *past, size_t index) {
    return index < past->former_count ? &past->former_phases[index] : &past->last_phase;
}

static inline uint64_t span_far_ordinal(const span *past) {
    return past->ordinal & (past->ordinal - 1);
}

static inline bool span_has_far_earlier(const span *past) {
    return past->ordinal > 0 && span_far_ordinal(past) >= past->owner->first_ordinal;
}

/* What another leg needs: from past the unused pose of its last phase, up to its legs. */
static inline void span_prefetch(const span *past) {
    const size_t first = offsetof(span, last_phase.state.velocity);
    prefetch((const char *)past + first, offsetof(span, legs) - first + CACHE_LINE - 1);
}

static inline movable_tree *span_tree(const span *past) {
    return past->endless ? &past->shelved->endless : &past->shelved->bounded;
}

/* Closes the body's present state at the world's time, where it ends at these poses. */
bool history_record(col_world *world, body *changed, const col_pose *end, posing *end_posed,
                    const bounds *swept);

/* Moves the end of what this tick has recorded for the body. */
void history_extend(col_world *world, body *changed, const body_state *end);

/* Undoes all that the open transaction has recorded. */
void history_roll_back(col_world *world);

/* The caller mends the world's list. Returns the next span in it. */
span *span_destroy(col_world *world, span *past);

/* For a body that is soon to change. */
static inline void history_prefetch(const body *changing) {
    const span *latest = changing->latest_span;
    if (latest) {
        prefetch(&latest->legs[latest->count], 1);
    }
}

static inline bool span_covers(const span *past, double time) {
    return past->from <= time && time < past->until;
}

/* The body at a time that the span covers. */
void span_sight(const span *past, double time, sighting *found);

/* The same for any time in the history. False, with no state, if the body did not exist. */
bool body_sight(const body *asked, double time, sighting *found);

/* Only its state and its pose then. */
const body_state *body_state_at(const body *asked, double time, col_pose *pose);

/*
 * A body's poses at two times. The first is taken later if the body has appeared or been teleported
 * since, or the history is too short. False if it does not exist at the second.
 */
bool body_poses_between(const col_world *world, const body *asked, double earlier, double later,
                        col_pose *from, col_pose *to);

/* How a point that is fixed to a body moves between those two poses. */
col_vec body_carry(const col_world *world, const body *asked, double earlier, double later,
                   col_vec point);

#endif
