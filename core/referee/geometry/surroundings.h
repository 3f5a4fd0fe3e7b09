/*
 * The convex pieces near one move, gathered from the world's trees once. Every cast, contact and
 * ray of that move then scans this short list. A question that reaches beyond the region, or a
 * region with too many pieces, goes to the trees instead, and gets the same answer.
 */
#ifndef CORE_REFEREE_GEOMETRY_SURROUNDINGS_H
#define CORE_REFEREE_GEOMETRY_SURROUNDINGS_H

#include "core/world/view.h"

enum { MAX_GATHERED_PIECES = 64 };

typedef struct obstacle {
    convex shape;
    col_vec face; /* a unit normal if it is a 3D triangle or a 2D segment; otherwise zero */
    col_piece piece;
    const body *owner;
    uint64_t order; /* among the pieces of its body */
} obstacle;

typedef struct surroundings {
    view *through;
    int64_t effort; /* all the work done among them so far, whatever the allowance */
    bounds region;  /* inside out if nothing is gathered */
    size_t count;
    bounds boxes[MAX_GATHERED_PIECES];
    obstacle obstacles[MAX_GATHERED_PIECES];
} surroundings;

/* A search begins a larger struct of the caller's, to which `visit` casts it back. */
typedef struct obstacle_search {
    void (*visit)(struct obstacle_search *search, const obstacle *met);
    col_vec motion;
    double
        limit; /* the greatest fraction of the motion that is of interest; a visit may lower it */
    int64_t effort;
    bool out_of_memory;
} obstacle_search;

/* With nothing gathered yet. */
void surroundings_open(surroundings *near, view *through);
void surroundings_gather(surroundings *near, bounds region);

/* Visits the obstacles that a shape within `box` may meet on its motion, in no fixed order. */
void surroundings_search(surroundings *near, bounds box, obstacle_search *search);

/* Counts the work of a query on one pair, which was made by a search or else outside of any. */
static inline void search_count(obstacle_search *search, const convex_pair *pair) {
    search->effort += pair->effort;
    search->out_of_memory |= pair->out_of_memory;
}
void surroundings_count(surroundings *near, const convex_pair *pair);

/* The order that settles ties: by id, and then as the pieces were given. */
bool obstacle_precedes(const obstacle *first, const obstacle *second);

/* Where a line first meets an obstacle. Of those met at once, the one that precedes. */
typedef struct sight {
    bool hit;
    bool inside; /* the line starts in it */
    col_vec point, normal;
} sight;

sight surroundings_look(surroundings *near, col_vec from, col_vec to);

#endif
