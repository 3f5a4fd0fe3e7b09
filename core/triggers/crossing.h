/* Follows one body's path through one trigger, over the open tick. */
#ifndef CORE_TRIGGERS_CROSSING_H
#define CORE_TRIGGERS_CROSSING_H

#include "core/world/view.h"

typedef struct timed_event {
    col_event event;
    double when; /* orders one body's events: its steps, and the share of the one under way */
    size_t sequence;
} timed_event;

typedef struct timed_events {
    timed_event *items;
    size_t count, capacity;
} timed_events;

/* Adds the events of a pair, and returns whether the body ends inside. */
bool follow_crossing(view *through, occupancy pair, bool was_inside, timed_events *events);

/* Round all of a body's path in this tick. Inside out if it did not exist. */
bounds path_bounds(const col_world *world, const body *moved);

#endif
