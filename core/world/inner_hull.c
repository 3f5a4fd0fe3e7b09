/* Moves each point of a hull inward until it lies deep enough. */
#include "core/world/inner_hull.h"

#include "core/pair/pair.h"

/* The work grows with the square of the points, and is not charged to any request. */
enum { MAX_POINTS = 128, MAX_NUDGES = 16 };

/* A point within this share of the margin is deep enough. */
#define NEAR_ENOUGH 1e-3

static bool measure_depth(const convex *hull, col_vec position, separation *found) {
    convex point;
    convex_sphere(&point, position, 0, false);
    convex_pair pair = pair_of(&point, hull);
    pair_contact(&pair, INFINITY, found);
    return !pair.out_of_memory;
}

/* Away from the nearest face, again and again; what is still lacking, toward the centre. */
static bool bury(const convex *hull, const definition *defined, double margin, col_vec *point) {
    for (int nudges = 0;; nudges++) {
        separation found;
        if (!measure_depth(hull, *point, &found)) {
            return false;
        }
        double lacking = greater(margin + found.distance, 0);
        if (lacking <= NEAR_ENOUGH * margin || nudges == MAX_NUDGES) {
            double share = lacking > 0 ? lacking / (defined->inner_radius + found.distance) : 0;
            *point = vec_between(*point, hull->center, share);
            return true;
        }
        *point = vec_along(*point, found.normal, -lacking);
    }
}

col_status inner_hull_create(definition *defined) {
    const col_shape *shape = &defined->shape;
    double margin =
        CLEAR_OF_WALLS * lesser(defined->mover.tolerance, MOST_SHRINKAGE * defined->inner_radius);
    if (shape->type != COL_HULL || shape->dimensions == 2 || shape->as.hull->count > MAX_POINTS ||
        margin < TOUCHING_BAND) {
        return COL_OK;
    }
    convex hull;
    col_pose unmoved = pose_at(vec_all(0));
    convex_place(&hull, shape, &unmoved);
    col_vec points[MAX_POINTS];
    for (size_t i = 0; i < hull.hull->count; i++) {
        points[i] = hull.hull->points[i];
        if (!bury(&hull, defined, margin, &points[i])) {
            return COL_NO_MEMORY;
        }
    }
    col_status status = hull_create(points, hull.hull->count, 3, &defined->inner_hull);
    defined->inner_margin = status == COL_OK ? margin : 0;
    return status;
}
