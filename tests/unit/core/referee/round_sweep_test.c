/* Whatever the quick sweep of a sphere or capsule against a triangle answers, the full one does. */
#include "core/referee/geometry/round_sweep.h"
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/specimens.h"

/* On a grid, shapes often lie parallel to each other, or just touch. */
static col_vec any_point(bool on_grid, double size) {
    col_vec point = any_vector(3, size);
    return on_grid ? vec(round(2 * point.x) / 2, round(2 * point.y) / 2, round(2 * point.z) / 2)
                   : point;
}

static obstacle any_triangle(bool on_grid) {
    col_vec corners[3] = {0};
    col_vec normal = vec_all(0);
    while (vec_length(normal) < 0.01) {
        for (int i = 0; i < 3; i++) {
            corners[i] = any_point(on_grid, 2);
        }
        normal = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
    }
    obstacle met = {.is_flat = true, .face = vec_unit(normal)};
    convex_triangle_at(&met.shape, vec_all(0), corners[0], corners[1], corners[2]);
    return met;
}

static convex any_round_shape(bool on_grid) {
    convex shape = {0};
    convex_sphere(&shape, any_point(on_grid, 2), on_grid ? 0.5 : random_between(0.05, 0.6), false);
    col_vec half_axis = any_point(on_grid, 0.6);
    if (random_whole(0, 2) > 0 && !vec_is_zero(half_axis)) {
        shape.kind = CORE_SEGMENT;
        shape.half_axis = half_axis;
        shape.size = vec_length(half_axis);
    }
    return shape;
}

static outcome compare_one(bool on_grid) {
    obstacle met = any_triangle(on_grid);
    convex shape = any_round_shape(on_grid);
    col_vec motion = vec_sub(any_point(on_grid, 1.5), shape.center);
    double limit = random_whole(0, 1) ? 1 : random_between(0, 1);
    passage quick;
    outcome answer = round_sweep(&shape, shape.radius, &met, &motion, limit, &quick);
    convex_pair pair = pair_of(&shape, &met.shape);
    passage full;
    bool meets = pair_sweep(&pair, motion, 1, &full) && full.fraction <= limit;
    if (answer != DECLINED) {
        assert_int_equal(answer == HITS, meets);
    }
    if (answer == HITS) {
        assert_false(full.started_overlapping);
        double closing = -vec_dot(quick.touch.normal, motion);
        assert_near(quick.fraction * closing, full.fraction * closing, 1e-7);
        assert_vec_near(quick.touch.normal, full.touch.normal, 1e-3);
    }
    return answer;
}

static void it_agrees_with_the_full_sweep(void **state) {
    (void)state;
    int rounds = property_rounds(40000);
    int hits = 0;
    int misses = 0;
    for (int round = 0; round < rounds; round++) {
        outcome answer = compare_one(round % 2 == 1);
        hits += answer == HITS;
        misses += answer == MISSES;
    }
    assert_true(hits > rounds / 20);
    assert_true(misses > rounds / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_the_full_sweep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
