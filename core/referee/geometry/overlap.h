/*
 * A mover that is too deep in things, and the side that it came from.
 *
 * Its depth in the level as a whole is a few *ways out*: shifts, each of which takes its shape
 * clear of some of the obstacles. An obstacle lets it pass only where the shape itself, or the
 * shape shifted by one of those, is clear of it. So it can move along a ceiling from one triangle
 * to the next, but no farther in. A way out gets shorter as the mover leaves, and longer only when
 * the obstacle itself moves in.
 *
 * That alone would let what is left of the shape slip through small gaps. So a *witness*, a whole
 * shape that is known to be clear, has to make the same move.
 */
#ifndef CORE_REFEREE_GEOMETRY_OVERLAP_H
#define CORE_REFEREE_GEOMETRY_OVERLAP_H

#include "core/referee/geometry/character.h"
#include "core/world/mover_record.h"

enum { MAX_WAYS_OUT = 4 };

/* Directions with a cosine above this are the same way out. */
#define SAME_WAY 0.7

typedef struct escape {
    col_vec direction; /* unit */
    double length;
} escape;

/* A plain value, which a mover keeps from one move to the next. */
typedef struct escapes {
    int count;
    escape items[MAX_WAYS_OUT];
} escapes;

/* What tells on which side of things a mover was. */
typedef struct last_place {
    fit fitted;          /* its position is the one after the last move */
    double seen_at;      /* the time at which the other bodies were as it then saw them */
    const escapes *ways; /* for the shape that claims are judged by */
} last_place;

typedef enum witness_kind {
    WITNESS_NONE,
    WITNESS_FORMER, /* the last shape that fitted, against the bodies that have not changed since */
    WITNESS_FREED   /* its own shape, shifted by its one way out */
} witness_kind;

struct overlap {
    const character *self;
    double margin; /* by which the shape is shrunk */
    col_vec position;
    escapes ways;
    bool guards_center; /* its centre is on the right side of everything, and stays there */
    witness_kind witness;
    mover_shape former;
    double former_time;
};

/* Whether the shape, shrunk by `margin`, is deeper in anything than rounding explains. */
bool character_is_sunk(const character *self, double margin, col_vec position);

/* Works out the overlap of a character that is sunk. */
void overlap_find(overlap *found, const character *self, double margin, col_vec position,
                  const last_place *came_from);

/* Whether and when an obstacle stops the search's motion. */
bool overlap_blocks(const overlap *sunk, const obstacle *met, col_vec from, obstacle_search *search,
                    passage *found);

/* Whether the obstacle is one that the mover is sunk in, or lies behind the face that a way clears.
 */
bool overlap_way_covers(const overlap *sunk, const escape *way, const obstacle *met);

/* Where the freed witness is while the mover is at `position`: it waits as the mover comes out. */
col_vec overlap_freed_position(const overlap *sunk, col_vec position);

#endif
