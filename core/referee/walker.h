/* A mover's shape among the bodies that block it. */
#ifndef CORE_REFEREE_WALKER_H
#define CORE_REFEREE_WALKER_H

#include "core/referee/rules.h"
#include "core/world/view.h"

typedef struct walker {
    view *through;
    rules rule;
    convex shape;        /* for a body at the origin */
    convex inner_hull;   /* the same, less `inner_margin` */
    double inner_margin; /* 0 if there is none */
    double inner_radius;
    double skin; /* too small to notice, yet far above rounding */
    double sink; /* the tolerance, if the shape is thick enough to be shrunk by it */
} walker;

typedef struct bump {
    bool hit;
    bool started_sunk; /* in anything, whether or not that was hit */
    double fraction;
    col_touch touch;
    col_vec piece_center, own_center; /* at that moment */
    const body *struck;
} bump;

/* A search of the pieces on a shape's way; `struck` is the body that they belong to. */
typedef struct walker_search {
    piece_search search;
    const body *struck;
} walker_search;

/* Narrows `through` to what blocks this mover. */
walker walker_for(view *through, const sighting *mover);

/* Visits the pieces that the shape, shrunk by `margin` (or grown, if negative), may meet. */
void walker_visit(const walker *mover, double margin, col_vec from, walker_search *state);

/* The first thing in the way of the shrunk shape. It may move out of or along what it starts in. */
bump walker_cast(const walker *mover, double margin, col_vec from, col_vec motion);

/* How much sooner than the shrunk shape the whole one meets a plane, in distance along `normal`. */
double walker_shrinkage(const walker *mover, double margin, col_vec normal);

/* Where a cast that hit stops, `clearance` short of the surface, and never before its start. */
col_vec bump_stop(const bump *found, col_vec from, col_vec motion, double clearance);

/* What is left of `motion` when it may not run into any of the planes with these normals. */
col_vec slide_along(col_vec motion, const col_vec *normals, int count);

#endif
