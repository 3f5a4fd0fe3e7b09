/*
 * The widest gap between a flat core and a curved one. It lies along one of the fixed directions,
 * from a corner to the side, or from a corner or edge to a rim or a tip.
 */
#ifndef CORE_PAIR_CURVED_GAP_H
#define CORE_PAIR_CURVED_GAP_H

#include "core/pair/curved_scene.h"

typedef struct gap_search {
    const curved_scene *scene;
    double tolerance;
    col_vec normal; /* of the widest so far, from the curved core to the flat core */
    double width;
    bool has_point; /* two points of the cores lie just that far apart along the normal */
    col_vec on_curved;
    bool gave_up;
} gap_search;

/* A search that holds a gap along a fixed direction, with its point if that is easily found. */
gap_search gap_search_from(const curved_scene *scene, double tolerance, col_vec normal,
                           double width);

/* Tries the corners and edges: first those that face the present normal. */
void gap_search_finish(gap_search *search);

/* Cores that do not meet have only one gap with a point at each end. */
static inline bool gap_is_proved(const gap_search *search) {
    return search->has_point && search->width >= -search->tolerance;
}

#endif
