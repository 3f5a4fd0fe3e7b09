/* Chooses the code for a ray and a convex shape, and holds the rules for where a ray starts. */
#include "core/ray/convex_ray.h"

#include "core/base/cpu.h"
#include "core/pair/approach.h"
#include "core/pair/closed_forms.h"
#include "core/pair/seams.h"
#include "core/ray/triangle_ray.h"

/* A ray that starts on a surface is judged this many bands on, clear of the start's own edge. */
#define LOOK_AHEAD_BANDS 16

static outcome closed_form(const convex_pair *pair, col_vec direction, strike *result) {
    const convex *target = pair->b;
    const col_vec *corners = target->corners;
    local_ray ray = {pair->offset, direction, pair->band};
    switch (target->kind) {
    case CORE_POINT:
        return ray_sphere(&ray, target->radius, result);
    case CORE_SEGMENT:
        return ray_capsule(&ray, target->half_axis, target->radius, result);
    case CORE_TRIANGLE:
        return target->planar ? DECLINED
                              : ray_triangle(&ray, corners[0], corners[1], corners[2], result);
    case CORE_BOX:
        return target->radius > 0 ? ray_lozenge(&ray, target, result)
                                  : ray_box(&ray, target, result);
    case CORE_CYLINDER:
    case CORE_CONE:
        return target->radius == 0 ? ray_curved(&ray, target, result) : DECLINED;
    case CORE_HALFSPACE:
        return ray_halfspace(&ray, target->normal, result);
    default:
        return DECLINED;
    }
}

static bool leaves_at_once(convex_pair *pair, col_vec direction) {
    col_vec start = pair->offset;
    separation ahead;
    pair->offset = vec_along(start, direction, LOOK_AHEAD_BANDS * pair->band);
    pair_separation(pair, INFINITY, &ahead);
    pair->offset = start;
    double leaving = vec_dot(ahead.normal, direction);
    if (!convex_is_solid(pair->b)) {
        return fabs(leaving) > PARALLEL; /* it leaves a flat shape by either side */
    }
    return ahead.distance >= -pair->band && leaving > PARALLEL;
}

static bool strike_at_start(convex_pair *pair, col_vec direction, strike *result) {
    separation start;
    pair_separation(pair, INFINITY, &start);
    bool inside = start.distance < -pair->band;
    *result = (strike){0, inside ? vec_negate(direction) : start.normal, inside};
    return inside || !leaves_at_once(pair, direction);
}

/* The normal of a 3D triangle or a 2D segment. Zero for any other shape, or if it has none. */
static col_vec face_normal(const convex *target) {
    const col_vec *corners = target->corners;
    if (target->planar) {
        bool is_segment = target->kind == CORE_SEGMENT && target->radius == 0;
        return is_segment ? vec_unit_or(vec_right(target->half_axis), vec_all(0)) : vec_all(0);
    }
    if (target->kind != CORE_TRIANGLE || !points_are_solid(corners, 3, 2)) {
        return vec_all(0);
    }
    return vec_unit(triangle_normal(corners[0], corners[1], corners[2]));
}

/* At the rim of a face, the normal is still the face's, unless the ray runs along it. */
NOT_INLINED static void face_the_ray(const convex *target, col_vec direction, strike *result) {
    col_vec normal = face_normal(target);
    double along = vec_dot(normal, direction);
    if (fabs(along) > PARALLEL) {
        result->normal = along > 0 ? vec_negate(normal) : normal;
    }
}

/* Spares the search for simple shapes, whose closed forms seldom decline a ray from outside. */
static bool starts_deep_inside(convex_pair *pair) {
    core_kind kind = pair->b->kind;
    way_out exit;
    if (kind == CORE_BOX && !pair_has_seams(pair) && way_out_point_box(pair, &exit) &&
        exit.depth > CLEAR_BANDS * pair->band) {
        return true;
    }
    bool is_simple = kind == CORE_POINT || kind == CORE_SEGMENT || kind == CORE_BOX;
    return is_simple && !pair_has_seams(pair) && pair_collide(pair) == SUNK;
}

NOT_INLINED static bool strike_by_search(convex_pair *pair, col_vec direction, strike *result) {
    if (starts_deep_inside(pair)) {
        *result = (strike){0, vec_negate(direction), true};
        return true;
    }
    approach state;
    arrival reached = convex_is_endless(pair->b)
                          ? STARTS_THERE
                          : approach_until_touch(pair, direction, true, INFINITY, &state);
    if (reached == STARTS_THERE) {
        return strike_at_start(pair, direction, result);
    }
    if (reached == NEVER_ARRIVES) {
        return false;
    }
    *result = (strike){state.time, state.normal, false};
    face_the_ray(pair->b, direction, result);
    return true;
}

static bool strike_alone(convex_pair *pair, col_vec direction, strike *result) {
    outcome found = closed_form(pair, direction, result);
    if (found == HITS && pair->b->planar) {
        face_the_ray(pair->b, direction, result);
    }
    return found == DECLINED ? strike_by_search(pair, direction, result) : found == HITS;
}

/* False if the ray only leaves the outline there, having started on it just short of the seam. */
NOT_INLINED static bool correct_seam_normal(const convex_pair *pair, col_vec direction,
                                            strike *result) {
    col_vec point = vec_along(pair->offset, direction, result->distance);
    result->normal =
        normal_without_seams(pair, point, direction, &(separation){0, result->normal, point});
    return vec_dot(result->normal, direction) <= PARALLEL;
}

bool convex_raycast(convex_pair *pair, col_vec direction, strike *result) {
    bool hit = strike_alone(pair, direction, result);
    if (hit && pair_has_seams(pair) && !result->inside && convex_is_solid(pair->b)) {
        return correct_seam_normal(pair, direction, result);
    }
    return hit;
}
