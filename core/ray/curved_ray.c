/*
 * Rays against cylinders and cones, in their own frame. As with the other closed forms, whether and
 * where a ray enters is decided on the shape grown by the touching band.
 */
#include "core/ray/convex_ray.h"
#include "core/shape/curved.h"

/* The grown tip lies within this many bands of the true one. */
#define AT_TIP_BANDS 2

/* The part of a line that lies within something. It is empty if `entry` comes after `exit`. */
typedef struct interval {
    double entry, exit;
} interval;

static const interval WHOLE_LINE = {-INFINITY, INFINITY};
static const interval NO_INTERVAL = {INFINITY, -INFINITY};

/* An endless side, whose radius at height y is `radius` - `taper` * y. */
typedef struct curved_side {
    double radius, taper;
} curved_side;

static interval between_ends(const local_ray *line, double half_height) {
    double speed = fabs(line->direction.y);
    if (speed <= PARALLEL) {
        return fabs(line->origin.y) <= half_height ? WHOLE_LINE : NO_INTERVAL;
    }
    double middle = -line->origin.y / line->direction.y;
    return (interval){middle - half_height / speed, middle + half_height / speed};
}

/*
 * Solves a t^2 + 2 b t + c = 0, with a discriminant that keeps its digits at a cone's tip. If the
 * line passes by, `nearest` says where. A cone's mirror image, beyond its tip, counts as inside.
 */
static interval within_side(const local_ray *line, curved_side wall, double *nearest) {
    col_vec place = off_axis(line->origin);
    col_vec heading = off_axis(line->direction);
    double radius = wall.radius - wall.taper * line->origin.y;
    double widening = -wall.taper * line->direction.y;
    double a = vec_square(heading) - square(widening);
    double b = vec_dot(place, heading) - radius * widening;
    double c = vec_square(place) - square(radius);
    double discriminant = vec_square(vec_along(vec_scale(heading, radius), place, -widening)) -
                          vec_square(vec_cross(place, heading));
    *nearest = -b / a;
    if (vec_square(heading) + square(widening) <= square(PARALLEL) || (a == 0 && b == 0)) {
        return c <= 0 ? WHOLE_LINE : NO_INTERVAL;
    }
    if (discriminant < 0 && a >= 0) {
        return NO_INTERVAL;
    }
    double root = sqrt(greater(discriminant, 0));
    double sum = -b - copysign(root, b);
    double far = sum / a;
    double near = root > 0 ? c / sum : far;
    interval inside = signbit(b) ? (interval){near, far} : (interval){far, near};
    if (a < 0) { /* steeper than the side, it crosses only once */
        return widening > 0 ? (interval){inside.entry, INFINITY}
                            : (interval){-INFINITY, inside.exit};
    }
    return inside;
}

static strike strike_side(const local_ray *line, curved_side wall, interval grown) {
    double nearest;
    interval inside = within_side(line, wall, &nearest);
    double distance = inside.entry <= inside.exit ? inside.entry : nearest;
    distance = clamp(distance, grown.entry, grown.exit);
    col_vec point = vec_along(line->origin, line->direction, distance);
    bool is_on_axis = off_axis_square(point) <= square(line->band);
    col_vec outward = away_from_axis(is_on_axis ? vec_negate(line->direction) : point);
    return (strike){distance, vec_unit(spun_to(vec(1, wall.taper, 0), outward)), false};
}

static strike strike_end(const local_ray *line, double half_height, interval grown) {
    double distance = lesser(between_ends(line, half_height).entry, grown.exit);
    return (strike){distance, vec(0, -copysign(1, line->direction.y), 0), false};
}

/* A ray that comes in by a cone's tip may run on in the side itself, and cross that anywhere. */
static double stop_at_tip(const local_ray *line, const convex *cone, interval grown) {
    col_vec entry = vec_along(line->origin, line->direction, grown.entry);
    bool is_at_tip = vec_distance(entry, vec(0, cone->half_height, 0)) <= AT_TIP_BANDS * line->band;
    return is_at_tip ? clamp(0, grown.entry, grown.exit) : grown.exit;
}

outcome ray_curved(const local_ray *ray, const convex *target, strike *result) {
    /* Measures from abreast of the top, which keeps its digits at any range and at a tip. */
    col_vec top = vec_scale(target->axes.axis[1], target->half_height);
    double abreast = vec_dot(vec_sub(top, ray->origin), ray->direction);
    local_ray line = {basis_inward(&target->axes, vec_along(ray->origin, ray->direction, abreast)),
                      basis_inward(&target->axes, ray->direction), ray->band};
    double radius = target->rim_radius;
    double unused;
    curved_side wall = {radius, 0};
    interval ends = between_ends(&line, target->half_height + ray->band);
    interval round = within_side(&line, (curved_side){radius + ray->band, 0}, &unused);
    interval grown = {greater(ends.entry, round.entry), lesser(ends.exit, round.exit)};
    if (target->kind == CORE_CONE && grown.entry <= grown.exit) {
        curved_side slope = {radius / 2, radius / (2 * target->half_height)};
        double growth = ray->band / side_normal(target).x;
        interval under =
            within_side(&line, (curved_side){slope.radius + growth, slope.taper}, &unused);
        wall = under.entry >= round.entry ? slope : wall;
        grown = (interval){greater(grown.entry, under.entry), lesser(grown.exit, under.exit)};
    }
    if (grown.entry > grown.exit || abreast + grown.exit < 0) {
        return MISSES;
    }
    if (!(abreast + grown.entry > 0)) {
        return DECLINED;
    }
    if (target->kind == CORE_CONE) {
        grown.exit = stop_at_tip(&line, target, grown);
    }
    *result = grown.entry == ends.entry ? strike_end(&line, target->half_height, grown)
                                        : strike_side(&line, wall, grown);
    result->distance += abreast;
    result->normal = basis_outward(&target->axes, result->normal);
    return HITS;
}
