/* Trajectories whose answers can be worked out by hand. */
#include "core/math/pose.h"
#include "tests/unit/core/trajectory/yard.h"

static const col_vec ZERO = {0, 0, 0};
static const col_vec UP = {0, 1, 0};
static const double RADII[] = {0, 1e-12, 0.25};

enum { RADIUS_COUNT = sizeof RADII / sizeof *RADII };
typedef enum floor_kind { HALFSPACE, FLUSH_BOXES, THIN, FLOOR_KINDS } floor_kind;

/* At height 0, with seams through the origin. */
static col_world *open_floor(int dimensions, floor_kind kind) {
    col_world *world = yard_open(dimensions);
    double depth = dimensions == 3 ? 50 : 0;
    if (kind == HALFSPACE) {
        yard_add(world, "floor", col_halfspace(UP, 0), pose_at(ZERO));
    } else if (kind == THIN) {
        col_shape room = thin_room(dimensions, vec(-50, 0, -50), vec(50, 90, 50));
        yard_add(world, "floor", room, pose_at(ZERO));
    } else {
        yard_add(world, "left", col_box(vec(25, 1, depth)), pose_at(vec(-25, -1, 0)));
        yard_add(world, "right", col_box(vec(25, 1, depth)), pose_at(vec(25, -1, 0)));
    }
    return world;
}

static col_projectile ball(double radius, col_vec underside, col_vec velocity, double seconds) {
    col_projectile made =
        col_projectile_default(vec_along(underside, UP, radius), velocity, seconds);
    made.radius = radius;
    return made;
}

static void on_every_floor(void (*check)(const col_world *world, double radius)) {
    for (int i = 0; i < 2 * FLOOR_KINDS * RADIUS_COUNT; i++) {
        col_world *world = open_floor(2 + i % 2, (floor_kind)(i / 2 % FLOOR_KINDS));
        check(world, RADII[i / 2 / FLOOR_KINDS]);
        col_world_destroy(world);
    }
}

static void check_landing_on_a_seam(const col_world *world, double radius) {
    for (int speed = -7; speed <= 7; speed += 7) {
        thrown flown = throw_once(world, ball(radius, vec(-speed, 5, 0), vec(speed, 0, 0), 9));
        assert_true(flown.end.hit);
        assert_near(flown.end.time, 1, 1e-12);
        assert_vec_near(flown.end.velocity, vec(speed, -10, 0), 1e-9);
        assert_vec_near(flown.end.touch.point, ZERO, 1e-8);
        assert_vec_near(flown.end.touch.normal, UP, 1e-8);
    }
}

static void test_a_seam_is_as_flat_as_its_floor(void **state) {
    (void)state;
    on_every_floor(check_landing_on_a_seam);
}

static void check_touching_starts(const col_world *world, double radius) {
    for (int speed = -3; speed <= 3; speed += 3) {
        thrown leaving = throw_once(world, ball(radius, ZERO, vec(speed, 5, 0), 9));
        assert_near(leaving.end.time, 1, 1e-9);
        thrown pressed = throw_once(world, ball(radius, ZERO, vec(speed, 0, 0), 9));
        assert_true(pressed.end.hit && pressed.end.time == 0);
    }
}

static void test_a_start_that_touches_strikes_only_if_it_presses(void **state) {
    (void)state;
    on_every_floor(check_touching_starts);
}

static void check_resting(const col_world *world, double radius) {
    col_projectile grenade = ball(radius, vec(0, 5, 0), vec(1, 0, 0), 9);
    grenade.max_bounces = 64;
    thrown flown = throw_once(world, grenade);
    assert_true(flown.end.resting && !flown.end.hit && vec_is_zero(flown.end.velocity));
    assert_int_equal(flown.bounce_count, 8); /* the eighth hop would take 1/128 s */
    assert_near(flown.end.time, 3 - 1.0 / 64, 1e-5);
    grenade.origin = flown.end.position;
    grenade.velocity = ZERO;
    thrown again = throw_once(world, grenade);
    assert_true(again.end.resting && again.end.time == 0 && again.bounce_count == 0);
    assert_true(vec_equal(again.end.position, grenade.origin));
}

static void test_a_grenade_comes_to_rest_and_stays(void **state) {
    (void)state;
    on_every_floor(check_resting);
}

static void check_restitutions(const col_world *world, double radius) {
    col_projectile given = ball(radius, vec(0, 5, 0), ZERO, 1000);
    given.max_bounces = 64;
    given.restitution = 1;
    thrown lively = throw_once(world, given);
    assert_true(lively.end.hit && lively.bounce_count == 64);
    assert_near(lively.end.time, 129, 1e-5);
    given.restitution = 0;
    thrown dead = throw_once(world, given);
    assert_true(dead.end.resting && dead.bounce_count == 1);
}

static void test_restitutions_of_one_and_zero(void **state) {
    (void)state;
    on_every_floor(check_restitutions);
}

static void check_sliding(const col_world *world, double radius) {
    col_projectile puck = ball(radius, vec(-4, 1, 0), vec(2, -1, 0), 5);
    puck.gravity = &ZERO;
    puck.max_bounces = 3;
    puck.restitution = 0;
    thrown flown = throw_by_ticks(world, puck, 0.125);
    assert_true(!flown.end.hit && !flown.end.resting && flown.bounce_count == 1);
    assert_vec_near(flown.end.position, vec(6, radius, 0), 1e-7);
}

static void test_without_gravity_it_slides_over_seams(void **state) {
    (void)state;
    on_every_floor(check_sliding);
}

static void test_a_tick_that_ends_right_at_a_thin_wall_does_not_pass_it(void **state) {
    (void)state;
    col_world *world = open_floor(3, THIN);
    col_projectile bullet = ball(0, vec(0, 9, 0), vec(400, 0, 0), 1);
    bullet.gravity = &ZERO;
    thrown flown = throw_by_ticks(world, bullet, 1.0 / 64);
    assert_true(flown.end.hit);
    assert_near(flown.end.time, 0.125, 1e-12);
    col_world_destroy(world);
}

static void test_a_start_inside_is_a_hit_whatever_bounces_are_left(void **state) {
    (void)state;
    col_world *world = open_floor(3, FLUSH_BOXES);
    col_projectile sunk = ball(0.25, vec(3, -0.1, 0), vec(0, 9, 0), 0);
    sunk.max_bounces = 5;
    thrown flown = throw_once(world, sunk);
    assert_true(flown.end.hit && flown.end.time == 0 && flown.bounce_count == 0);
    assert_string_equal(flown.end.touch.piece.body, "right");
    assert_true(vec_equal(flown.end.velocity, sunk.velocity));
    col_world_destroy(world);
}

static void test_a_point_between_two_tiles_is_inside(void **state) {
    (void)state;
    col_world *world = yard_open(2);
    col_shape tiles;
    assert_int_equal(col_tiles_create((bool[]){true, true}, 2, 1, 16, 16, NULL, &tiles), COL_OK);
    yard_add(world, "tiles", tiles, pose_at(ZERO));
    col_projectile given = ball(0, vec(16, 8, 0), vec(0, 99, 0), 1);
    given.max_bounces = 5;
    thrown flown = throw_once(world, given);
    assert_true(flown.end.hit && flown.end.time == 0 && flown.bounce_count == 0);
    given.origin.y = 16;
    assert_false(throw_once(world, given).end.hit);
    col_world_destroy(world);
}

static void check_setting_off_from_a_seam(const col_world *world, double radius) {
    for (int speed = -3; speed <= 3; speed += 6) {
        thrown flown = throw_once(world, ball(radius, ZERO, vec(speed, 0, 0), 1));
        assert_true(flown.end.hit && flown.end.time == 0);
        assert_vec_near(flown.end.touch.normal, UP, 1e-6);
    }
}

static void test_a_seam_at_the_start_is_no_ramp(void **state) {
    (void)state;
    on_every_floor(check_setting_off_from_a_seam);
}

static void test_a_point_that_starts_on_tiles_meets_no_side_that_they_share(void **state) {
    (void)state;
    col_world *world = yard_open(2);
    col_shape tiles;
    const bool cells[] = {true, true, true, true, false, false, false, true};
    assert_int_equal(col_tiles_create(cells, 4, 2, 16, 16, NULL, &tiles), COL_OK);
    yard_add(world, "tiles", tiles, pose_at(ZERO));
    for (int x = 8; x <= 16; x += 8) {
        col_projectile given = ball(0, vec(x, 16, 0), vec(8, 0, 0), 9);
        given.gravity = &ZERO;
        assert_vec_near(throw_once(world, given).end.position, vec(48, 16, 0), 1e-6);
        given.velocity.y = -8;
        assert_vec_near(throw_once(world, given).end.touch.normal, UP, 1e-6);
    }
    col_world_destroy(world);
}

static void test_a_long_slide_far_from_the_origin_stays_out_of_its_wall(void **state) {
    (void)state;
    for (int round = 0; round < 20; round++) {
        col_world *world = yard_open(3);
        col_pose pose = any_pose(3, 1e8);
        yard_add(world, "room", thin_room(3, vec(-50, -1, -50), vec(50, 9, 50)), pose);
        col_projectile puck =
            col_projectile_default(pose.position, quat_rotate(pose.rotation, vec(1, -1, 0)), 9);
        puck.radius = round % 2 * 0.25;
        puck.gravity = &ZERO;
        puck.max_bounces = 1;
        puck.restitution = 0;
        thrown flown = throw_by_ticks(world, puck, 1.0 / 60);
        double height = pose_inward(&pose, flown.end.position).y;
        assert_true(!flown.end.hit && height > -1);
        assert_near(height, puck.radius - 1, 1e-5);
        col_world_destroy(world);
    }
}

static void test_the_top_of_an_arc_grazes_a_ceiling(void **state) {
    (void)state;
    col_world *world = open_floor(3, THIN);
    for (int i = 0; i < RADIUS_COUNT; i++) {
        for (int digits = 2; digits < 8; digits++) {
            double excess = pow(10, -digits);
            col_vec start = vec(1, 85 - 2 * RADII[i], 2);
            thrown over =
                throw_once(world, ball(RADII[i], vec_along(start, UP, excess), vec(1, 10, 0), 2));
            assert_near(over.end.time, 1 - sqrt(excess / 5), 1e-8);
            thrown under =
                throw_once(world, ball(RADII[i], vec_along(start, UP, -excess), vec(1, 10, 0), 2));
            assert_false(under.end.hit);
        }
    }
    col_world_destroy(world);
}

static void test_an_upright_wall_is_no_place_to_rest(void **state) {
    (void)state;
    for (int digits = 4; digits < 18; digits++) {
        col_world *world = open_floor(3, HALFSPACE);
        yard_add(world, "wall", col_halfspace(vec(-1, pow(10, -digits), 0), -1), pose_at(ZERO));
        col_projectile clay = ball(digits % 2 * 0.25, vec(0, 5, 0), vec(30, 0, 0), 9);
        clay.max_bounces = 9;
        clay.restitution = 0;
        thrown flown = throw_by_ticks(world, clay, 1.0 / 60);
        assert_true(flown.end.resting && flown.bounce_count == 2);
        assert_vec_near(flown.end.position, vec(1 - clay.radius, clay.radius, 0), 1e-2);
        col_world_destroy(world);
    }
}

static void test_a_grenade_settles_in_a_groove(void **state) {
    (void)state;
    for (int i = 0; i < 3 * RADIUS_COUNT; i++) {
        col_world *world = yard_open(2);
        double height = 1 + i % 3 * 4;
        yard_add(world, "left", col_segment(ZERO, vec(-3, height, 0)), pose_at(ZERO));
        yard_add(world, "right", col_segment(ZERO, vec(3, height, 0)), pose_at(ZERO));
        col_projectile grenade = ball(RADII[i / 3], vec(0, height, 0), ZERO, 30);
        grenade.max_bounces = 64;
        grenade.friction = 0.2;
        thrown flown = throw_once(world, grenade);
        assert_true(flown.end.resting && flown.end.position.y > 0);
        col_world_destroy(world);
    }
}

static void test_the_longest_flights_are_cheap_and_meet_thin_walls(void **state) {
    (void)state;
    col_world *world = open_floor(3, THIN);
    col_projectile bullet = ball(0, vec(-9e8, 9.1, 0.3), vec(7e8, 0, 0), 1e9);
    assert_false(throw_once(world, ball(0, vec(50.001, 0, 0), vec(1, 1e9, 0), 1e9)).end.hit);
    thrown mortar = throw_once(world, ball(0, vec(1, 91, 0), vec(0, 1e5, 0), 1e9));
    assert_near(mortar.end.time, 2e4 + 1e-5, 1e-6);
    assert_true(mortar.end.position.y > 90);
    bullet.gravity = &ZERO;
    thrown flown = throw_once(world, bullet);
    assert_true(flown.end.hit && flown.end.position.x < -50);
    assert_near(flown.end.touch.point.x, -50, 1e-6);
    col_world_destroy(world);
}

static void test_bad_projectiles_are_refused(void **state) {
    (void)state;
    col_world *world = open_floor(2, HALFSPACE);
    col_projectile bad[7];
    for (int i = 0; i < 7; i++) {
        bad[i] = ball(0, UP, UP, 1);
    }
    bad[0].seconds = -1;
    bad[1].radius = NAN;
    bad[2].velocity.z = 1;
    bad[3].restitution = 1.5;
    bad[4].friction = -0.1;
    bad[5].max_bounces = COL_MAX_BOUNCES + 1;
    bad[6].gravity = &(col_vec){0, INFINITY, 0};
    col_trajectory_result end;
    for (int i = 0; i < 7; i++) {
        assert_int_equal(col_world_trajectory(world, &bad[i], NULL, NULL, &end, NULL), COL_INVALID);
    }
    col_projectile good = ball(0, UP, UP, 1);
    assert_int_equal(
        col_world_trajectory(world, &good, NULL, &(col_work){.remaining = 1}, &end, NULL),
        COL_TOO_COMPLEX);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_seam_is_as_flat_as_its_floor),
        cmocka_unit_test(test_a_start_that_touches_strikes_only_if_it_presses),
        cmocka_unit_test(test_a_grenade_comes_to_rest_and_stays),
        cmocka_unit_test(test_restitutions_of_one_and_zero),
        cmocka_unit_test(test_without_gravity_it_slides_over_seams),
        cmocka_unit_test(test_a_tick_that_ends_right_at_a_thin_wall_does_not_pass_it),
        cmocka_unit_test(test_a_start_inside_is_a_hit_whatever_bounces_are_left),
        cmocka_unit_test(test_a_point_between_two_tiles_is_inside),
        cmocka_unit_test(test_a_seam_at_the_start_is_no_ramp),
        cmocka_unit_test(test_a_point_that_starts_on_tiles_meets_no_side_that_they_share),
        cmocka_unit_test(test_a_long_slide_far_from_the_origin_stays_out_of_its_wall),
        cmocka_unit_test(test_the_top_of_an_arc_grazes_a_ceiling),
        cmocka_unit_test(test_an_upright_wall_is_no_place_to_rest),
        cmocka_unit_test(test_a_grenade_settles_in_a_groove),
        cmocka_unit_test(test_the_longest_flights_are_cheap_and_meet_thin_walls),
        cmocka_unit_test(test_bad_projectiles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
