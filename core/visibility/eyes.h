/* The places from which a viewer looks. */
#ifndef CORE_VISIBILITY_EYES_H
#define CORE_VISIBILITY_EYES_H

#include "core/world/view.h"

enum { MOST_EYES = 15 };

typedef struct eyes {
    col_vec places[MOST_EYES];
    size_t count;
} eyes;

/* A bit for each of the places. */
typedef unsigned eye_set;

/*
 * Its eye, and for a mover a few places that this could reach within the lookahead; but none that
 * is inside a body of the view.
 */
eyes eyes_of(view *through, const col_visibility *asked, const sighting *viewer, col_vec offset);

#endif
