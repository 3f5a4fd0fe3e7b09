/* Placing, shrinking and measuring a mover's shape. */
#include "core/referee/geometry/mover_shape.h"

#include "core/base/cpu.h"

#include "core/shape/curved.h"
#include "core/world/inner_hull.h"

/* A hull's width is tried in this many directions, and the least narrowed down this often. */
enum { WIDTHS_TRIED = 8, WIDTH_REFINEMENTS = 5 };

void mover_shape_init(mover_shape *form, const definition *defined, const col_pose *pose) {
    col_pose turned = {vec_all(0), pose->rotation};
    col_pose room;
    const col_pose *placed = shape_pose_within(&defined->shape, &turned, &room);
    form->whole.half_axis = vec_all(0);
    convex_place(&form->whole, &defined->shape, placed);
    form->inner_margin = defined->inner_margin;
    if (defined->inner_margin > 0) {
        convex_place(&form->inner_hull, &defined->inner_hull, placed);
    }
    form->skinned_margin =
        defined->skinned_hull.type == COL_HULL ? SKIN * defined->inner_radius : 0;
    if (form->skinned_margin > 0) {
        convex_place(&form->skinned_hull, &defined->skinned_hull, placed);
    }
    form->inner_radius = defined->inner_radius;
    double least_skin = 4 * CLEAR_BANDS * touching_band(vec_magnitude(pose->position));
    form->skin = greater(SKIN * form->inner_radius, least_skin);
    if (form->inner_radius < 4 * form->skin) { /* a flat mover needs a body to rest on surfaces */
        form->whole.radius += 4 * form->skin;
        form->inner_radius += 4 * form->skin;
        form->inner_margin = form->skinned_margin = 0;
    }
    form->sink = clamp(defined->mover.tolerance, form->skin, MOST_SHRINKAGE * form->inner_radius);
}

NOT_INLINED void mover_shape_shrink(const mover_shape *form, double margin, convex *shrunk) {
    convex shape = form->whole;
    if (shape.kind == CORE_BOX && shape.radius == 0 && margin > 0) {
        shape.half_extents = vec_max(vec_sub(shape.half_extents, vec_all(margin)), vec_all(0));
    } else if (convex_is_curved(&shape) && shape.radius == 0 && margin > 0) {
        curved_shrink(&shape, margin);
    } else if (form->inner_margin > 0 && margin > 4 * form->skin) {
        shape = form->inner_hull;
        shape.radius = form->inner_margin - margin;
    } else if (form->skinned_margin > 0 && margin > 0) {
        shape = form->skinned_hull;
        shape.radius = form->skinned_margin - margin;
    } else {
        shape.radius -= margin;
    }
    *shrunk = shape;
}

double mover_shape_shrinkage(const mover_shape *form, double margin, col_vec normal) {
    if (form->whole.kind != CORE_BOX && !convex_is_curved(&form->whole) &&
        form->skinned_margin == 0) {
        return margin;
    }
    convex small = mover_shape_at(form, margin, vec_all(0));
    col_vec toward = vec_negate(normal);
    return convex_reach(&form->whole, toward) - convex_reach(&small, toward) +
           vec_dot(vec_sub(form->whole.center, small.center), toward);
}

static double half_width_along(const convex *shape, col_vec direction) {
    return (convex_reach(shape, direction) + convex_reach(shape, vec_negate(direction))) / 2;
}

/* The sides of a box's outline run along its edges. */
static double box_half_width(const convex *box, col_vec up) {
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        col_vec across = vec_cross(box->axes.axis[i], up);
        if (vec_square(across) > WELL_CONDITIONED) {
            least = lesser(least, convex_reach(box, vec_unit(across)));
        }
    }
    return least;
}

static double half_width_at(const convex *shape, col_vec up, double angle) {
    col_vec ahead = vec_perpendicular(up);
    sine_cosine turn = sine_cosine_of(angle);
    return half_width_along(
        shape, vec_along(vec_scale(ahead, turn.cosine), vec_cross(up, ahead), turn.sine));
}

NOT_INLINED static double searched_half_width(const convex *shape, col_vec up) {
    double step = PI / WIDTHS_TRIED;
    double least = INFINITY;
    double best_angle = 0;
    for (int i = 0; i < WIDTHS_TRIED + 2 * WIDTH_REFINEMENTS; i++) {
        bool refines = i >= WIDTHS_TRIED;
        step /= refines && i % 2 == 0 ? 2 : 1;
        double angle = refines ? best_angle + (i % 2 ? step : -step) : i * step;
        double half_width = half_width_at(shape, up, angle);
        best_angle = half_width < least ? angle : best_angle;
        least = lesser(least, half_width);
    }
    return least;
}

double mover_shape_half_width(const mover_shape *form, col_vec up) {
    const convex *whole = &form->whole;
    if (whole->planar) {
        return half_width_along(whole, vec_right(up));
    }
    if (whole->kind == CORE_POINT || whole->kind == CORE_SEGMENT) {
        return whole->radius;
    }
    if (convex_is_curved(whole) && vec_is_zero(vec_cross(whole->axes.axis[1], up))) {
        return whole->rim_radius + whole->radius;
    }
    return whole->kind == CORE_BOX ? box_half_width(whole, up) : searched_half_width(whole, up);
}
