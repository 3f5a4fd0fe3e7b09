/* What a claim and the server's own move both do: find the mover, and carry out a path. */
#ifndef CORE_REFEREE_MOVING_H
#define CORE_REFEREE_MOVING_H

#include "core/referee/route.h"

enum { MAX_PATH_POINTS = 256 };

typedef struct path {
    col_vec points[MAX_PATH_POINTS]; /* the first is where it starts */
    size_t count;
} path;

/* A full path loses a corner on the way rather than its end. */
static inline void path_add(path *taken, col_vec point) {
    if (taken->count == 0 || !vec_equal(taken->points[taken->count - 1], point)) {
        taken->count += taken->count < MAX_PATH_POINTS;
        taken->points[taken->count - 1] = point;
    }
}

static inline col_vec path_end(const path *taken) {
    return taken->points[taken->count - 1];
}

/* The time that a player saw, within what the world lets it reach back to. */
double rewound_time(const col_world *world, double at);

/* Finds a present mover, in a tick that is open to changes. */
col_status find_mover(col_world *world, const char *id, body **found);

/* Moves a body along a path, so that triggers and its later shots can follow it. */
col_status mover_travel(col_world *world, body *mover, const path *taken, int64_t epoch);

#endif
