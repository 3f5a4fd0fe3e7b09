/* The first piece of a world that a line of sight meets, or all but meets. */
#ifndef CORE_VISIBILITY_BLOCKER_H
#define CORE_VISIBILITY_BLOCKER_H

#include "core/world/view.h"

/*
 * Lengths in grains, each 1e-5 of the diagonal of the target's box. A line must count as hidden
 * within 2 of a piece, and as clear beyond 10. A cut lies well between the two, so that rounding
 * cannot keep a search from getting on.
 */
#define GRAIN_SHARE 1e-5
#define STOPPING_GRAINS 2.25 /* a line this near to a piece is not taken as clear */
#define CUTTING_GRAINS 5.0   /* shadows are cut out this far from their pieces */
#define HIDING_GRAINS 9.5    /* a line this near to a piece may be taken as hidden */

/* Far enough from the eye that a piece, grown by any tolerance, still leaves it outside. */
#define ROOM_FOR_THE_EYE (2 * HIDING_GRAINS)

/* The grain of a piece that is close to the eye is so many times finer. */
#define FINER_NEAR_THE_EYE 16

/* One eye's look at one box. */
typedef struct sight_query {
    view *through;
    col_vec eye;
    double grain;
} sight_query;

typedef struct blocker {
    convex piece;    /* relative to the eye */
    double grain;    /* the query's, or a finer one if the piece is close to the eye */
    bool is_pierced; /* a 3D triangle that the line crosses, with its plane clear of the eye */
} blocker;

/*
 * For the line from the eye to `end`, which is relative to it and not zero. Ties go to the lesser
 * id, and then to the piece that was given first. False if it is clear, or the view has failed.
 */
bool blocker_find(const sight_query *look, col_vec end, blocker *found);

#endif
