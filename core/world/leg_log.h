/*
 * The legs of all bodies, in the order in which they were recorded. A tick writes to one run of
 * memory, a rollback takes the newest legs back, and the oldest are freed a block at a time.
 */
#ifndef CORE_WORLD_LEG_LOG_H
#define CORE_WORLD_LEG_LOG_H

#include "collide.h"

typedef struct past_leg {
    double from;
    col_pose pose; /* it moves evenly to that of the body's next leg, or to its span's end */
    double angle;
} past_leg;

typedef struct leg_block {
    struct leg_block *older, *newer;
    size_t count, capacity;
    past_leg legs[];
} leg_block;

/* Start from zero. A leg stays where it is until it is dropped. */
typedef struct leg_log {
    leg_block *oldest, *newest;
    size_t bytes;
} leg_log;

static inline bool leg_log_has_room(const leg_log *log, size_t count) {
    return log->newest && log->newest->count + count <= log->newest->capacity;
}

/* Makes room for about `wanted` legs, and never for fewer than a few. False if memory ran out. */
bool leg_log_add_block(leg_log *log, size_t wanted);

/* There must be room. */
static inline const past_leg *leg_log_append(leg_log *log, past_leg added) {
    past_leg *place = &log->newest->legs[log->newest->count++];
    *place = added;
    return place;
}

void leg_log_drop_newest(leg_log *log, size_t count);
/* Frees the blocks that are older than the one with `kept`; all of them if that is NULL. */
void leg_log_drop_before(leg_log *log, const past_leg *kept);

#endif
