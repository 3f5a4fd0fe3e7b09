/* A 3D hull may lack faces, so each point is moved in until it is deep enough. 2D ones are cut. */
#include "core/world/inner_hull.h"

#include "core/pair/pair.h"

#include <stdlib.h>
#include <string.h>

/* The work grows with the square of the points. */
enum { MAX_POINTS = 128, MAX_NUDGES = 16, CORNERS_PER_WORK_UNIT = 4 };

/* A point within this share of the margin is deep enough. */
#define NEAR_ENOUGH 1e-3

static col_status measure_depth(const convex *shape, col_vec position, col_work *work,
                                separation *found) {
    convex point;
    convex_sphere(&point, position, 0, shape->planar);
    convex_pair pair = pair_within(&point, shape, work);
    pair_contact(&pair, INFINITY, found);
    return pair_finish(&pair);
}

/* Away from the nearest face, again and again; what is still lacking, toward the centre. */
static col_status bury(const convex *hull, const definition *defined, double margin, col_work *work,
                       col_vec *point) {
    for (int nudges = 0;; nudges++) {
        separation found;
        col_status status = measure_depth(hull, *point, work, &found);
        if (status != COL_OK) {
            return status;
        }
        double lacking = greater(margin + found.distance, 0);
        if (lacking <= NEAR_ENOUGH * margin || nudges == MAX_NUDGES) {
            double share = lacking > 0 ? lacking / (defined->inner_radius + found.distance) : 0;
            *point = vec_between(*point, hull->center, share);
            return COL_OK;
        }
        *point = vec_along(*point, found.normal, -lacking);
    }
}

static col_status shrink_solid(definition *defined, double margin, col_work *work) {
    convex hull;
    col_pose unmoved = pose_at(vec_all(0));
    convex_place(&hull, &defined->shape, &unmoved);
    col_vec points[MAX_POINTS];
    for (size_t i = 0; i < hull.hull->count; i++) {
        points[i] = hull.hull->points[i];
        col_status status = bury(&hull, defined, margin, work, &points[i]);
        if (status != COL_OK) {
            return status;
        }
    }
    return hull_create(points, hull.hull->count, 3, &defined->inner_hull);
}

/* Keeps the part of an outline where outward . x <= offset. Returns its number of corners. */
static size_t cut_outline(col_vec *corners, size_t count, col_vec outward, double offset) {
    col_vec kept[2 * MAX_POINTS];
    size_t kept_count = 0;
    for (size_t i = 0; i < count && kept_count + 2 <= 2 * MAX_POINTS; i++) {
        col_vec next = corners[(i + 1) % count];
        double here = vec_dot(outward, corners[i]) - offset;
        double there = vec_dot(outward, next) - offset;
        if (here <= TOUCHING_BAND) {
            kept[kept_count++] = corners[i];
        }
        if (lesser(here, there) < -TOUCHING_BAND && greater(here, there) > TOUCHING_BAND) {
            kept[kept_count++] = vec_between(corners[i], next, here / (here - there));
        }
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static col_status shrink_outline(definition *defined, double margin, col_work *work) {
    const col_hull *hull = defined->shape.as.hull;
    if (!work_spend(work, (int64_t)(hull->count * hull->count / CORNERS_PER_WORK_UNIT))) {
        return COL_TOO_COMPLEX;
    }
    col_vec corners[2 * MAX_POINTS];
    size_t count = hull->count;
    memcpy(corners, hull->points, count * sizeof *corners);
    for (size_t i = 0; i < hull->count; i++) {
        col_vec side = vec_sub(hull->points[(i + 1) % hull->count], hull->points[i]);
        col_vec outward = vec_unit_or(vec_right(side), vec_all(0));
        count = cut_outline(corners, count, outward, vec_dot(outward, hull->points[i]) - margin);
    }
    return count < 3 ? COL_UNSUPPORTED : hull_create(corners, count, 2, &defined->inner_hull);
}

/* No face is nearer to the centre than the shape is thick, so each moves in by the skin at least.
 */
static col_status take_off_skin(definition *defined) {
    const col_hull *hull = defined->shape.as.hull;
    col_vec *points = malloc(hull->count * sizeof *points);
    if (!points) {
        return COL_NO_MEMORY;
    }
    for (size_t i = 0; i < hull->count; i++) {
        points[i] = vec_between(hull->points[i], hull->center, SKIN);
    }
    col_status status = hull_create(points, hull->count, hull->dimensions, &defined->skinned_hull);
    free(points);
    return status;
}

static col_status shrink(definition *defined, col_work *work) {
    const col_shape *shape = &defined->shape;
    if (shape->type != COL_HULL || !shape->as.hull->solid) {
        return COL_OK;
    }
    double margin =
        CLEAR_OF_WALLS * lesser(defined->mover.tolerance, MOST_SHRINKAGE * defined->inner_radius);
    col_status status = take_off_skin(defined);
    if (status != COL_OK || shape->as.hull->count > MAX_POINTS || margin < TOUCHING_BAND) {
        return status;
    }
    status = shape->dimensions == 2 ? shrink_outline(defined, margin, work)
                                    : shrink_solid(defined, margin, work);
    defined->inner_margin = status == COL_OK ? margin : 0;
    return status == COL_UNSUPPORTED ? COL_OK : status;
}

col_status inner_hulls_create(definition *defined, col_work *work) {
    convex shape;
    convex_place(&shape, &defined->shape, &defined->shape.pose);
    separation depth;
    col_status status = measure_depth(&shape, shape.center, work, &depth);
    if (status != COL_OK) {
        return status;
    }
    defined->inner_radius = greater(-depth.distance, 0);
    return shrink(defined, work);
}

bool inner_hulls_copy(definition *defined, const definition *other) {
    if (!other || !other->is_mover || other->mover.tolerance != defined->mover.tolerance ||
        !definitions_share_shape(defined, other)) {
        return false;
    }
    defined->inner_radius = other->inner_radius;
    defined->inner_margin = other->inner_margin;
    defined->inner_hull = other->inner_hull;
    defined->skinned_hull = other->skinned_hull;
    col_shape_retain(&defined->inner_hull);
    col_shape_retain(&defined->skinned_hull);
    return true;
}
