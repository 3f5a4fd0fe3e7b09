/* Random moving pairs: the time against col_contact along the way, swapping, and rigid motions. */
#include "tests/unit/core/gamebryo/intersection_support.h"

#include "core/math/pose.h"

enum { ROUNDS = 3000, SAMPLES = 12 };

typedef struct trial {
    col_shape a, b;
    col_approach approach;
} trial;

/* On a grid, with nothing turned, grazes and flat contacts are common. */
static col_vec some_vector(int reach, bool on_grid) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = on_grid ? random_whole(-reach, reach) : random_between(-reach, reach);
    }
    return vec(parts[0], parts[1], parts[2]);
}

static col_shape some_convex_shape(bool on_grid) {
    col_vec first = some_vector(2, on_grid);
    col_vec second = some_vector(2, on_grid);
    col_vec size = vec_abs(some_vector(2, on_grid));
    const col_shape shapes[] = {
        col_sphere(size.x),
        col_box(size),
        col_obb(size),
        col_capsule(first, second, size.x),
        col_lozenge(size.x, size.y, size.z),
        col_triangle(first, second, size),
        col_segment(first, second),
        col_halfspace(vec_is_zero(first) ? vec(0, 0, 1) : first, 0),
    };
    col_shape shape = shapes[random_whole(0, 7)];
    shape.pose.position = some_vector(2, on_grid);
    return on_grid ? shape : shape_turned(shape, second, 90 * first.x);
}

static col_shape some_shape(bool on_grid) {
    col_shape parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = some_convex_shape(on_grid);
    }
    col_shape shape = parts[0];
    if (random_whole(0, 5) == 0) {
        assert_int_equal(col_compound_create(parts, NULL, 3, &shape), COL_OK);
    }
    return shape;
}

static trial some_trial(bool on_grid) {
    trial made = {.approach = {.dt = 2, .max_backtrack = 2}};
    made.a = some_shape(on_grid);
    made.b = some_shape(on_grid);
    made.approach.velocity_a = some_vector(2, on_grid);
    made.approach.velocity_b = some_vector(1, on_grid);
    return made;
}

static double distance_at(trial moved, double time) {
    moved.a.pose.position = vec_along(moved.a.pose.position, moved.approach.velocity_a, time);
    moved.b.pose.position = vec_along(moved.b.pose.position, moved.approach.velocity_b, time);
    col_contact_result contact;
    assert_int_equal(col_contact(&moved.a, &moved.b, NULL, &contact), COL_OK);
    return contact.endless ? -INFINITY : contact.distance;
}

/* Up to, but not including, `until`. */
static void check_meeting_all_along(const trial *given, double until, bool meeting) {
    for (int i = 0; i < SAMPLES; i++) {
        assert_int_equal(distance_at(*given, until * i / SAMPLES) <= 1e-9, meeting);
    }
}

static void check_time(const trial *given, const col_intersection *found) {
    double now = distance_at(*given, 0);
    if (!found->hit) {
        check_meeting_all_along(given, given->approach.dt, false);
        assert_true(distance_at(*given, given->approach.dt) > 1e-9);
    } else if (found->time == 0 && distance_at(*given, -1e-3) <= 1e-9) {
        check_meeting_all_along(given, -given->approach.max_backtrack, true);
    } else {
        assert_near(distance_at(*given, found->time), 0, 1e-12);
        assert_true(distance_at(*given, found->time - 1e-5) > 0);
        check_meeting_all_along(given, found->time, now <= 1e-9);
    }
}

static void check_moved_and_swapped(trial moved, const col_intersection *found, bool is_unique) {
    col_pose pose = shape_turned(col_point(some_vector(9, false)), vec(1, 2, 3), 50).pose;
    moved.a.pose = pose_compose(&pose, &moved.a.pose);
    moved.b.pose = pose_compose(&pose, &moved.b.pose);
    moved.approach.velocity_a = quat_rotate(pose.rotation, moved.approach.velocity_a);
    moved.approach.velocity_b = quat_rotate(pose.rotation, moved.approach.velocity_b);
    col_intersection other = intersection_of(moved.b, moved.a, approach_swapped(moved.approach));
    assert_int_equal(other.hit, found->hit);
    assert_near(other.time, found->time, 1e-9);
    if (found->hit && is_unique) {
        assert_vec_near(other.point, pose_outward(&pose, found->point), 1e-8);
        assert_vec_near(other.normal_b, quat_rotate(pose.rotation, found->normal_a), 1e-8);
        assert_vec_near(other.normal_a, quat_rotate(pose.rotation, found->normal_b), 1e-8);
    }
}

static void run_trials(bool on_grid) {
    int signs[3] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        trial given = some_trial(on_grid);
        col_intersection found = intersection_of(given.a, given.b, given.approach);
        check_time(&given, &found);
        if (found.hit) {
            assert_near(vec_length(found.normal_a), 1, 1e-12);
            assert_near(vec_length(found.normal_b), 1, 1e-12);
            assert_true(vec_is_valid(found.point, 3));
            signs[1 + (found.time > 0) - (found.time < 0)]++;
        }
        /* Ties allow many points and normals. */
        bool is_unique = found.time != 0 && !on_grid;
        check_moved_and_swapped(given, &found, is_unique);
        col_shape_release(&given.a);
        col_shape_release(&given.b);
    }
    for (int i = 0; i < 3; i++) {
        assert_true(signs[i] > ROUNDS / 20);
    }
}

static void pairs_in_general_position_meet_when_they_first_touch(void **state) {
    (void)state;
    run_trials(false);
}

static void pairs_on_a_grid_meet_when_they_first_touch(void **state) {
    (void)state;
    run_trials(true);
}

/* Two aligned boxes that touch share a box, whose centre is the centroid of their patch. */
static void the_patch_of_aligned_boxes_is_right_in_any_frame(void **state) {
    (void)state;
    int checked = 0;
    for (int round = 0; round < ROUNDS; round++) {
        col_vec half_a = vec_add(vec_abs(some_vector(2, true)), vec_all(1));
        col_vec half_b = vec_add(vec_abs(some_vector(2, true)), vec_all(1));
        trial given = {col_box(half_a), col_obb(half_b), {.dt = 9, .max_backtrack = 20}};
        given.a.pose.position = some_vector(4, true);
        given.approach.velocity_a = some_vector(1, true);
        col_intersection found = intersection_of(given.a, given.b, given.approach);
        if (found.hit && !vec_is_zero(given.approach.velocity_a)) {
            col_vec center =
                vec_along(given.a.pose.position, given.approach.velocity_a, found.time);
            col_vec min = vec_max(vec_sub(center, half_a), vec_negate(half_b));
            col_vec max = vec_min(vec_add(center, half_a), half_b);
            assert_vec_near(found.point, vec_middle(min, max), 1e-12);
            check_moved_and_swapped(given, &found, true);
            checked++;
        }
    }
    assert_true(checked > ROUNDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_in_general_position_meet_when_they_first_touch),
        cmocka_unit_test(pairs_on_a_grid_meet_when_they_first_touch),
        cmocka_unit_test(the_patch_of_aligned_boxes_is_right_in_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
