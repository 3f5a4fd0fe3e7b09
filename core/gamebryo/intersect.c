/* col_intersect: finds the first moment of contact, and applies the rules to the shapes then. */
#include "core/gamebryo/moment.h"
#include "core/gamebryo/rules.h"
#include "core/pair/queries.h"

/* Longer times and distances than these change no answer, and could overflow. */
#define LONGEST_TIME 1e100
#define LONGEST_TRAVEL 1e24

col_approach col_approach_default(void) {
    return (col_approach){.max_backtrack = 1};
}

static col_status check(const col_shape *a, const col_shape *b, const col_approach *approach) {
    if (a->dimensions == 2 || b->dimensions == 2) {
        return a->dimensions == b->dimensions ? COL_UNSUPPORTED : COL_MIXED_DIMENSIONS;
    }
    bool is_valid = vec_is_valid(approach->velocity_a, 3) &&
                    vec_is_valid(approach->velocity_b, 3) && approach->dt >= 0 &&
                    approach->max_backtrack >= 0;
    return is_valid ? COL_OK : COL_INVALID;
}

static double distance_in(double time, double speed) {
    return lesser(lesser(time, LONGEST_TIME) * speed, LONGEST_TRAVEL);
}

static double bulk(const convex *shape) {
    return convex_is_endless(shape) ? INFINITY : shape->size + shape->radius;
}

/* Coordinates are counted from the centre of the smaller shape, which then has all its digits. */
static scene set_scene(const moment *then, const col_approach *approach, double time) {
    convex_pair pair = pair_of(&then->a, &then->b);
    const separation *touch = &then->touch;
    bool from_a = bulk(&then->a) < bulk(&then->b);
    scene meeting = {
        .a = {then->a, vec_length(approach->velocity_a), .normal = vec_negate(touch->normal)},
        .b = {then->b, vec_length(approach->velocity_b), .normal = touch->normal},
        .origin = from_a ? vec_along(then->a.center, approach->velocity_a, time)
                         : vec_along(then->b.center, approach->velocity_b, time),
        .moving = !vec_equal(approach->velocity_a, approach->velocity_b),
        .band = pair.band,
        .noise = pair_tolerance(&pair) + PLACEMENT_ROUNDING * vec_magnitude(then->a.center),
    };
    meeting.a.shape.center = from_a ? vec_all(0) : then->offset;
    meeting.b.shape.center = from_a ? vec_negate(then->offset) : vec_all(0);
    if (touch->distance > -INFINITY) {
        meeting.b.contact = vec_add(meeting.b.shape.center, touch->on_b);
        meeting.a.contact = vec_along(meeting.b.contact, touch->normal, touch->distance);
    }
    return meeting;
}

static col_vec without_minus_zero(col_vec vector) {
    return vec_add(vector, vec_all(0));
}

static void report(const moment *then, const col_approach *approach, double speed,
                   col_intersection *result) {
    double time = then->travel == 0 ? 0 : then->travel / speed;
    result->hit = true;
    result->time = clamp(time, -approach->max_backtrack, approach->dt) + 0.0;
    result->piece = then->piece;
    scene meeting = set_scene(then, approach, result->time);
    result->point = without_minus_zero(vec_add(meeting.origin, apply_rules(&meeting)));
    result->normal_a = without_minus_zero(meeting.a.normal);
    result->normal_b = without_minus_zero(meeting.b.normal);
}

col_status col_intersect(const col_shape *a, const col_shape *b, const col_approach *approach,
                         col_work *work, col_intersection *result) {
    const col_approach at_rest = col_approach_default();
    approach = approach ? approach : &at_rest;
    col_status status = check(a, b, approach);
    if (status != COL_OK) {
        return status;
    }
    col_vec velocity = vec_sub(approach->velocity_a, approach->velocity_b);
    course way = {.direction = velocity};
    double speed =
        col_vec_normalize(&way.direction) == COL_OK ? vec_dot(velocity, way.direction) : 0;
    way.ahead = distance_in(approach->dt, speed);
    way.behind = distance_in(approach->max_backtrack, speed);
    operand placed[2];
    operand_place(&placed[0], a, &a->pose);
    operand_place(&placed[1], b, &b->pose);
    moment first;
    status = find_first_moment(&placed[0], &placed[1], &way, work, &first);
    *result = (col_intersection){.piece.triangle = -1};
    if (status == COL_OK && first.found) {
        report(&first, approach, speed, result);
    }
    return status;
}
