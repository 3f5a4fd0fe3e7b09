/* Placing, measuring and shrinking cylinders and cones. */
#include "core/shape/curved.h"

#include "core/base/cpu.h"
#include "core/math/tolerance.h"

void curved_place(convex *placed, const col_shape *shape, const col_pose *pose) {
    basis axes = basis_of(pose->rotation);
    double radius = shape->as.round.radius;
    double half_height = shape->as.round.height / 2;
    placed->size = sqrt(square(radius) + square(half_height));
    if (radius < NEGLIGIBLE_LENGTH) {
        placed->kind = CORE_SEGMENT;
        placed->half_axis = vec_scale(axes.axis[1], half_height);
        return;
    }
    bool has_tip = shape->type == COL_CONE && half_height > NEGLIGIBLE_LENGTH;
    placed->kind = has_tip ? CORE_CONE : CORE_CYLINDER;
    placed->axes = axes;
    placed->rim_radius = radius;
    placed->half_height = half_height;
}

NOT_INLINED col_vec curved_support(const convex *shape, double x, double y, double z) {
    col_vec local = basis_inward(&shape->axes, vec(x, y, z));
    if (tip_is_farthest(shape, local)) {
        return vec_scale(shape->axes.axis[1], shape->half_height);
    }
    double height = copysign(shape->half_height, shape->kind == CORE_CONE ? -1 : local.y);
    col_vec rim = spun_to(vec(shape->rim_radius, height, 0), away_from_axis(local));
    return basis_outward(&shape->axes, rim);
}

bounds curved_bounds(const convex *shape) {
    col_vec first = shape->axes.axis[0];
    col_vec second = shape->axes.axis[2];
    col_vec spread =
        vec(sqrt(square(first.x) + square(second.x)), sqrt(square(first.y) + square(second.y)),
            sqrt(square(first.z) + square(second.z)));
    col_vec rim = vec_scale(spread, shape->rim_radius);
    col_vec top = vec_scale(shape->axes.axis[1], shape->half_height);
    if (shape->kind == CORE_CONE) {
        return bounds_with(bounds_around(vec_negate(top), rim), top);
    }
    return bounds_around(vec_all(0), vec_add(rim, vec_abs(top)));
}

/* A cone stays alike, and closes in on the centre of the largest ball within it. */
static void shrink_cone(convex *cone, double margin) {
    col_vec side = side_normal(cone);
    double ball_radius = cone->rim_radius * side.x / (1 + side.y);
    double lost = lesser(margin / ball_radius, 1 - PARALLEL);
    cone->center =
        vec_along(cone->center, cone->axes.axis[1], lost * (ball_radius - cone->half_height));
    cone->rim_radius *= 1 - lost;
    cone->half_height *= 1 - lost;
}

void curved_shrink(convex *shape, double margin) {
    if (shape->kind == CORE_CONE) {
        shrink_cone(shape, margin);
        return;
    }
    shape->rim_radius = greater(shape->rim_radius - margin, NEGLIGIBLE_LENGTH);
    shape->half_height = greater(shape->half_height - margin, 0);
}
