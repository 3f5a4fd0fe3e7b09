/*
 * Finds where a line leaves the difference, by Snethen's portal refinement: a triangle of support
 * points round the line moves outward, a vertex at a time, until it lies in the surface. A step
 * needs no division and only one choice, where the general search weighs every feature.
 */
#include "core/pair/portal.h"

#include "core/base/cpu.h"
#include "core/pair/closed_forms.h"

/* Ample for hulls of thousands of points; a search that rounding sends in circles is declined. */
enum { MOST_STEPS = 40 };

/* A sweep guesses where it will touch from a ball of this share of the size. */
#define LIKELY_RADIUS 0.75

/* The first corners are looked for at about this slope from the guess. */
#define TILT 0.5

/* Seen along the line, as a share of the squared size. Rounding blurs a point in a smaller one. */
#define NARROWEST_PORTAL 1e-5

typedef enum finding { GOES_ON, PARTED, SURFACE_FOUND, PASSED_START, GAVE_UP } finding;

/* The line runs along `up` through `base`, and support points are held relative to that. */
typedef struct portal {
    convex_pair *pair;
    col_vec base, up;
    double top, bottom; /* the stretch of the line that is asked about, in multiples of `up` */
    double margin;
    support_point corners[3]; /* counter-clockwise from above */
    col_vec normal;
} portal;

static inline bool suits(const convex_pair *pair) {
    return pair->radius == 0 && !pair->a->planar;
}

/* False if the plane through that point parts the difference from the stretch. */
static inline bool reach_out(const portal *search, col_vec direction, support_point *found) {
    *found = pair_support(search->pair, direction);
    found->point = vec_sub(found->point, search->base);
    double rise = vec_dot(direction, search->up);
    double nearest = lesser(rise * search->top, rise * search->bottom);
    return vec_dot(direction, found->point) >=
           nearest - search->margin * vec_length_bound(direction);
}

/* Reaches past the line along `inward`, near `guess` if it can: a small portal ends sooner. */
static inline bool reach_across(const portal *search, col_vec guess, col_vec inward,
                                support_point *found) {
    col_vec tilted = vec_along(vec_scale(guess, vec_length_bound(inward)), inward,
                               TILT * vec_length_bound(guess));
    if (!reach_out(search, tilted, found)) {
        return false;
    }
    return vec_dot(inward, found->point) > 0 || reach_out(search, inward, found);
}

/* Positive if the line passes to the left of the way from one point to the other. */
static inline double turn_about(const portal *search, col_vec from, col_vec to) {
    return vec_dot(search->up, vec_cross(from, to));
}

/* The distance search in two dimensions, as seen along the line. */
static inline finding surround_line(portal *search, col_vec guess) {
    support_point *corners = search->corners;
    if (!reach_out(search, guess, &corners[0])) {
        return PARTED;
    }
    col_vec inward = vec_cross(search->up, vec_cross(search->up, corners[0].point));
    support_point next;
    if (!reach_across(search, guess, inward, &next)) {
        return PARTED;
    }
    /* The first two corners go in the order that has the line on their left. */
    bool comes_second = turn_about(search, corners[0].point, next.point) > 0;
    corners[1] = corners[0];
    corners[comes_second] = next;
    for (int step = 0; step < MOST_STEPS; step++) {
        inward = vec_cross(search->up, vec_sub(corners[1].point, corners[0].point));
        if (!reach_across(search, guess, inward, &next)) {
            return PARTED;
        }
        if (vec_dot(inward, next.point) <= 0) {
            return GAVE_UP;
        }
        /* If the line lies beyond one of the new sides, the corner opposite that side gives way. */
        if (turn_about(search, next.point, corners[0].point) < 0) {
            corners[1] = next;
        } else if (turn_about(search, corners[1].point, next.point) < 0) {
            corners[0] = next;
        } else {
            corners[2] = next;
            return GOES_ON;
        }
    }
    return GAVE_UP;
}

/* The new point takes the place of the corner that leaves the line within the triangle. */
static inline void take_corner(portal *search, const support_point *next) {
    static const uint8_t LEAVING_BY_SIDES[8] = {0, 2, 0, 0, 1, 2, 1, 0};
    col_vec left = vec_cross(search->up, next->point);
    unsigned sides = (unsigned)(vec_dot(left, search->corners[0].point) > 0) |
                     (unsigned)(vec_dot(left, search->corners[1].point) > 0) << 1 |
                     (unsigned)(vec_dot(left, search->corners[2].point) > 0) << 2;
    search->corners[LEAVING_BY_SIDES[sides]] = *next;
}

static inline finding move_outward(portal *search) {
    const support_point *corners = search->corners;
    double tolerance = CERTIFIED * search->pair->size;
    for (int step = 0; step < MOST_STEPS; step++) {
        col_vec normal = vec_cross(vec_sub(corners[1].point, corners[0].point),
                                   vec_sub(corners[2].point, corners[0].point));
        double level = vec_dot(normal, corners[0].point);
        search->normal = normal;
        if (level > search->top * vec_dot(normal, search->up)) {
            return PASSED_START;
        }
        support_point next;
        if (!reach_out(search, normal, &next)) {
            return PARTED;
        }
        if (vec_dot(normal, next.point) - level <= tolerance * vec_length_bound(normal)) {
            return SURFACE_FOUND;
        }
        take_corner(search, &next);
    }
    return GAVE_UP;
}

static inline finding search_along(portal *search, col_vec guess) {
    const convex_pair *pair = search->pair;
    search->margin = CLEAR_BANDS * pair->band + CERTIFIED * vec_length_bound(pair->offset);
    finding found = surround_line(search, guess);
    return found == GOES_ON ? move_outward(search) : found;
}

/* The corners' shares of the point where the line crosses, all times the same factor. */
static inline col_vec weights_of(const portal *search) {
    const support_point *corners = search->corners;
    return vec(turn_about(search, corners[1].point, corners[2].point),
               turn_about(search, corners[2].point, corners[0].point),
               turn_about(search, corners[0].point, corners[1].point));
}

/* The line runs from the centre through the offset, which is sunk if it lies under the portal. */
FOR_EACH_CPU __attribute__((flatten)) static relation collide(convex_pair *pair) {
    portal search;
    search.pair = pair;
    search.base = vec_all(0);
    search.up = pair->offset;
    search.top = search.bottom = 1;
    finding found = search_along(&search, pair->offset);
    if (found != PASSED_START) {
        return found == PARTED ? APART : UNDECIDED;
    }
    /* Each is its distance from a face of the solid under the portal, times twice that face. */
    double under = vec_dot(search.normal, vec_sub(search.corners[0].point, pair->offset));
    double clearance = lesser(under, vec_least(weights_of(&search)));
    double twice_largest_face = square(2 * pair->size);
    return clearance > search.margin * twice_largest_face ? SUNK : UNDECIDED;
}

relation collide_by_portal(convex_pair *pair) {
    return suits(pair) ? collide(pair) : UNDECIDED;
}

/*
 * Whether the motion goes on to overlap, within the solid between the portal and the centre. That
 * solid's sides lean in by no more than its height allows.
 */
static inline bool sinks_in(const portal *search, col_vec normal, double to_edge, double time) {
    const convex_pair *pair = search->pair;
    double height = vec_dot(normal, vec_add(search->corners[0].point, search->base));
    double closing = vec_dot(normal, search->up);
    double step = search->margin / closing;
    double room = to_edge * height / (3 * pair->size);
    return to_edge > 0 && time > step && time + step < 1 &&
           room > search->margin + step * vec_length_bound(search->up);
}

static inline outcome touch_portal(const portal *search, passage *result) {
    const support_point *corners = search->corners;
    double size = search->pair->size;
    double area = vec_length(search->normal);
    double facing = vec_dot(search->normal, search->up);
    col_vec normal = vec_scale(search->normal, 1 / area);
    col_vec shares = vec_scale(weights_of(search), 1 / facing);
    double time = search->top - vec_dot(search->normal, corners[0].point) / facing;
    double to_edge = vec_least(shares) * area / (2 * size);
    bool is_wide = facing > NARROWEST_PORTAL * square(size) * vec_length_bound(search->up);
    if (!is_wide || !sinks_in(search, normal, to_edge, time)) {
        return DECLINED;
    }
    col_vec on_b = vec_along(corners[0].on_b, vec_sub(corners[1].on_b, corners[0].on_b), shares.y);
    on_b = vec_along(on_b, vec_sub(corners[2].on_b, corners[0].on_b), shares.z);
    *result = (passage){time, false, separation_of(search->pair, 0, normal, on_b)};
    return HITS;
}

FOR_EACH_CPU __attribute__((flatten)) static outcome sweep(convex_pair *pair, const col_vec *motion,
                                                           double limit, passage *result) {
    portal search;
    double slowness = 1 / vec_square(*motion);
    double abreast = -vec_dot(pair->offset, *motion) * slowness;
    search.pair = pair;
    search.up = vec_negate(*motion);
    search.base = vec_along(pair->offset, *motion, abreast);
    search.top = abreast;
    search.bottom = abreast - limit;
    double rise_squared = square(LIKELY_RADIUS * pair->size) - vec_square(search.base);
    col_vec guess = vec_along(search.base, search.up, sqrt(greater(rise_squared, 0) * slowness));
    finding found = search_along(&search, guess);
    if (found != SURFACE_FOUND) {
        return found == PARTED ? MISSES : DECLINED;
    }
    return touch_portal(&search, result);
}

outcome sweep_by_portal(convex_pair *pair, col_vec motion, double limit, passage *result) {
    bool moves = vec_square(motion) > square(CLEAR_BANDS * pair->band);
    return suits(pair) && moves ? sweep(pair, &motion, limit, result) : DECLINED;
}
