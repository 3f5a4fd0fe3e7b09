/*
 * Where a mover has lately been, and in what shape, corner by corner. History has only the straight
 * lines between ticks; a mover's own shots need the way that it really took.
 */
#ifndef CORE_WORLD_TRAIL_H
#define CORE_WORLD_TRAIL_H

#include "core/world/definition.h"

typedef struct trail_point {
    definition *defined; /* held */
    col_pose pose;
    double time;  /* of its arrival */
    int64_t tick; /* the same */
    bool jumped;  /* it did not come along the line from the point before */
} trail_point;

/* Oldest first. A transaction only adds points, so a rollback only has to drop them. */
typedef struct trail {
    trail_point *points;
    size_t first, end, capacity;
    size_t committed_end;
} trail;

bool trail_reserve(trail *way, definition_table *table, size_t more);
/* There must be room. */
void trail_add(trail *way, trail_point arrived);

/* Keeps what was added, and forgets the points that the mover had left before `oldest`. */
void trail_commit(trail *way, definition_table *table, double oldest);
void trail_roll_back(trail *way, definition_table *table);
void trail_free(trail *way, definition_table *table);

#endif
