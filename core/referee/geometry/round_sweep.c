/* Seen along one of its edges, a triangle is a half line, and a swept core a parallelogram. */
#include "core/referee/geometry/round_sweep.h"

#include "core/base/cpu.h"

/* A vector seen along an edge: outward from the triangle, and above its plane. */
typedef struct profile {
    double out, above;
} profile;

typedef struct edge_view {
    col_vec corner, along, outward;
    profile start, motion, to_other;
} edge_view;

static double profile_dot(profile a, profile b) {
    return a.out * b.out + a.above * b.above;
}

static profile profile_at(const edge_view *edge, double fraction) {
    return (profile){edge->start.out + fraction * edge->motion.out,
                     edge->start.above + fraction * edge->motion.above};
}

static profile profile_of(const near_end *end, col_vec outward, col_vec offset) {
    return (profile){vec_dot(outward, offset), vec_dot(end->normal, offset)};
}

/*
 * Whether the core stays `radius` beyond an edge while its near end goes on from `offset` by
 * `motion`. It takes no root and no quotient, so `outward` may have any length.
 */
static bool stays_beyond(const near_end *end, col_vec outward, col_vec offset, col_vec motion,
                         double radius) {
    double least = vec_dot(outward, offset) + lesser(vec_dot(outward, motion), 0) +
                   lesser(vec_dot(outward, end->to_other), 0);
    return least * fabs(least) > square(radius) * vec_square(outward);
}

/* Whether a plane through the edge parts the two. */
static bool passes_edge(const edge_view *edge, double radius, double limit) {
    /* Where there is no motion any share will do, and clamp makes one of what is not a number. */
    double abreast =
        -profile_dot(edge->start, edge->motion) / profile_dot(edge->motion, edge->motion);
    profile axis = profile_at(edge, clamp(abreast, 0, limit));
    axis.out = greater(axis.out, 0);
    double apart = profile_dot(axis, edge->start) +
                   lesser(limit * profile_dot(axis, edge->motion), 0) +
                   lesser(profile_dot(axis, edge->to_other), 0);
    return apart > 0 && square(apart) > square(radius) * profile_dot(axis, axis);
}

/* It is the first touch if it lies on the edge, and the rest of the core leans away from it. */
static bool meets_edge(const edge_view *edge, const near_end *end, col_vec motion, double clear,
                       passage *found) {
    double radius = end->radius;
    double speed_squared = profile_dot(edge->motion, edge->motion);
    double abreast = -profile_dot(edge->start, edge->motion) / speed_squared;
    profile nearest = profile_at(edge, abreast);
    double inside = square(radius) - profile_dot(nearest, nearest);
    if (!(inside > WELL_CONDITIONED * square(radius)) ||
        profile_dot(edge->start, edge->start) <= square(radius + clear)) {
        return false;
    }
    double fraction = abreast - sqrt(inside / speed_squared);
    profile away = profile_at(edge, fraction);
    col_vec place = vec_sub(vec_along(end->place, motion, fraction), edge->corner);
    double share = vec_dot(place, edge->along) / vec_square(edge->along);
    col_vec normal =
        vec_along(vec_scale(edge->outward, away.out / radius), end->normal, away.above / radius);
    *found = (passage){fraction, false, {0, normal, vec_along(edge->corner, edge->along, share)}};
    return fraction > 0 && -vec_dot(normal, motion) * (1 - fraction) > clear && away.out >= 0 &&
           share > WELL_CONDITIONED && share < 1 - WELL_CONDITIONED &&
           profile_dot(away, edge->to_other) >= 0;
}

FOR_EACH_CPU __attribute__((flatten)) static outcome sweep_closely(const near_end *end,
                                                                   const obstacle *met,
                                                                   const col_vec *motion,
                                                                   double limit, passage *found) {
    const col_vec *corners = met->shape.corners;
    double clear = CLEAR_BANDS * touching_band(convex_magnitude(&met->shape));
    double fraction = end->gap > 0 ? end->gap / end->closing : 0;
    col_vec touch = vec_along(end->place, *motion, fraction);
    bool is_inside = true;
    for (int i = 0; i < 3; i++) {
        col_vec along = vec_sub(corners[i == 2 ? 0 : i + 1], corners[i]);
        col_vec outward = vec_cross(along, met->face);
        if (vec_dot(outward, vec_sub(touch, corners[i])) <= 0) {
            continue;
        }
        if (stays_beyond(end, outward, vec_sub(touch, corners[i]),
                         vec_scale(*motion, limit - fraction), end->radius + clear)) {
            return MISSES;
        }
        is_inside = false;
        outward = vec_scale(outward, 1 / vec_length(along));
        edge_view edge = {corners[i],
                          along,
                          outward,
                          profile_of(end, outward, vec_sub(end->place, corners[i])),
                          profile_of(end, outward, *motion),
                          profile_of(end, outward, end->to_other)};
        if (passes_edge(&edge, end->radius, limit)) {
            return MISSES;
        }
        if (end->radius > clear && meets_edge(&edge, end, *motion, clear, found)) {
            return found->fraction <= limit ? HITS : MISSES;
        }
    }
    if (!is_inside || end->gap <= clear || end->closing - end->gap <= clear ||
        end->radius <= clear) {
        return DECLINED;
    }
    *found = (passage){fraction, false, {0, end->normal, vec_across(touch, end->normal)}};
    return HITS;
}

outcome round_sweep_closely(const near_end *end, const obstacle *met, const col_vec *motion,
                            double limit, passage *found) {
    return sweep_closely(end, met, motion, limit, found);
}
