/* Looks for a gap between two 2D cores along the normals of their sides. */
#include "core/pair/sides.h"

#include "core/pair/closed_forms.h"

/* Past this many corners, testing every side against every corner is slower than a search. */
enum { FEW_CORNERS = 16 };

static size_t side_count(const convex *shape) {
    switch (shape->kind) {
    case CORE_SEGMENT:
        return 2;
    case CORE_TRIANGLE:
        return 3;
    case CORE_BOX:
        return 4;
    case CORE_HULL:
        return shape->hull->count;
    default:
        return 0;
    }
}

static col_vec triangle_side_normal(const col_vec *corners, size_t side) {
    col_vec normal = vec_right(vec_sub(corners[(side + 1) % 3], corners[side]));
    double winding = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])).z;
    return winding < 0 ? vec_negate(normal) : normal;
}

/* Outward, of any length; zero for a side of no length. */
static col_vec outward_normal(const convex *shape, size_t side) {
    double sign = side % 2 ? -1 : 1;
    switch (shape->kind) {
    case CORE_SEGMENT:
        return vec_scale(vec_right(shape->half_axis), sign);
    case CORE_TRIANGLE:
        return triangle_side_normal(shape->corners, side);
    case CORE_BOX:
        return vec_scale(shape->axes.axis[side / 2], sign);
    default: {
        const col_hull *hull = shape->hull;
        col_vec edge = vec_sub(hull->points[(side + 1) % hull->count], hull->points[side]);
        return basis_outward(&shape->axes, vec_right(edge));
    }
    }
}

double planar_widest_gap(convex_pair *pair, double enough, col_vec *normal) {
    size_t sides_of_b = side_count(pair->b);
    size_t sides = sides_of_b + side_count(pair->a);
    double widest = -INFINITY;
    for (size_t side = 0; side < sides && widest <= enough; side++) {
        col_vec outward = side < sides_of_b
                              ? outward_normal(pair->b, side)
                              : vec_negate(outward_normal(pair->a, side - sides_of_b));
        if (vec_square(outward) <= square(NEGLIGIBLE_LENGTH)) {
            continue;
        }
        outward = vec_unit(outward);
        double gap = pair_gap(pair, outward);
        if (gap > widest) {
            widest = gap;
            *normal = outward;
        }
        if (sides > FEW_CORNERS && !pair_may_go_on(pair)) {
            break;
        }
    }
    if (widest == -INFINITY) { /* two points */
        *normal = vec_unit_or(pair->offset, vec(0, 1, 0));
        return greater(pair_gap(pair, *normal), 0);
    }
    return widest;
}

bool planar_has_sides(const convex_pair *pair) {
    return pair->a->kind >= CORE_TRIANGLE && !convex_is_endless(pair->b) &&
           side_count(pair->a) + side_count(pair->b) <= FEW_CORNERS;
}

static bool is_aligned_rectangle(const convex *shape) {
    return shape->kind == CORE_BOX && shape->axes.axis[0].y == 0;
}

/* Aligned rectangles meet when their intervals do, on both axes. */
static double interval_gap(const convex_pair *pair) {
    col_vec reach = vec_add(pair->a->half_extents, pair->b->half_extents);
    return greater(fabs(pair->offset.x) - reach.x, fabs(pair->offset.y) - reach.y);
}

relation planar_collide(convex_pair *pair) {
    col_vec normal;
    double enough = pair->radius + CLEAR_BANDS * pair->band;
    double gap = is_aligned_rectangle(pair->a) && is_aligned_rectangle(pair->b)
                     ? interval_gap(pair)
                     : planar_widest_gap(pair, enough, &normal);
    relation found = clear_relation(pair, gap - pair->radius);
    return found == SUNK && clear_relation(pair, gap) != SUNK ? UNDECIDED : found;
}
