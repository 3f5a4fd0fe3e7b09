/*
 * The trees of the past, parted by time so that a query meets only a few however long the history.
 *
 * Ticks are counted off in periods, and the spans that are opened in one period share a shelf. A
 * span that reaches back past the period before goes to a higher level, whose periods are longer.
 * No span grows for longer than a period. So at most three shelves of a level cover any one time,
 * and a shelf holds only a few spans of a body that moves smoothly.
 */
#ifndef CORE_WORLD_SHELVES_H
#define CORE_WORLD_SHELVES_H

#include "core/tree/movable.h"

enum {
    SHORTEST_PERIOD = 64, /* ticks */
    SHELF_LEVELS = 8,
    SHELVES_PER_TIME = 3,
    MOST_COVERING_SHELVES = SHELVES_PER_TIME * SHELF_LEVELS
};

typedef struct shelf {
    movable_tree bounded, endless;
    double from, until; /* they hold the times of all its spans that can still be asked about */
    double earliest;    /* the start of the period before its own */
    uint64_t period;
    int level;
} shelf;

typedef struct shelf_level {
    shelf **shelves; /* oldest first */
    size_t count, capacity;
    double period_start, previous_start;
} shelf_level;

typedef struct shelving {
    shelf_level levels[SHELF_LEVELS];
    int level_count; /* those above have never been used */
    size_t shelf_count;
    uint64_t ticks; /* committed, that advanced the time */
} shelving;

void shelving_init(shelving *all);
/* Every shelf must have been emptied. */
void shelving_free(shelving *all);

/* At the commit of a tick that has advanced the time to `time`. */
void shelving_count_tick(shelving *all, double time);
void shelving_tidy(shelving *all);

/* The shelf for a span that is opened now, and reaches back to `from`. NULL if memory ran out. */
shelf *shelving_obtain(shelving *all, double from);
void shelving_drop_if_empty(shelving *all, shelf *used);

/* Lists the shelves that may have a span which covers `time`, and returns their count. */
size_t shelving_find(const shelving *all, double time, const shelf *found[MOST_COVERING_SHELVES]);

#endif
