/* What the referee remembers of a mover between its moves. A plain value, kept in its record. */
#ifndef CORE_REFEREE_MEMORY_H
#define CORE_REFEREE_MEMORY_H

#include "core/referee/geometry/overlap.h"
#include "core/referee/ledger/ledger.h"

/* The ground that was within a jump's height under the mover after its last move. */
typedef struct support {
    col_pose pose; /* of the body, as the mover saw it then */
    int64_t epoch;
    double height; /* at which the mover would stand on it */
    double rise_speed;
    col_vec point;  /* where it would touch */
    bool has_point; /* which is not saved */
    bool underfoot;
} support;

/* A place where it has been, and what the air rule allowed it there. */
typedef struct sample {
    col_vec position;
    double ceiling;
    double at; /* when it saw the other bodies */
} sample;

/* The claim with which it last began to rise. */
typedef struct take_off {
    sample ends[2];
    double time;
    bool under_way;  /* it has been rising through the air ever since */
    bool unsearched; /* for footing beside the path */
} take_off;

typedef struct memory {
    double clear_margin; /* the shape, shrunk by this, was left clear; INFINITY if unknown */
    bool just_placed;    /* by the game, at `placed_at`; so `under` has yet to be looked for */
    double placed_at;
    support under;
    bool over_steep;   /* ground, which comes before any footing */
    col_vec downhill;  /* of that, or zero */
    col_vec last_step; /* from end to end of its last claim */
    take_off last_take_off;
    col_vec upright;  /* gravity's up in its own frame, as the game last stood it */
    escapes ways_out; /* of what it is sunk in */
    ledger book;
    triangle_list ground_near; /* of the last body that was under it */
} memory;

/* A present mover's memory, brought up to date with what the game has done to it since. */
void memory_recall(memory *known, const col_world *world, const body *mover);

/* For a body that has been touched. */
void memory_store(const memory *known, body *mover);

#endif
