/*
 * A bounded region is the hull of what is left of each figure's sides inside the other. Lines and
 * halfplanes among themselves have few enough cases to list.
 */
#include "core/planar/straight.h"

#include "core/math/tolerance.h"
#include "core/planar/border_piece.h"
#include "core/planar/region.h"

/* No point of a bounded shape lies this far out, however it is placed. */
#define OUT_OF_REACH (4 * COL_MAX_COORDINATE)

static bool add_clipped_sides(const figure *shape, const figure *limit, col_region *region) {
    for (size_t i = 0; i < figure_side_count(shape); i++) {
        border_piece side = border_piece_of_side(shape, i);
        border_piece_clip(&side, limit);
        if (!side.gone && !(region_add(region, border_piece_point(&side, &side.start)) &&
                            region_add(region, border_piece_point(&side, &side.end)))) {
            return false;
        }
    }
    return true;
}

static bool add_corners_inside(const figure *shape, const figure *limit, col_region *region) {
    for (size_t i = 0; i < shape->count; i++) {
        figure corner = figure_of_corners(&shape->corners[i], 1);
        if (!add_clipped_sides(&corner, limit, region)) {
            return false;
        }
    }
    return true;
}

static bool bounded_region(const figure *first, const figure *second, col_region *region) {
    return add_clipped_sides(first, second, region) &&
           (first->kind != FIGURE_POLYGON || add_corners_inside(second, first, region)) &&
           region_close(region);
}

static bool be_unbounded(col_region *region, col_vec point) {
    region->kind = COL_REGION_UNBOUNDED;
    region->area = INFINITY;
    region->point = point;
    return true;
}

static col_vec point_on_edge(const figure *shape) {
    const border *edge = &shape->edge;
    return edge->shift == 0 ? edge->anchor : border_foot(edge, edge->anchor);
}

static bool be_line(col_region *region, const figure *shape) {
    const border *edge = &shape->edge;
    col_vec first = point_on_edge(shape);
    /* A step as long as the coordinates keeps the direction through rounding. */
    double step = greater(1, vec_magnitude(first));
    col_vec second = shape->kind == FIGURE_LINE
                         ? edge->head
                         : vec_along(first, vec_sub(edge->head, edge->tail), step);
    region->kind = COL_REGION_LINE;
    region->point = first;
    return region_add(region, first) && region_add(region, second);
}

static bool parallel_region(const figure *first, const figure *second, col_region *region) {
    border across = border_across(&first->edge, first->edge.anchor);
    int side = border_side_of_crossing(&second->edge, &first->edge, &across);
    bool alike = border_turn(&across, &second->edge) > 0;
    if (first->kind == FIGURE_HALFPLANE && (alike || side > 0)) {
        return be_unbounded(region, point_on_edge(side >= 0 ? first : second));
    }
    bool holds_first = side == 0 || (side > 0 && second->kind == FIGURE_HALFPLANE);
    return !holds_first || be_line(region, first);
}

/* Edges meant to be parallel seldom are so in doubles, and then cross absurdly far away. */
static bool find_crossing(const border *first, const border *second, col_vec *crossing) {
    if (border_turn(first, second) == 0) {
        return false;
    }
    *crossing = border_crossing(first, second);
    double sine = vec_cross(border_direction(first), border_direction(second)).z;
    return fabs(sine) > PARALLEL || vec_magnitude(*crossing) <= OUT_OF_REACH;
}

static bool endless_region(const figure *first, const figure *second, col_region *region) {
    col_vec crossing;
    if (!find_crossing(&first->edge, &second->edge, &crossing)) {
        return parallel_region(first, second, region);
    }
    if (second->kind == FIGURE_HALFPLANE) {
        return be_unbounded(region, crossing);
    }
    return region_add(region, crossing) && region_close(region);
}

bool straight_region(const figure *a, const figure *b, col_region *region) {
    const figure *first = a->kind <= b->kind ? a : b;
    const figure *second = first == a ? b : a;
    region_clear(region);
    return figure_is_endless(first) ? endless_region(first, second, region)
                                    : bounded_region(first, second, region);
}
