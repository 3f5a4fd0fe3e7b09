/* The forms for two capsules and two boxes agree with the general path, and seldom decline. */
#include "core/pair/general.h"
#include "core/pair/unplaced.h"
#include "tests/unit/core/specimens.h"

static col_shape any_upright(double size, col_vec position, col_quat rotation) {
    double half_length = size * random_between(-1, 1);
    col_shape capsule =
        col_capsule(vec(0, -half_length, 0), vec(0, half_length, 0), size * random_between(0, 0.5));
    capsule.pose = (col_pose){position, rotation};
    return capsule;
}

/* The same capsule, given by ends that are off centre, with or without a rotation. */
static col_shape by_ends(const col_shape *upright, bool is_turned) {
    col_pose pose = {upright->pose.position, is_turned ? any_rotation(3) : quat_identity()};
    pose.position = vec_add(pose.position, any_vector(3, upright->radius));
    col_vec ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = pose_inward(&pose, pose_outward(&upright->pose, upright->as.points[i]));
    }
    col_shape capsule = col_capsule(ends[0], ends[1], upright->radius);
    capsule.pose = pose;
    return capsule;
}

static col_quat alike_or_not(col_quat rotation, int round) {
    if (round % 4 > 1) {
        return any_rotation(3);
    }
    col_vec nudge = any_vector(3, round % 4 * pow(10, random_between(-9, 0)));
    col_quat near = {rotation.x + nudge.x, rotation.y + nudge.y, rotation.z + nudge.z, rotation.w};
    assert_int_equal(col_quat_normalize(&near), COL_OK);
    return near;
}

/* Returns the true distance, and counts the answers given. */
static double compare(const col_shape *a, const col_shape *b, double tolerance, int *answers) {
    convex placed[2];
    convex_place(&placed[0], a, &a->pose);
    convex_place(&placed[1], b, &b->pose);
    convex_pair pair = pair_of(&placed[0], &placed[1]);
    separation gap;
    assert_true(general_contact(&pair, INFINITY, &gap));
    col_collision collision;
    if (collide_upright(a, b, &collision) || collide_capsules(a, b, &collision)) {
        assert_int_equal(relation_at(&pair, gap.distance), collision.overlap ? SUNK : APART);
        ++*answers;
    }
    col_contact_result found;
    if (contact_upright(a, b, &found) || contact_capsules(a, b, &found)) {
        assert_int_equal(relation_at(&pair, gap.distance), found.overlap ? SUNK : APART);
        assert_near(found.distance, gap.distance, tolerance);
        assert_near(vec_distance(found.normal, gap.normal), 0, 1e-9);
        col_vec across = vec_along(found.point_b, found.normal, found.distance);
        assert_near(vec_distance(across, found.point_a), 0, 8 * pair.band);
        col_shape dot = col_point(found.point_b);
        assert_int_equal(col_contact(&dot, b, NULL, &found), COL_OK);
        assert_near(found.distance, 0, 8 * pair.band);
        ++*answers;
    }
    return gap.distance;
}

static void test_it_agrees_with_the_general_path(void **state) {
    (void)state;
    int rounds = property_rounds(4000);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        double size = pow(10, random_between(-2, 4));
        col_shape a =
            any_upright(size, any_vector(3, pow(10, random_between(0, 8))), any_rotation(3));
        col_shape b = any_upright(size, vec_add(a.pose.position, any_vector(3, size)),
                                  alike_or_not(a.pose.rotation, round));
        a = round % 3 ? by_ends(&a, round % 5 == 0) : a;
        b = round % 7 > 2 ? by_ends(&b, round % 11 == 0) : b;
        int uncounted = 0;
        double distance = compare(&a, &b, 1e-13 * size, round % 4 > 1 ? &answers : &uncounted);
        /* And again, brought to within a hair of touching. */
        double hair = random_between(-1, 1) * pow(10, random_between(-12, -2));
        b.radius = greater(b.radius + distance + hair, 0);
        compare(&a, &b, 1e-13 * size, &uncounted);
    }
    assert_true(answers > rounds * 0.95);
}

static void test_a_rotation_may_be_as_far_from_unit_as_is_valid(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(1000); round++) {
        col_shape rod = col_capsule(vec(0, -1000, 0), vec(0, 1000, 0), 2e-4);
        col_shape peg = col_capsule(vec(0, -0.1, 0), vec(0, 0.1, 0), 2e-4);
        col_quat turn = any_rotation(3);
        double scale = 1 + (round % 2 ? 0.49 : -0.49) * PARALLEL;
        rod.pose.rotation =
            (col_quat){turn.x * scale, turn.y * scale, turn.z * scale, turn.w * scale};
        peg.pose.position = vec_add(quat_rotate(turn, vec(0, 950, 0)), any_vector(3, 0.002));
        assert_int_equal(col_shape_check(&rod), COL_OK);
        int uncounted = 0;
        compare(&rod, &peg, 1e-8, &uncounted);
    }
}

static void test_parallel_capsules_are_answered_either_way_up(void **state) {
    (void)state;
    int rounds = property_rounds(500);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        col_vec feet[2] = {any_vector(3, 1), any_vector(3, 1)};
        col_shape a = col_capsule(feet[0], vec_add(feet[0], vec(0, random_between(-2, 2), 0)), 0.3);
        col_shape b = col_capsule(feet[1], vec_add(feet[1], vec(0, random_between(-2, 2), 0)), 0.4);
        compare(&a, &b, 1e-14, &answers);
    }
    assert_true(answers > 2 * rounds * 0.99);
}

static bool compare_boxes(const col_shape *a, const col_shape *b) {
    convex placed[2];
    convex_place(&placed[0], a, &a->pose);
    convex_place(&placed[1], b, &b->pose);
    convex_pair pair = pair_of(&placed[0], &placed[1]);
    col_collision found;
    bool answers = collide_boxes(a, b, &found);
    assert_true(!answers || general_collide(&pair) == (found.overlap ? SUNK : APART));
    return answers;
}

static void test_boxes_agree_with_the_general_path(void **state) {
    (void)state;
    int rounds = property_rounds(6000);
    int answers = 0;
    for (int round = 0; round < rounds; round++) {
        double size = pow(10, random_between(-2, 4));
        col_shape a = col_box(vec_abs(any_vector(3, size)));
        col_shape b = col_box(vec_abs(any_vector(3, size)));
        b.as.half_extents.y *= round % 7 != 0;
        a.pose = (col_pose){any_vector(3, pow(10, random_between(0, 8))),
                            round % 3 ? any_rotation(3) : quat_identity()};
        b.pose = (col_pose){vec_add(a.pose.position, any_vector(3, size)),
                            alike_or_not(a.pose.rotation, round)};
        answers += compare_boxes(&a, &b);
        col_contact_result gap;
        assert_int_equal(col_contact(&a, &b, NULL, &gap), COL_OK);
        double hair = size * random_whole(-1, 1) * pow(10, random_between(-12, -2));
        a.pose.position = vec_along(a.pose.position, gap.normal, hair - gap.distance);
        compare_boxes(&a, &b);
    }
    assert_true(answers > rounds * 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_agrees_with_the_general_path),
        cmocka_unit_test(test_a_rotation_may_be_as_far_from_unit_as_is_valid),
        cmocka_unit_test(test_parallel_capsules_are_answered_either_way_up),
        cmocka_unit_test(test_boxes_agree_with_the_general_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
