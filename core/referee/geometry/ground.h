/*
 * What a touch from above is worth to a mover. Claims and the server's own moves both ask here, so
 * they agree on where one can stand.
 */
#ifndef CORE_REFEREE_GEOMETRY_GROUND_H
#define CORE_REFEREE_GEOMETRY_GROUND_H

#include "core/referee/geometry/cast.h"

typedef enum ground_kind {
    GROUND_WALL,    /* it holds nothing up */
    GROUND_TRIM,    /* it may catch the shape, but is narrower than `min_ledge` */
    GROUND_STEEP,   /* wide enough, and too steep to stand on */
    GROUND_WALKABLE /* footing */
} ground_kind;

typedef struct ground {
    ground_kind kind;
    col_touch touch; /* on an edge that can be stood on, with the normal of the face beside it */
    const body *owner;
    col_vec face;   /* the normal of the face that it is, or is the edge of; zero if none counts */
    double breadth; /* that this face is known to have in every direction */
} ground;

/* How much is looked for at an edge. Each adds to the one before; any other edge may pass as trim.
 */
typedef enum edge_search {
    FOR_FOOTING,     /* a walkable face beside it */
    FOR_STEEP_FACES, /* a steep one */
    FOR_RIDGES,      /* a wide enough hold with neither, which is steep ground */
    FOR_PERCHES      /* such a hold is footing if the touch's normal is walkable */
} edge_search;

/* For the shape at `position`, whole or shrunk, which has come down on something as `found` says.
 */
ground ground_classify(const character *self, col_vec position, const cast_hit *found);

/* The same for a touch whose normal proves nothing, such as one of the widened shape. */
ground ground_classify_edge(const character *self, col_vec position, const cast_hit *found,
                            edge_search wanted);

/* How much its slope raises a short level run. A bevel or ridge narrower than that gives nothing.
 */
double ground_rise(const character *self, col_vec position, const ground *on, col_vec run);

/* The way that things fall among these touching normals: its length is the sine of its slope. */
col_vec free_fall_among(const character *self, const col_vec *normals, int count);

#endif
