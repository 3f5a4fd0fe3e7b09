/*
 * Where a mover has lately been, and in what shape, corner by corner. History has only the straight
 * lines between ticks; a mover's own shots need the way that it really took.
 */
#ifndef CORE_WORLD_TRAIL_H
#define CORE_WORLD_TRAIL_H

#include "core/base/prefetch.h"
#include "core/world/definition.h"

/* What a trail grows to with the default `burst`, at 60 ticks a second. */
enum { USUAL_TRAIL_CAPACITY = 96 };

typedef struct trail_point {
    definition *defined; /* held */
    col_pose pose;
    double time;  /* of its arrival */
    int64_t tick; /* the same */
    bool jumped;  /* it did not come along the line from the point before */
} trail_point;

/* A point, with what the trail itself has noted of it. */
typedef struct trail_entry {
    trail_point point;
    bool shown;       /* a tick or an edit ended here, so other players were told of it */
    bool follows_gap; /* the corners just before it have been forgotten */
    bool begins_life; /* the points before it are of an earlier body with the same id */
} trail_entry;

/* Oldest first. A transaction only adds points, so a rollback only has to drop them. */
typedef struct trail {
    trail_entry *entries;
    size_t first, end, capacity;
    size_t committed_end;
} trail;

/* For a trail that is soon to be added to and committed. */
static inline void trail_prefetch(const trail *way) {
    prefetch(&way->entries[way->first], 2 * sizeof(trail_entry));
    prefetch(&way->entries[way->end], sizeof(trail_entry));
}

bool trail_reserve(trail *way, definition_table *table, size_t more);
/* There must be room. */
void trail_add(trail *way, trail_point arrived);
/* Disowns all but the point that has just been added, for a body that has become a mover anew. */
void trail_begin_life(trail *way);

/* Keeps what was added, and forgets the points that the mover had left before `oldest`. */
void trail_commit(trail *way, definition_table *table, double oldest);
void trail_roll_back(trail *way, definition_table *table);
void trail_free(trail *way, definition_table *table);

typedef enum trail_lines {
    WALKED_LINES, /* from corner to corner */
    SHOWN_LINES   /* from one tick's place to the next, as other players see the mover */
} trail_lines;

typedef struct trail_line {
    const trail_point *from, *to; /* the same point, if the mover left it by a jump */
    bool shown;                   /* it is one of the SHOWN_LINES */
} trail_line;

/* Reads a trail backward. The newest point counts as shown, and is the start of no line. */
typedef struct trail_reader {
    const trail *way;
    trail_lines kind;
    double oldest; /* lines that ended before this time are left out */
    size_t reached;
} trail_reader;

trail_reader trail_read(const trail *way, trail_lines kind, double oldest);
bool trail_previous_line(trail_reader *reader, trail_line *line);

#endif
