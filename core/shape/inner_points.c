/*
 * A polytope grows from the hull's own points until it fills the hull or runs out of room. Either
 * way it lies within the hull, so a point that is under all of its faces does too.
 */
#include "core/shape/inner_points.h"

#include "core/math/tolerance.h"
#include "core/shape/hull_polytope.h"

/* A point is inner at this share of the size under the faces, which is far beyond rounding. */
#define WELL_INSIDE 1e-8

/* Each round pushes every face out once, so that the room is spent evenly. */
static void fill_hull(const col_hull *hull, polytope *shape) {
    bool is_final[2 * POLYTOPE_ROOM] = {false};
    for (int before = 0; before < shape->vertex_count;) {
        before = shape->vertex_count;
        int face_count = shape->face_count;
        for (int face = 0; face < face_count && shape->vertex_count < shape->capacity; face++) {
            if (is_final[face]) {
                continue;
            }
            col_vec normal = shape->faces[face].normal;
            col_vec next = hull_support(hull, normal);
            double gain = vec_dot(normal, next) - shape->depths[face];
            is_final[face] = gain <= PARALLEL * hull->size || !polytope_add(shape, face, next);
        }
    }
}

static bool buries(const polytope *shape, col_vec point, double depth) {
    for (int face = 0; face < shape->face_count; face++) {
        if (!(shape->depths[face] - vec_dot(shape->faces[face].normal, point) > depth)) {
            return false;
        }
    }
    return true;
}

size_t hull_gather_outer_points(col_hull *hull) {
    polytope_room room;
    polytope shape = polytope_in(&room);
    size_t corners[4];
    if (!hull_start_polytope(hull, &shape, corners)) {
        return hull->count;
    }
    fill_hull(hull, &shape);
    size_t count = 0;
    for (size_t i = 0; i < hull->count; i++) {
        if (!buries(&shape, vec_sub(hull->points[i], hull->center), WELL_INSIDE * hull->size)) {
            hull->points[count++] = hull->points[i];
        }
    }
    return count;
}
