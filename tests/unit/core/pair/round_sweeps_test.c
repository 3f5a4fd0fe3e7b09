/* The direct sweep of a sphere or capsule agrees with the general path, and seldom declines. */
#include "core/pair/closed_forms.h"
#include "tests/unit/core/pair/trials.h"

static const col_shape_type TARGETS[] = {COL_CAPSULE, COL_TRIANGLE, COL_BOX};

/* `a` passes through the place where it stands at `share` of its motion. True if answered. */
static bool compare(trial shapes, col_vec motion, double share, double limit) {
    col_shape *a = &shapes.a.shape;
    const col_shape *b = &shapes.b.shape;
    a->pose.position = vec_along(a->pose.position, motion, -share);
    convex placed[2];
    convex_pair pair = placed_pair(&shapes, placed);
    passage found;
    passage expected;
    outcome answer = random_whole(0, 1) ? sweep_round(&pair, motion, limit, &found)
                                        : sweep_round_culled(&pair, motion, limit, &found);
    bool hits = general_sweep(&pair, motion, 1, &expected);
    if (answer != HITS) {
        require(&shapes, answer == DECLINED || !hits || expected.fraction > limit, "miss", limit);
        return answer == MISSES;
    }
    require(&shapes, hits && !expected.started_overlapping, "hit", found.fraction);
    double tolerance = 1e-12 * (pair.size + pair.radius) +
                       1e-14 * (vec_length(motion) + vec_magnitude(placed[1].center));
    double closing = -vec_dot(found.touch.normal, motion);
    require_near(&shapes, found.fraction * closing, expected.fraction * closing,
                 tolerance + pair.band, "time");
    col_vec position = vec_along(pair.offset, motion, found.fraction);
    col_vec clear = vec_sub(position, pair_support(&pair, found.touch.normal).point);
    require_near(&shapes, vec_dot(clear, found.touch.normal), pair.radius, tolerance, "normal");
    col_shape dot = col_point(vec_add(placed[1].center, found.touch.on_b));
    require_near(&shapes, contact_of(&dot, b).distance, 0, 4 * tolerance, "on b");
    require_near(&shapes, distance_after(a, &dot, motion, found.fraction), 0, 4 * tolerance,
                 "on a");
    return true;
}

static trial any_trial(setting kind) {
    trial shapes = {.dimensions = 3, .kind = kind};
    shapes.a = specimen_of(random_whole(0, 2) ? COL_CAPSULE : COL_SPHERE, kind, 3);
    shapes.b = specimen_of(TARGETS[random_whole(0, 2)], kind, 3);
    shapes.size = specimens_size(&shapes.a, &shapes.b);
    return shapes;
}

static void test_hard_cases_are_right_or_declined(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(8000); round++) {
        trial shapes = any_trial((setting)(round % SETTING_COUNT));
        col_vec motion = vec_scale(vector_in(shapes.kind, 3, 2), shapes.size);
        compare(shapes, motion, random_whole(-1, 3) / 2.0, 1);
        compare(shapes, vec_scale(motion, 1000), 0.5, random_between(0, 1));
        /* Brought to within a hair of touching, they meet, part or graze. */
        col_contact_result gap = contact_of(&shapes.a.shape, &shapes.b.shape);
        double hair = random_whole(-1, 1) * pow(10, random_between(-12, -3));
        col_vec *position = &shapes.a.shape.pose.position;
        *position = vec_along(*position, gap.normal, hair - gap.distance);
        compare(shapes, motion, random_whole(0, 2) / 2.0, 1);
        compare(shapes, vec_cross(motion, gap.normal), 0.5, 1);
    }
}

/* The plane along the motion and the axis then has a normal of nothing but rounding. */
static void test_a_capsule_that_moves_along_an_axis(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(2000); round++) {
        trial shapes = {.dimensions = 3, .kind = GENERIC};
        shapes.a = specimen_of(COL_CAPSULE, GENERIC, 3);
        shapes.b = specimen_of(round % 4 ? COL_CAPSULE : COL_BOX, GENERIC, 3);
        convex placed[2];
        placed_pair(&shapes, placed);
        compare(shapes, vec_scale(placed[round % 2].half_axis, random_between(1, 100)), 0.5, 1);
    }
}

static col_shape any_target(int round) {
    col_vec corners[3] = {any_vector(3, 1), any_vector(3, 1), any_vector(3, 1)};
    return round % 3 == 0   ? col_capsule(corners[0], corners[1], random_between(0, 0.5))
           : round % 3 == 1 ? col_triangle(corners[0], corners[1], corners[2])
                            : col_box(vec_abs(corners[0]));
}

static void test_ordinary_sweeps_are_answered(void **state) {
    (void)state;
    int rounds = property_rounds(12000);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        double radius = random_between(0.05, 1);
        trial shapes = {.dimensions = 3};
        shapes.a.shape = round % 4 ? col_capsule(any_vector(3, 1), any_vector(3, 1), radius)
                                   : col_sphere(radius);
        shapes.b.shape = any_target(round);
        shapes.a.shape.pose = any_pose(3, 1);
        shapes.b.shape.pose = any_pose(3, 1);
        answers += compare(shapes, vec_scale(any_direction(3), 12), 0.75, 1);
    }
    assert_true(answers > rounds * 0.98);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hard_cases_are_right_or_declined),
        cmocka_unit_test(test_a_capsule_that_moves_along_an_axis),
        cmocka_unit_test(test_ordinary_sweeps_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
