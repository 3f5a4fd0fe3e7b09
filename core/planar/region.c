/* Gathers a region's points, and names it by what they span. */
#include "core/planar/region.h"

#include "core/base/array.h"
#include "core/math/exact.h"
#include "core/shape/polygon.h"

#include <string.h>

static bool reserve(col_points *points, size_t needed) {
    return array_reserve(&points->items, &points->capacity, needed, sizeof *points->items);
}

void region_clear(col_region *region) {
    *region = (col_region){.points = {region->points.items, 0, region->points.capacity}};
}

bool region_add(col_region *region, col_vec point) {
    col_points *points = &region->points;
    if (!reserve(points, points->count + 1)) {
        return false;
    }
    points->items[points->count++] = vec_add(point, vec_all(0)); /* -0 becomes 0 */
    return true;
}

static void measure(col_region *region) {
    const col_vec *corners = region->points.items;
    size_t count = region->points.count;
    col_vec sum = vec_all(0);
    region->area = 0;
    for (size_t i = 1; i < count; i++) {
        sum = vec_add(sum, vec_sub(corners[i], corners[0]));
        region->area += exact_side(corners[0], corners[i - 1], corners[i]) / 2;
    }
    region->point = vec_along(corners[0], sum, 1 / (double)count);
}

bool region_close(col_region *region) {
    col_points *points = &region->points;
    if (points->count == 0) {
        return true;
    }
    if (!reserve(points, 2 * points->count + 1)) {
        return false;
    }
    col_vec *corners = points->items + points->count;
    points->count = polygon_corners(points->items, points->count, corners);
    memmove(points->items, corners, points->count * sizeof *corners);
    region->kind = points->count == 1   ? COL_REGION_POINT
                   : points->count == 2 ? COL_REGION_SEGMENT
                                        : COL_REGION_POLYGON;
    measure(region);
    return true;
}
