/* Making and measuring hulls. */
#include "core/shape/hull.h"

#include "core/base/cpu.h"
#include "core/math/exact.h"
#include "core/shape/hull_faces.h"
#include "core/shape/inner_points.h"
#include "core/shape/shape.h"

#include <stdlib.h>
#include <string.h>

/* So few points are searched too quickly to repay looking for inner ones. */
enum { FEW_POINTS = 32 };

typedef struct extreme {
    col_vec point;
    double distance;
} extreme;

/* The point farthest from the line through points[0] along `axis`, or from points[0] if zero. */
static extreme farthest_from_line(const col_vec *points, size_t count, col_vec axis) {
    extreme farthest = {points[0], 0};
    for (size_t i = 1; i < count; i++) {
        double distance = vec_length(vec_across(vec_sub(points[i], points[0]), axis));
        if (distance > farthest.distance) {
            farthest = (extreme){points[i], distance};
        }
    }
    return farthest;
}

bool points_are_solid(const col_vec *points, size_t count, int dimensions) {
    extreme end = farthest_from_line(points, count, vec_all(0));
    double rounding = PLACEMENT_ROUNDING * vec_magnitude(points[0]);
    double thin = PARALLEL * end.distance + rounding + NEGLIGIBLE_LENGTH;
    if (end.distance <= thin) {
        return false;
    }
    extreme side = farthest_from_line(points, count, vec_unit(vec_sub(end.point, points[0])));
    if (side.distance <= thin || dimensions == 2) {
        return side.distance > thin;
    }
    col_vec normal = vec_unit(triangle_normal(points[0], end.point, side.point));
    for (size_t i = 1; i < count; i++) {
        if (fabs(vec_dot(normal, vec_sub(points[i], points[0]))) > thin) {
            return true;
        }
    }
    return false;
}

static void measure(col_hull *hull) {
    col_vec sum = vec_all(0);
    hull->box = bounds_empty();
    for (size_t i = 0; i < hull->count; i++) {
        sum = vec_add(sum, vec_sub(hull->points[i], hull->points[0]));
        hull->box = bounds_with(hull->box, hull->points[i]);
    }
    hull->center = vec_along(hull->points[0], sum, 1 / (double)hull->count);
    hull->size = 0;
    for (size_t i = 0; i < hull->count; i++) {
        hull->size = greater(hull->size, vec_distance(hull->points[i], hull->center));
    }
    hull->solid = points_are_solid(hull->points, hull->count, hull->dimensions);
}

static void fill_blocks(col_hull *hull) {
    for (size_t i = 0; i < hull->block_count * HULL_LANES; i++) {
        col_vec offset = vec_sub(hull->points[i < hull->count ? i : hull->count - 1], hull->center);
        hull_block_set(&hull->blocks[i / HULL_LANES], i % HULL_LANES, offset);
    }
}

static const hull_faces *keep_faces(col_hull *hull) {
    hull_faces *faces = (hull_faces *)&hull->blocks[hull->block_count];
    bool has_room = hull_faces_bytes(hull->count, hull->dimensions) > 0;
    return has_room && hull_find_faces(hull, faces) ? faces : NULL;
}

size_t hull_bytes(size_t point_count, int dimensions) {
    return sizeof(col_hull) + point_count * sizeof(col_vec) +
           hull_block_count(point_count) * sizeof(hull_block) +
           hull_faces_bytes(point_count, dimensions);
}

col_status hull_create(const col_vec *points, size_t count, int dimensions, col_shape *shape) {
    col_hull *hull = malloc(hull_bytes(count, dimensions));
    if (!hull) {
        return COL_NO_MEMORY;
    }
    atomic_init(&hull->holders, 1);
    hull->dimensions = dimensions;
    hull->count = count;
    hull->turns = NULL;
    memcpy(hull->points, points, count * sizeof *points);
    hull->avx2 = cpu_has_avx2();
    hull->block_count = hull_block_count(count);
    hull->blocks = (hull_block *)&hull->points[count];
    measure(hull);
    fill_blocks(hull);
    hull->faces = keep_faces(hull);
    *shape = shape_blank(COL_HULL, dimensions);
    shape->as.hull = hull;
    return COL_OK;
}

col_status col_hull_create(const col_vec *points, size_t count, col_shape *shape) {
    if (count == 0 || !points_are_valid(points, count, 3)) {
        return COL_INVALID;
    }
    col_shape whole;
    col_status status = hull_create(points, count, 3, &whole);
    if (status != COL_OK) {
        return status;
    }
    size_t outer_count = count > FEW_POINTS ? hull_gather_outer_points(whole.as.hull) : count;
    if (outer_count == count) {
        *shape = whole;
        return COL_OK;
    }
    status = hull_create(whole.as.hull->points, outer_count, 3, shape);
    free(whole.as.hull);
    return status;
}
