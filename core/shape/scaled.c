/* Making scaled shapes. A hull is made anew; a surface only notes its scale. */
#include "core/shape/composite.h"
#include "core/shape/hull.h"

#include <stdlib.h>

static col_status scale_hull(const col_shape *original, col_vec scale, col_shape *shape) {
    const col_hull *hull = original->as.hull;
    col_vec *points = malloc(hull->count * sizeof *points);
    if (!points) {
        return COL_NO_MEMORY;
    }
    for (size_t i = 0; i < hull->count; i++) {
        points[i] = vec_multiply(hull->points[i], scale);
    }
    col_pose pose = original->pose;
    col_status status = points_are_valid(points, hull->count, 3)
                            ? hull_create(points, hull->count, 3, shape)
                            : COL_INVALID;
    if (status == COL_OK) {
        shape->pose = pose;
    }
    free(points);
    return status;
}

static col_status scale_surface(const col_shape *original, col_vec scale, col_shape *shape) {
    if (composite_is_scaled(original)) {
        scale = vec_multiply(scale, original->as.scaled.scale);
    }
    col_shape scaled = *original;
    /* A scale that changes nothing is none, which keeps a mesh on its fast paths. */
    scaled.as.scaled.scale = vec_equal(scale, vec_all(1)) ? vec_all(0) : scale;
    if (!scale_is_valid(scale) || !composite_is_valid(&scaled)) {
        return COL_INVALID;
    }
    col_shape_retain(&scaled);
    *shape = scaled;
    return COL_OK;
}

col_status col_scaled_create(const col_shape *original, col_vec scale, col_shape *shape) {
    if (col_shape_check(original) != COL_OK || !scale_is_valid(scale)) {
        return COL_INVALID;
    }
    if (original->type == COL_HULL && original->dimensions == 3) {
        return scale_hull(original, scale, shape);
    }
    bool is_surface = shape_is_composite(original) && composite_of(original)->kind->is_surface;
    return is_surface ? scale_surface(original, scale, shape) : COL_UNSUPPORTED;
}
