/*
 * When a moving sphere or capsule first touches a segment, triangle or box, with no search.
 *
 * The moment at which a ball touches a convex core is a convex function of where the ball sits on a
 * line. So the best place on an endless line, clamped, is the best on a segment: that holds for a
 * capsule's axis, and again for an edge. Motions are endless too, until the answer is checked.
 */
#include "core/pair/approach.h"
#include "core/pair/closed_forms.h"
#include "core/pair/triangles.h"

/* A ball that passes this share of the size beyond its radius misses, whatever the rounding. */
#define CLEAR_MISS 1e-6

/* Times a squared length by which a ball misses, it is later than any touch. */
#define NEVER 1e100

/* Time runs from when the centres are abreast, which keeps its digits on a long way. */
typedef struct course {
    col_vec start, motion;
    double abreast;  /* when that is, as a share of the motion */
    double slowness; /* one over the squared speed */
    double radius;
} course;

/* The first touch of one ball of a; if `away` is longer than the radius, its nearest miss. */
typedef struct ball_touch {
    double time;
    col_vec away, on_b;
} ball_touch;

/* False if rounding could spoil the direct forms, or the pair is in 2D. */
static inline bool set_course(const convex_pair *pair, col_vec motion, course *way) {
    double speed_squared = vec_square(motion);
    way->motion = motion;
    way->slowness = 1 / speed_squared;
    way->abreast = -vec_dot(pair->offset, motion) * way->slowness;
    way->start = vec_along(pair->offset, motion, way->abreast);
    way->radius = pair->radius;
    return pair_is_round(pair) && pair->radius > WELL_CONDITIONED * pair->size &&
           speed_squared > square(pair->band) && !pair->a->planar;
}

static inline bool misses_clearly(const convex_pair *pair, double distance_squared) {
    return distance_squared > square(pair->radius + CLEAR_MISS * (pair->size + pair->radius));
}

/* A touch stands if the plane through it parts the cores, and the touching rules have no say. */
static inline outcome check_touch(convex_pair *pair, const course *way, const ball_touch *touch,
                                  double limit, passage *result) {
    double length_squared = vec_square(touch->away);
    if (misses_clearly(pair, length_squared)) {
        return MISSES;
    }
    col_vec position = vec_along(way->start, way->motion, touch->time);
    col_vec clear = vec_sub(position, pair_support(pair, touch->away).point);
    double tolerance = CERTIFIED * (pair->size + pair->radius) * pair->radius;
    double error = greater(fabs(vec_dot(clear, touch->away) - length_squared),
                           fabs(length_squared - square(pair->radius)));
    double time = way->abreast + touch->time;
    double closing = -vec_dot(touch->away, way->motion);
    if (!(error <= tolerance && time > 0 && time * closing > 2 * pair->band * pair->radius)) {
        return DECLINED;
    }
    if (time > limit) {
        return MISSES;
    }
    col_vec normal = vec_scale(touch->away, 1 / sqrt(length_squared));
    *result = (passage){time, false, separation_of(pair, pair->radius, normal, touch->on_b)};
    return cuts_ball(pair, normal, way->motion, time) ? HITS : DECLINED;
}

/* `size` with the signs of `sides`. */
static inline col_vec vec_signed(col_vec size, col_vec sides) {
    return vec(copysign(size.x, sides.x), copysign(size.y, sides.y), copysign(size.z, sides.z));
}

/* ---- A ball --------------------------------------------------------------------------------- */

/* Two edges from one corner, in a lane each. False if the ball runs nearly along either. */
static inline bool touch_edges(const course *way, col_vec corner, double2_vec edge,
                               ball_touch *touch) {
    col_vec from = vec_sub(way->start, corner);
    double speed_squared = vec_square(way->motion);
    double outward = vec_dot(from, way->motion);
    double2_vec motion = double2_vec_both(way->motion);
    double2 edge_squared = double2_vec_dot(edge, edge);
    double2 place = double2_vec_dot(edge, double2_vec_both(from));
    double2 drift = double2_vec_dot(edge, motion);
    /* The time at which it meets the tube round an edge's line solves a t^2 + 2 b t + c = 0. */
    double2 a = edge_squared * speed_squared - drift * drift;
    double2 b = edge_squared * outward - drift * place;
    double2 c = edge_squared * (vec_square(from) - square(way->radius)) - place * place;
    double2 lead = b + double2_root(b * b - a * c);
    double2 share = double2_clamp((place * a - drift * lead) * (1 / (a * edge_squared)), 0, 1);

    double2_vec on_edge = double2_vec_scale(edge, share);
    double2 abreast = (drift * share - outward) * way->slowness;
    double2_vec aside = double2_vec_add(double2_vec_sub(double2_vec_both(from), on_edge),
                                        double2_vec_scale(motion, abreast));
    double2 spare = square(way->radius) - double2_vec_dot(aside, aside);
    double2 early = double2_root(spare * way->slowness);
    double2 order = abreast - early + NEVER * double2_clamp(-spare, 0, INFINITY);
    int first = order[1] < order[0];
    touch->time = abreast[first] - early[first];
    touch->away = vec_along(double2_vec_lane(aside, first), way->motion, -early[first]);
    touch->on_b = vec_add(corner, double2_vec_lane(on_edge, first));
    double2 skew = a - WELL_CONDITIONED * speed_squared * edge_squared;
    return lesser(skew[0], skew[1]) > 0;
}

static inline bool touch_edge(const course *way, col_vec corner, col_vec edge, ball_touch *touch) {
    return touch_edges(way, corner, double2_vec_both(edge), touch);
}

static inline double order_of(const course *way, const ball_touch *touch) {
    double excess = vec_square(touch->away) - square(way->radius) * (1 + CERTIFIED);
    return touch->time + NEVER * greater(excess, 0);
}

/*
 * In the box's own axes. Where the ball enters the box that is grown by its radius, it is on a face
 * or can go on to touch only the edges at the nearest corner.
 */
static inline outcome touch_aligned_box(const course *way, col_vec half, ball_touch *touch) {
    col_vec pace = vec(1 / way->motion.x, 1 / way->motion.y, 1 / way->motion.z);
    col_vec ahead = vec_multiply(way->start, vec_signed(vec_all(1), vec_negate(way->motion)));
    col_vec reach = vec_add(half, vec_all(way->radius));
    col_vec entries = vec_multiply(vec_sub(ahead, reach), vec_abs(pace));
    col_vec exits = vec_multiply(vec_add(ahead, reach), vec_abs(pace));
    double entry = greater(entries.x, greater(entries.y, entries.z));
    if (!(entry <= vec_least(exits))) {
        return entry > vec_least(exits) ? MISSES : DECLINED;
    }
    col_vec position = vec_along(way->start, way->motion, entry);
    col_vec away = beyond_box(position, half);
    double outside = vec_square(away) - square(vec_magnitude(away)); /* of the face, squared */
    if (outside == 0) {
        *touch = (ball_touch){entry, away, vec_sub(position, away)};
        return HITS;
    }
    int not_x = !(entries.x >= entry);
    int face = not_x + (not_x & !(entries.y >= entry));
    col_vec corner = vec_signed(half, position);
    static const double2_vec AXES_OF_FACE[3] = {
        {{0, 0}, {1, 0}, {0, 1}}, {{1, 0}, {0, 0}, {0, 1}}, {{1, 0}, {0, 1}, {0, 0}}};
    const double2_vec *axes = &AXES_OF_FACE[face];
    col_vec back = vec_scale(corner, -2);
    double2_vec edges = {axes->x * back.x, axes->y * back.y, axes->z * back.z};
    if (!touch_edges(way, corner, edges, touch)) {
        return DECLINED;
    }
    if (outside >= square(way->radius)) {
        ball_touch behind;
        col_vec third =
            vec_sub(back, vec_add(double2_vec_lane(edges, 0), double2_vec_lane(edges, 1)));
        if (!touch_edge(way, corner, third, &behind)) {
            return DECLINED;
        }
        *touch = order_of(way, &behind) < order_of(way, touch) ? behind : *touch;
    }
    return HITS;
}

/* When a ball comes down to its radius from a plane through zero, or else far along its way. */
static inline double time_to_plane(const convex_pair *pair, const course *way, col_vec normal) {
    double far = 4 * (pair->size + pair->radius) * sqrt(way->slowness);
    double rise = vec_dot(normal, way->motion);
    double height = vec_dot(normal, way->start) * copysign(1, -rise);
    return clamp((height - way->radius * vec_length(normal)) * (1 / fabs(rise)), -far, far);
}

/* As for a box, it can touch only the sides that it lies outside of when it comes to the plane. */
static inline bool touch_sides(const convex_pair *pair, const course *way, col_vec normal,
                               ball_touch *touch) {
    const col_vec *corners = pair->b->corners;
    col_vec position = vec_along(way->start, way->motion, time_to_plane(pair, way, normal));
    int corner = corner_of_outer_sides(depths_in_triangle(corners, normal, position));
    return touch_edges(way, corners[corner], sides_from(corners, corner), touch);
}

/* ---- A capsule, seen from its end ----------------------------------------------------------- */

/* From there it is a circle that moves along Y. Z is its axis, in half lengths. */
static inline bool view_from_end(const convex_pair *pair, const course *way, basis *view) {
    col_vec axis = pair->a->half_axis;
    col_vec aside = vec_cross(axis, way->motion);
    double aside_squared = vec_square(aside);
    double axis_squared = vec_square(axis);
    view->axis[0] = vec_scale(aside, 1 / sqrt(aside_squared));
    view->axis[1] = vec_scale(vec_cross(aside, axis), 1 / sqrt(aside_squared * axis_squared));
    view->axis[2] = vec_scale(axis, 1 / axis_squared);
    return aside_squared * way->slowness > WELL_CONDITIONED * axis_squared + NEGLIGIBLE_LENGTH;
}

/* The share of an edge, from `start_x`, at which the circle would touch its line. */
static inline double share_of_edge(double radius, double start_x, col_vec edge) {
    double touch_x = -copysign(radius, edge.x) * edge.y / sqrt(square(edge.x) + square(edge.y));
    return (touch_x - start_x) * (1 / edge.x);
}

/* This and the next two give the point of b that the circle meets first, from `center`, b's. */
static inline col_vec front_of_segment(const convex_pair *pair, const basis *view, col_vec center) {
    col_vec edge = basis_inward(view, pair->b->half_axis);
    return vec_along(center, edge, clamp(share_of_edge(pair->radius, center.x, edge), -1, 1));
}

/* The near outline runs from left to right along one edge of each direction, by rising slope. */
static inline col_vec front_of_box(const convex_pair *pair, const basis *view, col_vec center) {
    col_vec edges[3];
    double middles[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        col_vec edge = basis_inward(view, pair->b->axes.axis[i]);
        edges[i] = vec_scale(edge, copysign(vec_coordinate(pair->b->half_extents, i), edge.x));
        middles[i] = center.x;
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        double comes_first = copysign(1, vec_cross(edges[i], edges[next]).z);
        middles[i] -= comes_first * edges[next].x;
        middles[next] += comes_first * edges[i].x;
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        double share = clamp(share_of_edge(pair->radius, middles[i], edges[i]), -1, 1);
        center = vec_along(center, edges[i], share);
    }
    return center;
}

/* How far the front lies along one side: nowhere, unless that side faces the circle. */
static inline col_vec front_along(double radius, double start_x, col_vec side, double facing) {
    double most = clamp(facing * INFINITY, 0, 1);
    return vec_scale(side, clamp(share_of_edge(radius, start_x, side), 0, most));
}

/* The near outline is the one or two sides that face the circle. */
static inline col_vec front_of_triangle(const convex_pair *pair, const basis *view,
                                        col_vec center) {
    col_vec first = basis_inward(view, pair->b->corners[0]);
    col_vec second = basis_inward(view, pair->b->corners[1]);
    col_vec third = vec_negate(vec_add(first, second));
    const col_vec corners[3] = {vec_add(center, first), vec_add(center, second),
                                vec_add(center, third)};
    const col_vec sides[3] = {vec_sub(second, first), vec_sub(third, second),
                              vec_sub(first, third)};
    col_vec facing = vec_scale(vec(sides[0].x, sides[1].x, sides[2].x), vec_cross(first, second).z);
    int start = ((facing.y > 0) > (facing.x > 0)) + 2 * ((facing.z > 0) > (facing.y > 0));
    col_vec front =
        vec_add(corners[start], front_along(pair->radius, corners[0].x, sides[0], facing.x));
    front = vec_add(front, front_along(pair->radius, corners[1].x, sides[1], facing.y));
    return vec_add(front, front_along(pair->radius, corners[2].x, sides[2], facing.z));
}

typedef col_vec (*front_form)(const convex_pair *pair, const basis *view, col_vec center);

typedef enum leader { LEADER_UNKNOWN, NOTHING_LEADS, SHAFT_LEADS, BALL_LEADS } leader;

/* Which part of a touches first. It gives the shaft's touch, or the course of the ball. */
static inline leader find_leader(const convex_pair *pair, const course *way, front_form front_of,
                                 course *ball, ball_touch *touch) {
    *ball = *way;
    if (pair->a->kind == CORE_POINT) {
        return BALL_LEADS;
    }
    basis view;
    if (!view_from_end(pair, way, &view)) {
        return LEADER_UNKNOWN;
    }
    col_vec front = front_of(pair, &view, vec_negate(basis_inward(&view, way->start)));
    if (misses_clearly(pair, square(front.x))) {
        return NOTHING_LEADS;
    }
    double lead = sqrt(greater(square(way->radius) - square(front.x), 0));
    double time = (front.y - lead) * (1 / vec_dot(view.axis[1], way->motion));
    double share = front.z - time * vec_dot(view.axis[2], way->motion);
    ball->start = vec_along(way->start, pair->a->half_axis, clamp(share, -1, 1));
    if (fabs(share) >= 1) {
        return BALL_LEADS;
    }
    col_vec away = vec_along(vec_scale(view.axis[0], -front.x), view.axis[1], -lead);
    *touch = (ball_touch){time, away, vec_sub(vec_along(ball->start, way->motion, time), away)};
    return SHAFT_LEADS;
}

static inline outcome outcome_of(leader first) {
    return first == NOTHING_LEADS ? MISSES : first == LEADER_UNKNOWN ? DECLINED : HITS;
}

/* ---- The three cores. HITS here is a touch that has still to be checked. -------------------- */

static inline outcome touch_segment(const convex_pair *pair, const course *way, ball_touch *touch) {
    course ball;
    leader first = find_leader(pair, way, front_of_segment, &ball, touch);
    if (first != BALL_LEADS) {
        return outcome_of(first);
    }
    col_vec axis = pair->b->half_axis;
    return touch_edge(&ball, vec_negate(axis), vec_scale(axis, 2), touch) ? HITS : DECLINED;
}

/* A capsule that lies flat on a face touches it along a line, and is left to the search. */
static inline bool lies_flat(const convex_pair *pair, col_vec normal) {
    if (pair->a->kind == CORE_POINT) {
        return false;
    }
    col_vec axis = pair->a->half_axis;
    return square(vec_dot(axis, normal)) <= PARALLEL * vec_square(axis) * vec_square(normal);
}

static inline outcome touch_box(const convex_pair *pair, const course *way, ball_touch *touch) {
    const basis *axes = &pair->b->axes;
    if (lies_flat(pair, axes->axis[0]) || lies_flat(pair, axes->axis[1]) ||
        lies_flat(pair, axes->axis[2])) {
        return DECLINED;
    }
    course ball;
    leader first = find_leader(pair, way, front_of_box, &ball, touch);
    if (first != BALL_LEADS) {
        return outcome_of(first);
    }
    ball.start = basis_inward(axes, ball.start);
    ball.motion = basis_inward(axes, ball.motion);
    outcome found = touch_aligned_box(&ball, pair->b->half_extents, touch);
    if (found == HITS) {
        touch->away = basis_outward(axes, touch->away);
        touch->on_b = basis_outward(axes, touch->on_b);
    }
    return found;
}

/* Whether a's lowest ball comes down over the face. */
static inline bool touch_face(const convex_pair *pair, course way, col_vec normal,
                              ball_touch *touch) {
    if (pair->a->kind == CORE_SEGMENT) {
        double lean = vec_dot(normal, way.motion) * vec_dot(normal, pair->a->half_axis);
        way.start = vec_along(way.start, pair->a->half_axis, copysign(1, lean));
    }
    touch->time = time_to_plane(pair, &way, normal);
    col_vec position = vec_along(way.start, way.motion, touch->time);
    if (vec_least(depths_in_triangle(pair->b->corners, normal, position)) < 0) {
        return false;
    }
    touch->away = vec_scale(normal, vec_dot(normal, position) / vec_square(normal));
    touch->on_b = vec_sub(position, touch->away);
    return true;
}

static inline outcome touch_triangle(const convex_pair *pair, const course *way,
                                     ball_touch *touch) {
    col_vec normal;
    if (!find_sure_normal(pair->b->corners, &normal)) {
        return DECLINED;
    }
    if (touch_face(pair, *way, normal, touch)) {
        return HITS;
    }
    if (lies_flat(pair, normal)) {
        return DECLINED;
    }
    course ball;
    leader first = find_leader(pair, way, front_of_triangle, &ball, touch);
    if (first != BALL_LEADS) {
        return outcome_of(first);
    }
    return touch_sides(pair, &ball, normal, touch) ? HITS : DECLINED;
}

/* The least of normal . x over a's core, on all of its way. */
static inline double lowest_along(const convex_pair *pair, col_vec motion, col_vec normal) {
    double reach = pair->a->kind == CORE_POINT ? 0 : fabs(vec_dot(normal, pair->a->half_axis));
    return vec_dot(normal, pair->offset) + lesser(vec_dot(normal, motion), 0) - reach;
}

/*
 * Most of the triangles that a mesh offers are never come level with, or only beyond a side. The
 * gaps to the plane and past a side are at right angles, so their squares add up.
 */
static inline bool stays_off_triangle(const convex_pair *pair, col_vec motion) {
    const col_vec *corners = pair->b->corners;
    col_vec normal;
    if (!find_sure_normal(corners, &normal)) {
        return false;
    }
    col_vec up = vec_scale(normal, copysign(1, vec_dot(normal, pair->offset)));
    double scale = vec_square(normal); /* also each side's own height along `outward` */
    double spare = square(pair->radius + CLEAR_BANDS * pair->band) * scale -
                   square(greater(lowest_along(pair, motion, up), 0));
    if (spare < 0) {
        return true;
    }
    double excess = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        col_vec side = vec_sub(corners[(i + 1) % 3], corners[i]);
        col_vec outward = vec_cross(side, normal);
        double aside = greater(lowest_along(pair, motion, outward) - scale, 0);
        excess = greater(excess, square(aside) - spare * vec_square(side));
    }
    return excess > square(square(NEGLIGIBLE_LENGTH));
}

/* Positive if a plane along the motion and `axis` parts a capsule from a segment or box. */
static inline double room_beside(const convex_pair *pair, col_vec axis, col_vec motion) {
    const convex *b = pair->b;
    col_vec aside = vec_cross(axis, motion);
    double of_b = b->kind == CORE_BOX
                      ? vec_dot(vec_abs(basis_inward(&b->axes, aside)), b->half_extents)
                      : fabs(vec_dot(aside, b->half_axis));
    /* The drift is only rounding, but so is all of `aside` if the axis lies along the motion. */
    double drift = fabs(vec_dot(aside, motion));
    double of_a = fabs(vec_dot(aside, pair->a->half_axis)) + drift;
    double gap = fabs(vec_dot(aside, pair->offset)) - (of_a + of_b);
    double clear = pair->radius + CLEAR_BANDS * pair->band;
    return gap * fabs(gap) - square(clear) * vec_square(aside);
}

/* Finds most misses with no root or division, so the CPU learns early which way the branch goes. */
static inline bool passes_beside(const convex_pair *pair, col_vec motion) {
    double room = room_beside(pair, pair->a->half_axis, motion);
    if (pair->b->kind == CORE_SEGMENT) {
        room = greater(room, room_beside(pair, pair->b->half_axis, motion));
    }
    return room > square(square(NEGLIGIBLE_LENGTH));
}

__attribute__((flatten)) outcome sweep_round(convex_pair *pair, col_vec motion, double limit,
                                             passage *result) {
    core_kind kind = pair->b->kind;
    course way;
    if (kind != CORE_TRIANGLE && pair->a->kind == CORE_SEGMENT && passes_beside(pair, motion)) {
        return MISSES;
    }
    if (!set_course(pair, motion, &way)) {
        return DECLINED;
    }
    pair->effort += 2;
    ball_touch touch = {0};
    outcome found = kind == CORE_SEGMENT    ? touch_segment(pair, &way, &touch)
                    : kind == CORE_TRIANGLE ? touch_triangle(pair, &way, &touch)
                                            : touch_box(pair, &way, &touch);
    return found == HITS ? check_touch(pair, &way, &touch, limit, result) : found;
}

__attribute__((flatten)) outcome sweep_round_culled(convex_pair *pair, col_vec motion, double limit,
                                                    passage *result) {
    if (pair->b->kind == CORE_TRIANGLE && pair_is_round(pair) &&
        stays_off_triangle(pair, vec_scale(motion, limit))) {
        return MISSES;
    }
    return sweep_round(pair, motion, limit, result);
}
