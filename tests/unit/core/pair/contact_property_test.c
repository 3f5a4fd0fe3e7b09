/* contact and collide, against brute force and against themselves. */
#include "core/pair/general.h"
#include "tests/unit/core/pair/trials.h"

/* A hundred times finer than the manual promises. */
#define ACCURACY 1e-11

static void agrees_with_brute_force(trial *pair) {
    col_contact_result found = contact_of(&pair->a.shape, &pair->b.shape);
    double tolerance = ACCURACY * pair->size;
    require_near(pair, found.distance, brute_distance(&pair->a, &pair->b), tolerance, "distance");
    require_near(pair, vec_length(found.normal), 1, 1e-14, "length of the normal");
    require_near(pair, brute_gap(&pair->a, &pair->b, found.normal), found.distance, 100 * tolerance,
                 "gap along the normal");
    require_near(pair, brute_distance_to(&pair->a, found.point_a), 0, 100 * tolerance, "point_a");
    require_near(pair, brute_distance_to(&pair->b, found.point_b), 0, 100 * tolerance, "point_b");
    require(pair, pair->dimensions == 3 || found.normal.z == 0, "2D normal", found.normal.z);
}

static void test_contact_agrees_with_brute_force(void **state) {
    (void)state;
    run_trials(agrees_with_brute_force, 12);
}

static bool is_on_edge_of_band(const trial *pair, double distance) {
    return fabs(fabs(distance) - TOUCHING_BAND) < ACCURACY * pair->size;
}

static void collide_agrees(trial *pair) {
    col_contact_result found = contact_of(&pair->a.shape, &pair->b.shape);
    col_collision quick;
    assert_int_equal(col_collide(&pair->a.shape, &pair->b.shape, NULL, &quick), COL_OK);
    bool same = quick.overlap == found.overlap && quick.touching == found.touching;
    require(pair, same || is_on_edge_of_band(pair, found.distance), "collide", found.distance);
}

static void test_collide_agrees_with_contact(void **state) {
    (void)state;
    run_trials(collide_agrees, 60);
}

static void closed_forms_agree(trial *pair) {
    convex a;
    convex b;
    convex_place(&a, &pair->a.shape, &pair->a.shape.pose);
    convex_place(&b, &pair->b.shape, &pair->b.shape.pose);
    convex_pair both = pair_of(&a, &b);
    separation quick = {0};
    separation general = {0};
    assert_true(pair_contact(&both, INFINITY, &quick) &&
                general_contact(&both, INFINITY, &general));
    require_near(pair, quick.distance, general.distance, ACCURACY * pair->size, "closed form");
    require(pair,
            pair_collide(&both) == general_collide(&both) ||
                is_on_edge_of_band(pair, quick.distance),
            "closed collide", quick.distance);
}

static void test_closed_forms_agree_with_the_general_path(void **state) {
    (void)state;
    run_trials(closed_forms_agree, 60);
}

static void frame_does_not_matter(trial *pair) {
    col_contact_result found = contact_of(&pair->a.shape, &pair->b.shape);
    double tolerance = ACCURACY * pair->size;
    require_near(pair, contact_of(&pair->b.shape, &pair->a.shape).distance, found.distance,
                 tolerance, "swapped");
    double range = pow(10, random_between(0, 8));
    col_pose motion = any_pose(pair->dimensions, range);
    col_shape a = pair->a.shape;
    col_shape b = pair->b.shape;
    a.pose = pose_compose(&motion, &a.pose);
    b.pose = pose_compose(&motion, &b.pose);
    col_contact_result moved = contact_of(&a, &b);
    require_near(pair, moved.distance, found.distance, tolerance + 4 * DBL_EPSILON * range,
                 "moved");
    require(pair, fabs(found.distance) > 1e-12 || moved.touching, "still touching", moved.distance);
}

static void test_swapping_or_moving_both_changes_nothing(void **state) {
    (void)state;
    run_trials(frame_does_not_matter, 40);
}

static void halfspace_is_a_huge_box(trial *pair) {
    col_shape halfspace = col_halfspace(vec(0, 2, 0), 1);
    col_shape slab = col_aabb(vec(-1e5, -1e5, pair->dimensions == 3 ? -1e5 : 0),
                              vec(1e5, 1, pair->dimensions == 3 ? 1e5 : 0));
    halfspace.dimensions = slab.dimensions = pair->dimensions;
    halfspace.pose = slab.pose = pair->b.shape.pose;
    col_contact_result found = contact_of(&halfspace, &pair->a.shape);
    require_near(pair, found.distance, contact_of(&slab, &pair->a.shape).distance, 1e-9,
                 "halfspace");
    require_near(pair, brute_distance_to(&pair->a, found.point_b), 0, 1e-9, "its point");
}

static void test_a_halfspace_answers_as_a_huge_box(void **state) {
    (void)state;
    run_trials(halfspace_is_a_huge_box, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_contact_agrees_with_brute_force),
        cmocka_unit_test(test_collide_agrees_with_contact),
        cmocka_unit_test(test_closed_forms_agree_with_the_general_path),
        cmocka_unit_test(test_swapping_or_moving_both_changes_nothing),
        cmocka_unit_test(test_a_halfspace_answers_as_a_huge_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
