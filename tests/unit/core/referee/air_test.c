/* The air rule. A jump of 1.25 takes off at 5, and is at its top after half a second. */
#include "tests/unit/core/referee/fixture.h"

/* The player stands at the edge of a cliff, 100 high, that ends at x = 0. */
static arena *open_cliff(void) {
    arena *place = open_floor(vec(0, 100, 0), NULL);
    arena_box(place, "cliff", vec(-50, 0, -50), vec(0, 100, 50));
    assert_true(arena_claim(place, vec(0, 100, 0)).grounded);
    return place;
}

static void a_claim_above_a_jump_is_lowered_to_it(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    col_verdict verdict = arena_claim(place, vec(0, 1.32, 0));
    assert_accepted(verdict);
    assert_false(verdict.grounded);
    verdict = arena_claim(place, vec(0, 1.6, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_near(verdict.excess, 0.27, MILLIMETRE);
    assert_vec_near(verdict.position, vec(0, 1.33, 0), MILLIMETRE);
    verdict = arena_claim(place, vec(0, 4, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_near(verdict.excess, 2.67, MILLIMETRE);
}

static void grounded_means_within_the_tolerance(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    assert_true(arena_claim(place, vec(0, 0.07, 0)).grounded);
    assert_false(arena_claim(place, vec(0, 0.09, 0)).grounded);
    assert_true(arena_claim(place, vec(0, -0.07, 0)).grounded);
}

static void time_in_the_air_has_the_burst_as_slack(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, 100, 0), NULL);
    arena_tick(place, 1);
    assert_accepted(arena_claim(place, vec(0, 101.3, 0)));
    arena_tick(place, 2); /* a second past the top, so 5 lower */
    col_verdict verdict = arena_claim(place, vec(0, 100, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_near(verdict.position.y, 96.33, MILLIMETRE);
}

static void the_fall_stops_speeding_up_at_its_limit(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.max_fall_speed = 5; /* a parachute: 1.25 in half a second, then 5 a second */
    arena *place = open_floor(vec(0, 100, 0), &settings);
    for (int i = 0; i < 20; i++) {
        arena_tick(place, 1.5 + i * 0.25);
        assert_accepted(arena_claim(place, vec(0, 100 - i * 1.25, 0)));
    }
}

static void corrections_make_no_jump_longer(void **state) {
    (void)state;
    arena *place = open_cliff();
    col_vec position = vec(0, 100, 0);
    for (int i = 1; i < 100 && position.y >= 99; i++) {
        arena_tick(place, 0.05 * i);
        position = arena_claim(place, vec(position.x + 1, 101.8, 0)).position;
        double seconds = (position.x - 1.5) / 6; /* less its width, a swerve and one sample */
        double fall = greater(seconds - 0.5, 0);
        assert_true(position.y <= 101.331 - GRAVITY * fall * fall / 2);
    }
    assert_true(position.x > 6);
}

/* Runs out level at full speed, with the whole burst in hand, and returns how far it gets. */
static double level_flight(arena *place) {
    double x = 0;
    while (arena_claim(place, vec(x + 0.1, 100, 0)).reason == COL_ACCEPTED) {
        x += 0.1;
        arena_tick(place, greater(x - 2.9, 0) / 6);
    }
    return x;
}

static void distance_crossed_leaves_no_slack_for_a_long_jump(void **state) {
    (void)state;
    /* 1.016 seconds at 6, from up to 0.48 past the edge. */
    assert_near(level_flight(open_cliff()), 6.45, 0.2);
}

static void a_mover_that_fell_cannot_climb_back(void **state) {
    (void)state;
    arena *place = open_cliff();
    assert_accepted(arena_claim(place, vec(1, 100, 0)));
    arena_tick(place, 2);
    assert_accepted(arena_claim(place, vec(1, 96, 0)));
    assert_refused(arena_claim(place, vec(-1, 100, 0)), COL_BLOCKED);
    assert_true(arena_position(place, PLAYER).y < 96.34);
}

static void a_roof_is_not_its_own_foothold(void **state) {
    (void)state;
    for (int tall = 0; tall < 2; tall++) {
        double height = tall ? 2.3 : 1.6;
        arena *place = open_floor(vec_all(0), NULL);
        arena_box(place, "shed", vec(0.5, 0, -9), vec(9, height, 9));
        assert_refused(arena_claim(place, vec(1.5, height, 0)), tall ? COL_BLOCKED : COL_ACCEPTED);
    }
}

static void a_crate_on_the_way_is_a_foothold(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "crate", vec(0.5, 0, -9), vec(1.5, 1, 9));
    assert_accepted(arena_claim(place, vec(2.5, 2.2, 0)));
}

static void a_step_beside_the_take_off_is_a_foothold(void **state) {
    (void)state;
    for (int far = 0; far < 2; far++) {
        arena *place = open_floor(vec_all(0), NULL);
        arena_box(place, "step", vec(-1, 0, far ? 1.5 : 0.7), vec(1, 0.35, 9));
        assert_accepted(arena_claim(place, vec(0.5, 0.7, 0)));
        arena_tick(place, 0.2);
        assert_accepted(arena_claim(place, vec(1.7, 1.3, 0)));
        arena_tick(place, 0.4);
        assert_refused(arena_claim(place, vec(2.9, 1.55, 0)), far ? COL_AIRBORNE : COL_ACCEPTED);
    }
}

static void an_edge_counts_within_the_widened_outline(void **state) {
    (void)state;
    arena *place = open_floor(vec(0.3, 100, 0), NULL);
    arena_box(place, "cliff", vec(-50, 0, -50), vec(0, 100, 50));
    for (int i = 1; i <= 10; i++) {
        arena_tick(place, i);
        assert_accepted(arena_claim(place, vec(0.45, 99.7, 0)));
    }
}

/* A slope through the origin that rises toward -x, and the capsule's place on it at a height. */
static col_vec on_slope(double degrees, double height) {
    double angle = degrees * M_PI / 180;
    return vec(-height / tan(angle) + 0.4 * sin(angle), height + 0.4 * cos(angle) - 0.4, 0);
}

static arena *open_slope(double degrees, double height, const col_mover *settings) {
    double angle = degrees * M_PI / 180;
    arena *place = open_floor(on_slope(degrees, height), settings);
    arena_add(place, "slope", col_halfspace(vec(sin(angle), cos(angle), 0), 0),
              pose_at(vec_all(0)));
    return place;
}

static double climb_for_ten_seconds(double degrees, const col_mover *settings) {
    arena *place = open_slope(degrees, 0.5, settings);
    for (int i = 1; i <= 100; i++) {
        arena_tick(place, i * 0.1);
        double height = arena_position(place, PLAYER).y + 0.4;
        arena_claim(place, on_slope(degrees, height));
    }
    return arena_position(place, PLAYER).y;
}

static void only_walkable_slopes_can_be_climbed(void **state) {
    (void)state;
    assert_true(climb_for_ten_seconds(49, NULL) > 20);
    double jump_and_run = 0.5 + 1.33 + 6 * 6 / (2 * GRAVITY);
    assert_true(climb_for_ten_seconds(51, NULL) < jump_and_run);
    col_mover settings = col_mover_default(6);
    settings.max_slope = 0;
    assert_true(climb_for_ten_seconds(20, &settings) < jump_and_run);
    settings.max_slope = 89.9;
    assert_true(climb_for_ten_seconds(80, &settings) > 5);
}

static void steep_ground_may_be_slid_down_at_any_pace(void **state) {
    (void)state;
    for (int fast = 0; fast < 2; fast++) {
        arena *place = open_slope(60, 300, NULL);
        for (int i = 1; i <= 100; i++) {
            arena_tick(place, i * 0.1);
            col_verdict verdict = arena_claim(place, on_slope(60, 300 - i * (fast ? 2.5 : 0.02)));
            assert_accepted(verdict);
            assert_false(verdict.grounded);
        }
    }
}

static void a_mover_that_cannot_jump_still_walks_and_steps(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.jump_height = 0;
    arena *place = open_floor(vec_all(0), &settings);
    arena_box(place, "step", vec(3, 0, -9), vec(9, 0.35, 9));
    arena_tick(place, 2);
    assert_accepted(arena_claim(place, vec(1, 0, 0)));
    assert_near(arena_claim(place, vec(1, 0.2, 0)).position.y, 0.08, MILLIMETRE);
    arena_tick(place, 3);
    assert_accepted(arena_claim(place, vec(3.6, 0.35, 0)));
}

static void a_launch_lasts_its_whole_arc(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(0, 30, 0), 0.1);
    for (int i = 1; i <= 60; i++) {
        double time = i * 0.1;
        arena_tick(place, time + 0.3);
        assert_accepted(arena_claim(place, vec(5 * time, 30 * time - 5 * time * time, 0)));
    }
}

static void a_launch_goes_no_higher_than_its_speed_and_a_jump(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(0, 10, 0), 0.1);
    col_verdict verdict = arena_claim(place, vec(0, 7, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_near(verdict.position.y, 1.25 + 5 + 0.08, MILLIMETRE);
}

static void the_end_of_flying_and_a_teleport_count_as_footing(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.flying = true;
    arena *place = open_floor(vec_all(0), &settings);
    for (int i = 1; i <= 10; i++) {
        arena_tick(place, i);
        assert_accepted(arena_claim(place, vec(0, 3 * i, 0)));
    }
    settings.flying = false;
    set_mover(place, &settings);
    assert_near(arena_claim(place, vec(0, 32, 0)).position.y, 31.33, MILLIMETRE);
    arena_place(place, PLAYER, pose_at(vec(0, 20, 0)), true);
    assert_near(arena_claim(place, vec(0, 22, 0)).position.y, 21.33, MILLIMETRE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_above_a_jump_is_lowered_to_it),
        cmocka_unit_test(grounded_means_within_the_tolerance),
        cmocka_unit_test(time_in_the_air_has_the_burst_as_slack),
        cmocka_unit_test(the_fall_stops_speeding_up_at_its_limit),
        cmocka_unit_test(corrections_make_no_jump_longer),
        cmocka_unit_test(distance_crossed_leaves_no_slack_for_a_long_jump),
        cmocka_unit_test(a_mover_that_fell_cannot_climb_back),
        cmocka_unit_test(a_roof_is_not_its_own_foothold),
        cmocka_unit_test(a_crate_on_the_way_is_a_foothold),
        cmocka_unit_test(a_step_beside_the_take_off_is_a_foothold),
        cmocka_unit_test(an_edge_counts_within_the_widened_outline),
        cmocka_unit_test(only_walkable_slopes_can_be_climbed),
        cmocka_unit_test(steep_ground_may_be_slid_down_at_any_pace),
        cmocka_unit_test(a_mover_that_cannot_jump_still_walks_and_steps),
        cmocka_unit_test(a_launch_lasts_its_whole_arc),
        cmocka_unit_test(a_launch_goes_no_higher_than_its_speed_and_a_jump),
        cmocka_unit_test(the_end_of_flying_and_a_teleport_count_as_footing),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
