/* A sieve lets through whatever the full sweep meets, and stops most of what it clearly misses. */
#include "core/referee/geometry/surroundings.h"
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/specimens.h"

/* It passes near the origin, and may be tiny, vast or a sliver. */
static convex any_triangle(double size) {
    col_vec first = any_vector(3, size);
    col_vec second = any_vector(3, size);
    col_vec third = vec_along(vec_negate(first), second, -1);
    if (random_whole(0, 3) == 0) {
        second = vec_along(vec_negate(first), second, pow(10, random_between(-12, -2)));
        third = vec_scale(first, random_between(-1, 1));
    }
    convex triangle;
    convex_triangle_at(&triangle, any_vector(3, 1), first, second, third);
    return triangle;
}

static convex any_mover(void) {
    col_shape shapes[] = {col_sphere(random_between(0, 0.5)),
                          col_capsule(vec_all(0), any_vector(3, 1), random_between(0, 0.5)),
                          col_box(vec_abs(any_vector(3, 0.5)))};
    convex placed;
    convex_place(&placed, &shapes[random_whole(0, 2)],
                 &(col_pose){any_vector(3, 2), any_rotation(3)});
    return placed;
}

static bool gets_through(const convex *target, const convex *shape, col_vec motion) {
    static surroundings near;
    surroundings_open(&near, NULL);
    near.margin = (float)(CULLING_BANDS * touching_band(convex_magnitude(target)));
    size_t lane = (size_t)random_whole(0, SIEVE_LANES - 1);
    sieve_input input = {0};
    sieve_set_convex(&input, lane, target, near.origin);
    sieve block;
    sieve_make(&block, &input, lane + 1);
    sieve_query query = surroundings_query(&near, &(obstacle_search){motion, 1, .shape = shape});
    return sieve_sift(&block, &query) >> lane & 1;
}

static void whatever_is_only_just_touched_gets_through(void **state) {
    (void)state;
    int rounds = property_rounds(20000);
    int hits = 0;
    for (int round = 0; round < rounds; round++) {
        convex target = any_triangle(round % 2 ? 1 : pow(10, random_between(-25, 8)));
        convex shape = any_mover();
        col_vec motion = vec_scale(vec_sub(any_vector(3, 1), shape.center), pow(10, round % 5));
        convex_pair pair = pair_of(&shape, &target);
        passage found;
        if (pair_sweep(&pair, motion, 1, &found)) {
            hits++;
            assert_true(gets_through(&target, &shape, motion));
            assert_true(gets_through(&target, &shape, vec_scale(motion, found.fraction)));
        }
    }
    assert_true(hits > rounds / 10);
}

/* A hull of many points is shrunk by a radius below zero, which spares its corners. */
static void a_shrunk_corner_gets_through(void **state) {
    (void)state;
    col_shape crate = col_box(vec(0.4, 0.9, 0.4));
    convex shape;
    convex_place(&shape, &crate, &crate.pose);
    shape.radius = -0.1;
    convex wall;
    convex_triangle_at(&wall, vec(1, 0, 1), vec(-5, -5, 5), vec(5, -5, -5), vec(0, 5, 0));
    col_vec motion = vec(1, 0, 1);
    convex_pair pair = pair_of(&shape, &wall);
    passage found;
    assert_true(pair_sweep(&pair, motion, 1, &found));
    assert_true(gets_through(&wall, &shape, vec_scale(motion, found.fraction)));
}

static void most_clear_misses_are_stopped(void **state) {
    (void)state;
    int misses = 0;
    int stopped = 0;
    for (int round = 0; round < 2000; round++) {
        convex target = any_triangle(4);
        convex shape = any_mover();
        col_vec motion = any_vector(3, 0.3);
        convex_pair pair = pair_of(&shape, &target);
        passage found;
        misses += !pair_sweep(&pair, motion, 1, &found);
        stopped += !gets_through(&target, &shape, motion);
    }
    assert_true(misses > 1000);
    assert_true(stopped > 0.8 * misses);
}

static void an_endless_shape_gets_through(void **state) {
    (void)state;
    col_shape floor = col_halfspace(vec_unit(vec(1, 2, 3)), 0);
    convex target;
    convex_place(&target, &floor, &floor.pose);
    convex shape;
    convex_sphere(&shape, vec(0, -1e6, 0), 0.5, false);
    assert_true(gets_through(&target, &shape, vec(1, 0, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_only_just_touched_gets_through),
        cmocka_unit_test(a_shrunk_corner_gets_through),
        cmocka_unit_test(most_clear_misses_are_stopped),
        cmocka_unit_test(an_endless_shape_gets_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
