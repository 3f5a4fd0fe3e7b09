/* A point against a cylinder or cone: a question in the plane through the point and the axis. */
#include "core/pair/closed_forms.h"
#include "core/shape/curved.h"

/* In the profile, whose base runs from the axis to the rim. */
static col_vec nearest_on_cone(const convex *cone, col_vec point) {
    col_vec rim = vec(cone->rim_radius, -cone->half_height, 0);
    if (point.y <= rim.y) {
        return vec(lesser(point.x, rim.x), rim.y, 0);
    }
    col_vec slant = vec(-rim.x, 2 * cone->half_height, 0);
    col_vec reach = vec_sub(point, rim);
    if (vec_dot(reach, vec_right(slant)) <= 0) {
        return point;
    }
    return vec_along(rim, slant, clamp(vec_dot(reach, slant) / vec_square(slant), 0, 1));
}

static col_vec nearest_on_cylinder(const convex *cylinder, col_vec point) {
    return vec(lesser(point.x, cylinder->rim_radius),
               clamp(point.y, -cylinder->half_height, cylinder->half_height), 0);
}

static col_vec in_profile(col_vec local) {
    return vec(sqrt(off_axis_square(local)), local.y, 0);
}

bool nearest_point_curved(const convex_pair *pair, nearest_points *found) {
    const convex *shape = pair->b;
    col_vec local = basis_inward(&shape->axes, pair->offset);
    col_vec point = in_profile(local);
    col_vec nearest = shape->kind == CORE_CONE ? nearest_on_cone(shape, point)
                                               : nearest_on_cylinder(shape, point);
    col_vec outward = away_from_axis(local);
    found->away = basis_outward(&shape->axes, spun_to(vec_sub(point, nearest), outward));
    found->on_b = basis_outward(&shape->axes, spun_to(nearest, outward));
    return true;
}

bool way_out_point_curved(const convex_pair *pair, way_out *found) {
    const convex *shape = pair->b;
    col_vec local = basis_inward(&shape->axes, pair->offset);
    col_vec point = in_profile(local);
    col_vec side = side_normal(shape);
    double end = shape->kind == CORE_CONE ? -1 : copysign(1, point.y);
    double to_end = shape->half_height - end * point.y;
    double to_side = vec_dot(side, vec_sub(vec(shape->rim_radius, -shape->half_height, 0), point));
    col_vec normal = to_end < to_side ? vec(0, end, 0) : spun_to(side, away_from_axis(local));
    *found = (way_out){basis_outward(&shape->axes, normal), lesser(to_end, to_side)};
    return true;
}
