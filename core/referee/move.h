/* What a claim and the server's own move have in common, from finding the mover to moving it. */
#ifndef CORE_REFEREE_MOVE_H
#define CORE_REFEREE_MOVE_H

#include "core/referee/geometry/footing.h"
#include "core/referee/geometry/slide.h"
#include "core/referee/memory.h"

typedef struct claimed_turn {
    bool is_asked; /* if not, the rest means nothing */
    col_quat rotation;
    double angle; /* in 2D, as it was given */
} claimed_turn;

/*
 * One move under way. It works on copies, so nothing changes until the work is known to suffice.
 * It points into itself, and must not be copied.
 */
typedef struct move {
    surroundings near;
    view through;
    character self;
    col_vec position; /* before it, and before any carry */
    claimed_turn turn;
    memory known;
    const body *carrier; /* the one that `known.under` is about */
    double seen_at;      /* when it last saw the other bodies, or was placed among them */
    last_place came_from;
    last_view last_move;
    last_ground stood;
    double cleared_margin; /* by which the shape is shrunk in its casts */
    bool has_turned;
    bool is_near_zones; /* a claim's path may meet a `climb` or a `launch` */
    overlap sunk;
} move;

/* Finds a present mover, in a tick that is open to changes. */
col_status find_mover(col_world *world, const char *id, body **found);

/* For a mover as it is now, among the bodies that `next->through` shows. */
void move_open(move *next, const body *mover);
/* For a mover at another time or place, of which nothing is remembered. */
void move_open_afresh(move *next, const sighting *mover);

/* Gathers the surroundings of the way to `end`. */
void move_gather(move *next, col_vec end);

/* Lets the character's casts know what the shape, shrunk by `margin`, is sunk in at a place. */
void move_start_at(move *next, double margin, col_vec position);

/* It has come here by a way that was checked, so the ways out that it had still hold. */
void move_keep_sides(move *next, col_vec position);

/* It is put here by no way that was checked, so it leaves what it is in by the nearest way out. */
void move_forget_sides(move *next, col_vec position);

/* Gives the character the turn that is asked for, which the body makes at the end of its path. */
void move_turn(move *next);

/* Moves the body along a path, and keeps what is now known. */
col_status move_carry_out(move *next, col_world *world, body *mover, const path *taken,
                          int64_t epoch);

#endif
