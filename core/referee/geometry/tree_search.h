/* A walk of the world's trees for the pieces near a mover, whose work counts as its own. */
#ifndef CORE_REFEREE_GEOMETRY_TREE_SEARCH_H
#define CORE_REFEREE_GEOMETRY_TREE_SEARCH_H

#include "core/referee/geometry/surroundings.h"

/* It begins a larger struct of the caller's, to which the visitors cast it back. */
typedef struct tree_search {
    piece_search pieces;
    surroundings *near;
    bounds box;
    const convex *shape;   /* within that box, if it culls better; or NULL */
    const sighting *owner; /* of the piece that is being visited */
} tree_search;

/* Visits each body that the box may meet on the search's motion. */
void tree_search_bodies(tree_search *state, void (*visit)(tree_search *, const sighting *));

/* Hands such pieces of one body to the visitor in `pieces`. */
void tree_search_pieces(tree_search *state, const sighting *found);

#endif
