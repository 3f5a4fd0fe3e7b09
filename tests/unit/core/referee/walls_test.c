/* The path rule. The capsule's radius is 0.4, so it may come within 0.32 of a wall. */
#include "tests/unit/core/referee/fixture.h"

static arena *open_with_wall(double height, const col_mover *settings) {
    arena *place = open_floor(vec_all(0), settings);
    arena_box(place, "wall", vec(1, 0, -50), vec(1.1, height, 50));
    return place;
}

static void a_wall_stops_a_claim_and_is_named(void **state) {
    (void)state;
    col_verdict verdict = arena_claim(open_with_wall(5, NULL), vec(2, 0, 0));
    assert_refused(verdict, COL_BLOCKED);
    assert_string_equal(verdict.blocker, "wall");
    assert_vec_near(verdict.position, vec(0.68, 0, 0), MILLIMETRE);
    assert_near(verdict.excess, 1.32, MILLIMETRE);
    assert_int_equal(verdict.epoch, 1);
}

static void the_tolerance_is_a_fixed_margin(void **state) {
    (void)state;
    arena *place = open_with_wall(5, NULL);
    assert_accepted(arena_claim(place, vec(0.675, 0, 0)));
    assert_accepted(arena_claim(place, vec(0.675, 0, 1)));
    assert_refused(arena_claim(place, vec(0.685, 0, 1)), COL_BLOCKED);
}

static void too_fast_comes_before_blocked(void **state) {
    (void)state;
    col_verdict verdict = arena_claim(open_with_wall(5, NULL), vec(4, 0, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.position.x, 0.68, MILLIMETRE);
}

static void a_wall_can_be_crossed_up_to_a_jump_and_a_step(void **state) {
    (void)state;
    /* 1.25 + 0.08 + 0.4, and the shape may sink 0.08 into the top, or perch on its edge. */
    assert_accepted(arena_claim(open_with_wall(1.8, NULL), vec(2, 0, 0)));
    assert_refused(arena_claim(open_with_wall(2.25, NULL), vec(2, 0, 0)), COL_BLOCKED);
}

static void the_way_round_a_corner_is_found_and_paid_for(void **state) {
    (void)state;
    arena *place = open_floor(vec(0.5, 0, -0.5), NULL);
    arena_box(place, "house", vec(-9, 0, -9), vec(0, 5, 0));
    arena_place(place, PLAYER, pose_at(vec(0.4, 0, -1)), true);
    assert_accepted(arena_claim(place, vec(-1, 0, 0.4)));
    /* The line is 1.98 long and the shortest way 2.51; the way found is a little longer. */
    double left = 2 - arena_claim(place, vec(-3, 0, 0.4)).excess;
    assert_true(left < 3.08 - 2.51 && left > 3.08 - 2.75);
}

/* Anticlockwise round a square, from the middle of one side. */
static col_vec round_a_square(double half_side, double distance) {
    double sides = floor(distance / (2 * half_side) + 0.5);
    col_vec along_first = vec(half_side, 0, 2 * half_side * sides - distance);
    return quat_rotate(turn_about(vec(0, 1, 0), sides * M_PI / 2), along_first);
}

static void laps_round_a_pillar_at_full_speed_are_not_overcharged(void **state) {
    (void)state;
    for (int speed = 5; speed <= 11; speed += 2) {
        col_mover settings = col_mover_default(speed);
        arena *place = open_floor(vec_all(0), &settings);
        arena_box(place, "pillar", vec(-1, 0, -1), vec(1, 9, 1));
        add_figure(place, PLAYER, BOX, round_a_square(1.4, 0), &settings);
        for (int i = 1; i <= 300; i++) {
            arena_tick(place, 0.2 * (i % 50 == 49 ? i + 1 : i)); /* a stall now and then */
            assert_accepted(arena_claim(place, round_a_square(1.4, 0.2 * i * speed)));
        }
    }
}

static void a_way_that_cannot_be_afforded_is_blocked(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "screen", vec(0.5, 0, -2), vec(0.6, 5, 2));
    assert_refused(arena_claim(place, vec(1.1, 0, 0)), COL_BLOCKED);
}

static void a_winding_way_needs_waypoints(void **state) {
    (void)state;
    col_mover settings = col_mover_default(30);
    const col_vec via[] = {{0, 0, 2.5}, {1.05, 0, 2.5}, {1.05, 0, -2.5}, {2.1, 0, -2.5}};
    for (size_t count = 0; count <= 4; count += 4) {
        arena *place = open_floor(vec_all(0), &settings);
        arena_box(place, "first", vec(0.5, 0, -50), vec(0.6, 5, 2));
        arena_box(place, "second", vec(1.5, 0, -2), vec(1.6, 5, 50));
        col_claim claim = {.to = vec(2.1, 0, 0), .via = via, .via_count = count};
        assert_refused(arena_judge(place, claim), count ? COL_ACCEPTED : COL_BLOCKED);
    }
}

static void other_movers_block_only_when_their_layer_is_listed(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    arena *place = open_with_wall(5, NULL);
    add_figure(place, "other", CAPSULE, vec(-1, 0, 0), &settings);
    assert_accepted(arena_claim(place, vec(-1, 0, 0)));
    arena_place(place, PLAYER, pose_at(vec_all(0)), true);
    settings.blocked_by = (col_layer_names){true, (const char *[]){"players"}, 1};
    settings.flying = true;
    set_mover(place, &settings);
    arena_tick(place, 1);
    assert_string_equal(arena_claim(place, vec(-1, 0, 0)).blocker, "other");
    assert_accepted(arena_claim(place, vec(2, 0, 0)));
}

static void a_trigger_blocks_nothing(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    col_body zone = col_body_default("zone", col_box(vec(0.1, 9, 9)));
    zone.position.x = 1;
    zone.trigger = true;
    arena_put(place, zone, false);
    assert_accepted(arena_claim(place, vec(1, 0, 0)));
}

static void a_mover_may_leave_a_door_that_shut_on_it_but_not_go_through(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "door", vec(0.1, 0, -9), vec(0.2, 5, 9));
    assert_accepted(arena_claim(place, vec(0, 0, 0)));
    assert_accepted(arena_claim(place, vec(0, 0, 0.5)));
    assert_string_equal(arena_claim(place, vec(1, 0, 0.5)).blocker, "door");
    assert_accepted(arena_claim(place, vec(-0.1, 0, 0.5)));
    assert_accepted(arena_claim(place, vec(-1, 0, 0.5)));
}

static void a_door_is_taken_as_the_client_saw_it(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_tick(place, 1);
    arena_box(place, "door", vec(1, 0, -9), vec(1.1, 5, 9));
    arena_tick(place, 1.2);
    col_claim claim = {.to = vec(1.5, 0, 0), .has_at = true, .at = 0.9};
    assert_accepted(arena_judge(place, claim));
    claim.at = 1.1;
    assert_accepted(arena_judge(place, claim));
    claim = (col_claim){.to = vec(0.5, 0, 0), .has_at = true, .at = 0.9}; /* it cannot go back */
    assert_refused(arena_judge(place, claim), COL_BLOCKED);
}

static void the_view_time_is_clamped(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_tick(place, 1);
    arena_box(place, "door", vec(1, 0, -9), vec(1.1, 5, 9));
    arena_tick(place, 1.6);
    assert_refused(arena_judge(place, (col_claim){.to = vec(2, 0, 0), .has_at = true, .at = 0.9}),
                   COL_BLOCKED);
}

static void no_tolerance_still_lets_a_mover_run_along_surfaces(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.tolerance = 0;
    arena *place = open_with_wall(5, &settings);
    assert_accepted(arena_claim(place, vec(0.6, 0, 0)));
    col_verdict verdict = arena_claim(place, vec(0.6, 0, 1));
    assert_accepted(verdict);
    assert_true(verdict.grounded);
    assert_refused(arena_claim(place, vec(0.601, 0, 1)), COL_BLOCKED);
}

static void a_huge_tolerance_does_not_open_walls(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.tolerance = 2;
    col_verdict verdict = arena_claim(open_with_wall(50, &settings), vec(2, 0, 0));
    assert_refused(verdict, COL_BLOCKED);
    assert_near(verdict.position.x, 0.96, MILLIMETRE);
}

static void movers_without_volume_walk_and_are_blocked(void **state) {
    (void)state;
    const col_shape shapes[] = {col_point(vec_all(0)), col_sphere(0), col_box(vec(0.3, 0, 0.3)),
                                col_segment(vec_all(0), vec(0, 1.8, 0))};
    col_mover settings = col_mover_default(6);
    for (int i = 0; i < 4; i++) {
        arena *place = open_with_wall(5, NULL);
        arena_mover(place, PLAYER, shapes[i], vec_all(0), &settings);
        col_verdict verdict = arena_claim(place, vec(0.5, 0, 0));
        assert_accepted(verdict);
        assert_true(verdict.grounded);
        assert_refused(arena_claim(place, vec(2, 0, 0)), COL_BLOCKED);
        assert_refused(arena_claim(place, vec(0.5, -0.5, 0)), COL_BLOCKED);
    }
}

static void top_down_movers_go_round_posts_in_the_plane(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    arena *place = open_empty(2, 0);
    arena_mover(place, PLAYER, col_sphere(0.4), vec_all(0), &settings);
    arena_box(place, "post", vec(0.8, -0.2, 0), vec(1.2, 0.2, 0));
    arena_tick(place, 1);
    col_verdict verdict = arena_claim(place, vec(2, 0, 0));
    assert_accepted(verdict);
    assert_false(verdict.grounded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_a_claim_and_is_named),
        cmocka_unit_test(the_tolerance_is_a_fixed_margin),
        cmocka_unit_test(too_fast_comes_before_blocked),
        cmocka_unit_test(a_wall_can_be_crossed_up_to_a_jump_and_a_step),
        cmocka_unit_test(the_way_round_a_corner_is_found_and_paid_for),
        cmocka_unit_test(laps_round_a_pillar_at_full_speed_are_not_overcharged),
        cmocka_unit_test(a_way_that_cannot_be_afforded_is_blocked),
        cmocka_unit_test(a_winding_way_needs_waypoints),
        cmocka_unit_test(other_movers_block_only_when_their_layer_is_listed),
        cmocka_unit_test(a_trigger_blocks_nothing),
        cmocka_unit_test(a_mover_may_leave_a_door_that_shut_on_it_but_not_go_through),
        cmocka_unit_test(a_door_is_taken_as_the_client_saw_it),
        cmocka_unit_test(the_view_time_is_clamped),
        cmocka_unit_test(no_tolerance_still_lets_a_mover_run_along_surfaces),
        cmocka_unit_test(a_huge_tolerance_does_not_open_walls),
        cmocka_unit_test(movers_without_volume_walk_and_are_blocked),
        cmocka_unit_test(top_down_movers_go_round_posts_in_the_plane),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
