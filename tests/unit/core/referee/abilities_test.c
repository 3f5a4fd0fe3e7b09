/* Worked examples of further jumps, walls, ladders and pads. A jump takes off at 5, and is 1.25
 * high. */
#include "tests/unit/core/referee/fixture.h"
#include "tests/unit/core/referee/gifts.h"
#include "tests/unit/core/referee/journal.h"

static col_verdict claim_at(arena *place, double time, col_vec to) {
    arena_tick(place, time);
    return arena_claim(place, to);
}

static arena *open_with_air_jumps(uint32_t jumps) {
    col_mover settings = col_mover_default(6);
    settings.air_jumps = jumps;
    return open_floor(vec_all(0), &settings);
}

static void one_claim_may_hold_several_jumps(void **state) {
    (void)state;
    arena *place = open_with_air_jumps(2);
    assert_accepted(claim_at(place, 1.5, vec(0, 3.75, 0)));
    col_verdict verdict = arena_claim(place, vec(0, 4, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_true(fabs(verdict.excess - 0.17) < MILLIMETRE);
}

static void a_double_jump_clears_a_fence_between_two_claims(void **state) {
    (void)state;
    for (uint32_t jumps = 0; jumps <= 1; jumps++) {
        arena *place = open_with_air_jumps(jumps);
        arena_box(place, "fence", vec(0.5, 0, -50), vec(0.6, 2.3, 50));
        assert_int_equal(claim_at(place, 2, vec(1.2, 0, 0)).reason,
                         jumps ? COL_ACCEPTED : COL_BLOCKED);
    }
}

static void a_push_gives_no_jump_back(void **state) {
    (void)state;
    arena *place = open_with_air_jumps(1);
    assert_accepted(claim_at(place, 1, vec(0, 2.5, 0)));
    arena_push(place, vec(0, 5, 0), 0.1);
    assert_accepted(claim_at(place, 1.5, vec(0, 3.75, 0)));
    assert_refused(claim_at(place, 1.6, vec(0, 4, 0)), COL_AIRBORNE);
}

static void a_steady_run_beside_a_wall_is_no_slide(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.has_wall_slide_speed = true;
    for (int touches = 0; touches <= 1; touches++) {
        arena *place = open_floor(vec(0, 30, 0), &settings);
        arena_box(place, "wall", vec(touches ? 0.45 : 0.55, 0, -50), vec(2, 50, 50));
        col_reason reason = COL_ACCEPTED;
        for (int i = 1; i <= 30 && reason == COL_ACCEPTED; i++) {
            reason = claim_at(place, 0.1 * i, vec(0, 30, 0.6 * i)).reason;
        }
        assert_int_equal(reason, touches ? COL_ACCEPTED : COL_AIRBORNE);
    }
}

static void a_ladder_may_be_faster_than_any_jump(void **state) {
    (void)state;
    col_mover settings = col_mover_default(1);
    settings.jump_height = 0;
    arena *place = open_floor(vec_all(0), &settings);
    add_ladder(place, "ladder", vec(-1, 0, -1), vec(1, 90, 1), 4);
    for (int i = 1; i <= 50; i++) {
        col_verdict verdict = claim_at(place, 0.1 * i, vec(0, 0.4 * i, 0));
        assert_accepted(verdict);
        assert_false(verdict.grounded);
    }
}

static void a_ladder_can_be_caught_at_the_top_of_a_launch(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    add_pad(place, "pad", vec(-1, 0, -1), vec(1, 0.1, 1), (col_launch){vec(0, 20, 0), 0.1});
    add_ladder(place, "ladder", vec(-1, 0, -1), vec(1, 90, 1), 1);
    for (int i = 1; i <= 60; i++) {
        double flown = lesser(0.1 * i, 2);
        double height = 20 * flown - GRAVITY * square(flown) / 2 + (0.1 * i - flown);
        assert_accepted(claim_at(place, 0.1 * i, vec(0, height, 0)));
    }
}

static void a_double_jump_in_a_ladder_can_be_climbed_on_from(void **state) {
    (void)state;
    arena *place = open_with_air_jumps(1);
    add_ladder(place, "ladder", vec(-1, 0, -1), vec(1, 90, 1), 1);
    for (int i = 1; i <= 60; i++) {
        double jumped = lesser(0.1 * i, 1);
        assert_accepted(claim_at(place, 0.1 * i, vec(0, 2.5 * jumped + 0.1 * i - jumped, 0)));
    }
}

/* The ladder is on a mast, and the deck is at its foot. */
static void place_ship(arena *place, double time, col_vec velocity) {
    col_vec at = vec_scale(velocity, time);
    arena_tick(place, time);
    arena_box(place, "deck", vec_add(at, vec(-2, -1, -2)), vec_add(at, vec(2, 0, 2)));
    arena_box(place, "mast", vec_add(at, vec(0.5, 0, -1)), vec_add(at, vec(1, 90, 1)));
    add_ladder(place, "ladder", vec_add(at, vec(0.25, 0, -0.5)), vec_add(at, vec(0.5, 90, 0.5)), 2);
}

static arena *open_ship(void) {
    arena *place = open_empty(3, GRAVITY);
    col_mover settings = col_mover_default(6);
    place_ship(place, 0, vec_all(0));
    add_figure(place, PLAYER, CAPSULE, vec_all(0), &settings);
    return place;
}

/* Returns the time of the first refusal, or INFINITY. The ladder allows 2 a second. */
static double climb_aboard(arena *place, col_vec velocity, double speed, double interval) {
    for (int i = 1; i * interval <= 6; i++) {
        double time = i * interval;
        place_ship(place, time, velocity);
        col_vec to = vec_scale(vec_add(velocity, vec(0, speed, 0)), time);
        if (arena_claim(place, to).reason != COL_ACCEPTED) {
            return time;
        }
    }
    return INFINITY;
}

static void a_ladder_that_moves_carries_its_climber(void **state) {
    (void)state;
    const col_vec velocities[] = {{10, 0, 0}, {-10, 0, 0}, {0, 0, 20}, {0, 3, 0},
                                  {0, 12, 0}, {0, -5, 0},  {8, 4, -8}};
    for (size_t i = 0; i < sizeof velocities / sizeof *velocities; i++) {
        assert_true(isinf(climb_aboard(open_ship(), velocities[i], 2, 0.05)));
        assert_true(isinf(climb_aboard(open_ship(), velocities[i], 2, 0.2)));
    }
}

static void a_ladder_that_moves_is_climbed_no_faster(void **state) {
    (void)state;
    assert_true(climb_aboard(open_ship(), vec(10, 0, 0), 3, 0.05) < 4);
    assert_true(climb_aboard(open_ship(), vec(0, 3, 0), 3, 0.05) < 6);
}

static void a_zone_that_sinks_takes_no_height_away(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, 20, 0), NULL);
    for (int i = 0; i <= 40; i++) {
        arena_tick(place, 0.1 * (i + 1));
        add_ladder(place, "water", vec(-9, -i, -9), vec(9, 90 - i, 9), 0);
        assert_accepted(arena_claim(place, vec(0, 20, 0)));
    }
}

static void a_jump_off_a_ladder_keeps_its_velocity(void **state) {
    (void)state;
    arena *place = open_ship();
    assert_true(isinf(climb_aboard(place, vec(0, 4, 20), 2, 0.125)));
    for (int i = 1; i <= 20; i++) {
        double flown = 0.1 * i;
        double height = 36 + 9 * flown - GRAVITY * square(flown) / 2;
        place_ship(place, 6 + flown, vec(0, 4, 20));
        assert_accepted(arena_claim(place, vec(-5 * flown, height, 20 * (6 + flown))));
    }
}

static void a_rest_on_a_ladder_outlasts_a_reload(void **state) {
    (void)state;
    arena *place = open_empty(3, GRAVITY);
    col_mover settings = col_mover_default(6);
    add_ladder(place, "ladder", vec(-1, -9, -1), vec(0, 9, 1), 2);
    add_figure(place, PLAYER, CAPSULE, vec(0.3, 0, 0), &settings);
    journal *kept = journal_open(place);
    assert_accepted(claim_at(place, 0.1, vec(0.3, 0.2, 0)));
    journal_note(kept, place);
    arena_tick(place, 9);
    journal_note(kept, place);
    journal_reload(kept, place);
    journal_close(kept);
    assert_accepted(claim_at(place, 9.2, vec(1.5, 1, 0)));
}

static void a_pad_pushes_within_the_claim_that_reaches_it(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    add_pad(place, "pad", vec(2, 0, -1), vec(3, 0.1, 1), (col_launch){vec(20, 0, 0), 0.5});
    assert_accepted(claim_at(place, 0.5, vec(13, 0, 0)));
    assert_refused(arena_claim(place, vec(13.2, 0, 0)), COL_TOO_FAST);
}

/* Each frame moves before gravity slows it. Higher than that is refused. */
static void expect_launch_by_frames(arena *place, double height, double speed) {
    const double interval = 1.0 / 60;
    double time = 0;
    for (int i = 0; speed > GRAVITY * interval * i; i++) {
        height += (speed - GRAVITY * interval * i) * interval;
        time += interval;
        assert_accepted(claim_at(place, time, vec(0, height, 0)));
    }
    assert_refused(claim_at(place, time + interval, vec(0, height + 0.1, 0)), COL_AIRBORNE);
}

static void a_strong_launch_may_lack_gravity_in_its_first_frame(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.jump_height = 0;
    arena *place = open_floor(vec(0, 0.2, 0), &settings);
    add_pad(place, "pad", vec(-1, 0, -1), vec(1, 0.2, 1), (col_launch){vec(0, 30, 0), 1});
    expect_launch_by_frames(place, 0.2, 30);

    place = open_floor(vec_all(0), &settings);
    arena_push(place, vec(0, 30, 0), 1);
    expect_launch_by_frames(place, 0, 30);
}

static void only_a_trigger_may_be_a_zone(void **state) {
    (void)state;
    arena *place = open_empty(3, GRAVITY);
    col_body described = col_body_default("zone", col_sphere(1));
    described.has_climb = true;
    assert_int_equal(col_world_put(place->world, &described, false), COL_INVALID);
    described.trigger = true;
    described.launch = &(col_launch){vec(0, 1, 0), -1};
    assert_int_equal(col_world_put(place->world, &described, false), COL_INVALID);
    assert_int_equal(col_world_note_pause(place->world, 1), COL_CONFLICT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_claim_may_hold_several_jumps),
        cmocka_unit_test(a_double_jump_clears_a_fence_between_two_claims),
        cmocka_unit_test(a_push_gives_no_jump_back),
        cmocka_unit_test(a_steady_run_beside_a_wall_is_no_slide),
        cmocka_unit_test(a_ladder_may_be_faster_than_any_jump),
        cmocka_unit_test(a_ladder_can_be_caught_at_the_top_of_a_launch),
        cmocka_unit_test(a_double_jump_in_a_ladder_can_be_climbed_on_from),
        cmocka_unit_test(a_ladder_that_moves_carries_its_climber),
        cmocka_unit_test(a_ladder_that_moves_is_climbed_no_faster),
        cmocka_unit_test(a_zone_that_sinks_takes_no_height_away),
        cmocka_unit_test(a_jump_off_a_ladder_keeps_its_velocity),
        cmocka_unit_test(a_rest_on_a_ladder_outlasts_a_reload),
        cmocka_unit_test(a_pad_pushes_within_the_claim_that_reaches_it),
        cmocka_unit_test(a_strong_launch_may_lack_gravity_in_its_first_frame),
        cmocka_unit_test(only_a_trigger_may_be_a_zone),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
