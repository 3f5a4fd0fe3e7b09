/*
 * Searches by support points close in on a curve a bit at a time, and can tell its direction to
 * only half of the digits. But the gap is a smooth function of the direction, except on *ridges*:
 * circles of directions along which a whole edge, or a line of a curved side, is farthest. So the
 * widest gap lies along an axis, where two ridges cross, or where Newton's method leads, on a ridge
 * or off them all. Each such direction is measured on the true shapes, so a wrong one only loses.
 */
#include "core/pair/polish.h"

#include "core/pair/general.h"
#include "core/shape/curved.h"

enum {
    /* A flat core is probed this often, which finds as many corners and the edges between them. */
    PROBES = 4,
    MOST_RIDGES = 1 + PROBES * (PROBES - 1) / 2,
    MOST_STEPS = 24,
    MOST_ROUNDS = 8
};

/* Wider than the error of a search that has converged. */
#define PROBE_ANGLE 1e-5

/* Wider than the error of one that has not. */
#define NEAR_RIDGE 0.1

/* This far from the axis and the side's normals, a direction picks out its point surely. */
#define CLEAR_ANGLE 1e-3

/* Within this share of the size, many normals may serve, and each would pick another point. */
#define ALL_BUT_TOUCHING 1e-5

/* Newton's steps are no longer than the first of these angles, and end below the second. */
#define LONGEST_STEP 0.5
#define LAST_STEP 1e-13

/* The unit directions whose part along the unit `axis` is `level`. */
typedef struct ridge {
    col_vec axis;
    double level;
} ridge;

typedef struct ridges {
    ridge items[MOST_RIDGES];
    int count;
} ridges;

static core_gap gap_along(convex_pair *pair, col_vec normal) {
    return (core_gap){normal, pair_gap(pair, normal)};
}

static void try_direction(convex_pair *pair, col_vec direction, core_gap *best) {
    core_gap found = gap_along(pair, vec_unit(direction));
    if (found.width > best->width) {
        *best = found;
    }
}

/* Near its top the gap is too flat to choose by, and what Newton's method finds there is surer. */
static void try_maximum(convex_pair *pair, col_vec normal, core_gap *best) {
    core_gap found = gap_along(pair, normal);
    if (found.width >= best->width - gap_tolerance(pair, found.width) / 4) {
        *best = found;
    }
}

static void add_edges(const convex *shape, col_vec outward, ridges *list) {
    col_vec across = vec_perpendicular(outward);
    col_vec corners[PROBES];
    int count = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        col_vec corner = convex_support(shape, vec_along(outward, across, PROBE_ANGLE));
        across = vec_cross(outward, across);
        bool is_new = true;
        for (int i = 0; i < count; i++) {
            is_new = is_new && vec_distance(corner, corners[i]) > NEGLIGIBLE_LENGTH;
        }
        for (int i = 0; i < count && is_new; i++) {
            list->items[list->count++] = (ridge){vec_unit(vec_sub(corner, corners[i])), 0};
        }
        corners[count] = corner;
        count += is_new;
    }
}

/* `facing` is 1 for b, from which the normal points outward, and -1 for a. */
static void add_ridges(const convex *shape, double facing, col_vec normal, ridges *list) {
    if (convex_is_curved(shape)) {
        list->items[list->count++] = (ridge){shape->axes.axis[1], facing * side_normal(shape).y};
    } else {
        add_edges(shape, vec_scale(normal, facing), list);
    }
}

/* What is left of `vector` across a unit axis, taken twice since little may be left. */
static col_vec well_across(col_vec vector, col_vec axis) {
    return vec_across(vec_across(vector, axis), axis);
}

static void try_crossings(convex_pair *pair, const ridge *first, const ridge *second,
                          core_gap *best) {
    col_vec toward = well_across(second->axis, first->axis);
    double sine = vec_length(toward);
    double aside = (second->level - first->level * vec_dot(first->axis, second->axis)) / sine;
    double rest = 1 - square(first->level) - square(aside);
    if (!(sine > DBL_EPSILON && rest >= 0)) {
        return;
    }
    toward = vec_scale(toward, 1 / sine);
    col_vec middle = vec_along(vec_scale(first->axis, first->level), toward, aside);
    col_vec across = vec_cross(first->axis, toward);
    try_direction(pair, vec_along(middle, across, sqrt(rest)), best);
    try_direction(pair, vec_along(middle, across, -sqrt(rest)), best);
}

/* As `outward` changes by a small d, the support point runs along its rim by bend * (bend . d). */
static col_vec bend_of(const convex *shape, col_vec outward) {
    if (!convex_is_curved(shape)) {
        return vec_all(0);
    }
    col_vec local = basis_inward(&shape->axes, outward);
    double sine = sqrt(off_axis_square(local));
    if (tip_is_farthest(shape, local) || sine < DBL_EPSILON) {
        return vec_all(0);
    }
    double scale = sqrt(shape->rim_radius / sine) / sine;
    return basis_outward(&shape->axes, vec(local.z * scale, 0, -local.x * scale));
}

/* The gap's first and second derivatives at one direction. */
typedef struct slopes {
    col_vec away;
    col_vec bend_a, bend_b;
} slopes;

static slopes slopes_at(convex_pair *pair, col_vec normal) {
    return (slopes){vec_sub(pair->offset, pair_support(pair, normal).point),
                    bend_of(pair->a, vec_negate(normal)), bend_of(pair->b, normal)};
}

static double stiffness(const slopes *here, col_vec first, col_vec second) {
    return vec_dot(here->bend_a, first) * vec_dot(here->bend_a, second) +
           vec_dot(here->bend_b, first) * vec_dot(here->bend_b, second);
}

/* A place on a ridge, by the tangent of its angle from where a climb began. */
typedef struct ridge_point {
    double place;
    col_vec normal;
    double width, rise, falloff; /* the gap there, and its derivatives */
} ridge_point;

static ridge_point ridge_point_at(convex_pair *pair, const ridge *path, col_vec first_spoke,
                                  double place) {
    double rate = 1 / (1 + square(place));
    col_vec spoke =
        vec_scale(vec_along(first_spoke, vec_cross(path->axis, first_spoke), place), sqrt(rate));
    col_vec normal = vec_along(spoke, path->axis, path->level);
    col_vec ahead = vec_cross(path->axis, spoke);
    slopes here = slopes_at(pair, normal);
    double falloff = vec_dot(spoke, here.away) + stiffness(&here, ahead, ahead);
    return (ridge_point){place, normal, vec_dot(normal, here.away),
                         rate * vec_dot(ahead, here.away), square(rate) * falloff};
}

/* Newton's step, if it stays between the two; else to where their tangents meet, as at a crease. */
static double next_place(const ridge_point *here, const ridge_point *low, const ridge_point *high) {
    double newton = here->place + here->rise / here->falloff;
    if (here->falloff > 0 && newton >= low->place && newton <= high->place) {
        return newton;
    }
    double span = high->place - low->place;
    double meeting = (high->width - low->width - high->rise * span) / (low->rise - high->rise);
    return low->place + (meeting >= 0 && meeting <= span ? meeting : span / 2);
}

static void climb_ridge(convex_pair *pair, const ridge *path, col_vec start, core_gap *best) {
    col_vec spoke = vec_unit_or(well_across(start, path->axis), vec_perpendicular(path->axis));
    spoke = vec_scale(spoke, sqrt(greater(1 - square(path->level), 0)));
    ridge_point low = {.place = -LONGEST_STEP, .width = NAN};
    ridge_point high = {.place = LONGEST_STEP, .width = NAN};
    ridge_point here = ridge_point_at(pair, path, spoke, 0);
    for (int step = 0; step < MOST_STEPS && fabs(here.rise) > pair_tolerance(pair) / 8; step++) {
        *(here.rise > 0 ? &low : &high) = here;
        double before = here.place;
        here = ridge_point_at(pair, path, spoke, next_place(&here, &low, &high));
        if (fabs(here.place - before) < LAST_STEP) {
            break;
        }
    }
    try_maximum(pair, vec_unit(here.normal), best);
}

static void climb_freely(convex_pair *pair, col_vec normal, core_gap *best) {
    for (int step = 0; step < MOST_STEPS; step++) {
        slopes here = slopes_at(pair, normal);
        col_vec x = vec_perpendicular(normal);
        col_vec y = vec_cross(normal, x);
        double width = vec_dot(normal, here.away);
        double xx = width + stiffness(&here, x, x);
        double yy = width + stiffness(&here, y, y);
        double xy = stiffness(&here, x, y);
        double determinant = xx * yy - square(xy);
        double along_x = (yy * vec_dot(x, here.away) - xy * vec_dot(y, here.away)) / determinant;
        double along_y = (xx * vec_dot(y, here.away) - xy * vec_dot(x, here.away)) / determinant;
        double turn = fabs(along_x) + fabs(along_y);
        if (!(xx > 0 && determinant > 0 && turn < LONGEST_STEP)) {
            return;
        }
        normal = vec_unit(vec_along(vec_along(normal, x, along_x), y, along_y));
        if (turn < LAST_STEP) {
            break;
        }
    }
    try_maximum(pair, normal, best);
}

static void try_axis(convex_pair *pair, const convex *shape, core_gap *best) {
    if (convex_is_curved(shape)) {
        try_direction(pair, shape->axes.axis[1], best);
        try_direction(pair, vec_negate(shape->axes.axis[1]), best);
    }
}

static core_gap widest_near(convex_pair *pair, col_vec start) {
    ridges near = {.count = 0};
    add_ridges(pair->a, -1, start, &near);
    add_ridges(pair->b, 1, start, &near);
    core_gap best = {start, -INFINITY};
    try_axis(pair, pair->a, &best);
    try_axis(pair, pair->b, &best);
    for (int i = 0; i < near.count; i++) {
        for (int j = 0; j < i; j++) {
            try_crossings(pair, &near.items[i], &near.items[j], &best);
        }
    }
    for (int i = 0; i < near.count; i++) {
        if (fabs(vec_dot(start, near.items[i].axis) - near.items[i].level) < NEAR_RIDGE) {
            climb_ridge(pair, &near.items[i], start, &best);
        }
    }
    climb_freely(pair, start, &best);
    return best;
}

core_gap polish_gap(convex_pair *pair, col_vec start) {
    core_gap best = gap_along(pair, start);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        core_gap found = widest_near(pair, best.normal);
        double gain = found.width - best.width;
        if (gain >= -gap_tolerance(pair, found.width)) {
            best = found;
        }
        if (gain <= PARALLEL * pair->size) {
            break;
        }
    }
    return best;
}

static bool has_one_farthest(const convex *shape, col_vec outward) {
    if (!convex_is_curved(shape)) {
        ridges near = {.count = 0};
        add_edges(shape, outward, &near);
        return near.count == 0;
    }
    col_vec local = basis_inward(&shape->axes, outward);
    return off_axis_square(local) > square(CLEAR_ANGLE) &&
           fabs(local.y - side_normal(shape).y) > CLEAR_ANGLE;
}

void separation_by_gap(convex_pair *pair, core_gap gap, separation *result) {
    col_vec backward = vec_negate(gap.normal);
    bool is_sure = fabs(gap.width) > ALL_BUT_TOUCHING * pair->size;
    if (is_sure && has_one_farthest(pair->b, gap.normal)) {
        *result = separation_of(pair, gap.width, gap.normal, convex_support(pair->b, gap.normal));
    } else if (is_sure && has_one_farthest(pair->a, backward)) {
        col_vec on_a = vec_add(pair->offset, convex_support(pair->a, backward));
        *result = separation_of(pair, gap.width, gap.normal, vec_along(on_a, backward, gap.width));
    } else {
        separation_by_exit(pair, gap.normal, -gap.width, result);
    }
}
