/* The allowances, and what pushes add. At 6 a second, a full one is 6 * 0.5 + 0.08 = 3.08. */
#include "tests/unit/core/referee/fixture.h"

static void a_dash_is_cut_to_the_allowance_and_paid_for(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_tick(place, 10);
    col_verdict verdict = arena_claim(place, vec(3, 0, 4));
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.excess, 1.92, 1e-6);
    assert_vec_near(verdict.position, vec(1.848, 0, 2.464), 1e-6);
    assert_null(verdict.blocker);
    assert_true(verdict.grounded);
    arena_tick(place, 10.1);
    assert_near(arena_claim(place, vec(3, 0, 4)).excess, 1.32, 1e-5);
}

static void a_bunch_passes_up_to_the_burst(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    for (int i = 1; i <= 10; i++) {
        assert_accepted(arena_claim(place, vec(0.3 * i, 0, 0)));
    }
    assert_near(arena_claim(place, vec(3.3, 0, 0)).excess, 0.22, 1e-6);
}

static void a_clock_ten_percent_fast_runs_out(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    /* The first claim leaves 3.08 - 0.33, and each one after it takes 0.03 more. */
    for (int i = 1; i <= 93; i++) {
        arena_tick(place, i * 0.05);
        assert_refused(arena_claim(place, vec(0.33 * i, 0, 0)),
                       i < 93 ? COL_ACCEPTED : COL_TOO_FAST);
    }
}

static void waypoints_are_paid_for(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    col_claim claim = {.to = vec(0, 0, 0), .via = &(col_vec){2, 0, 0}, .via_count = 1};
    col_verdict verdict = arena_judge(place, claim);
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.excess, 0.92, 1e-6);
    assert_vec_near(verdict.position, vec(0.92, 0, 0), 1e-6);
}

static void falling_has_its_own_allowance(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.max_fall_speed = 20;
    arena *place = open_floor(vec(0, 50, 0), &settings);
    col_verdict verdict = arena_claim(place, vec(0, 38, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.excess, 12 - 10.08, 1e-6);
    assert_accepted(arena_claim(place, vec(3, verdict.position.y, 0)));
}

static void rising_has_its_own_allowance(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.max_slope = 45; /* (5 + 6 * tan 45) * 0.5 + 0.08 = 5.58 */
    arena *place = open_floor(vec_all(0), &settings);
    for (int i = 0; i < 5; i++) {
        assert_accepted(arena_claim(place, vec(0, 1, 0)));
        assert_accepted(arena_claim(place, vec(0, 0, 0)));
    }
    col_verdict verdict = arena_claim(place, vec(0, 1, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_vec_near(verdict.position, vec(0, 0.58, 0), 1e-6);
}

static void a_flyer_pays_in_every_direction(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.flying = true;
    arena *place = open_floor(vec_all(0), &settings);
    assert_near(arena_claim(place, vec(3, 4, 0)).excess, 1.92, 1e-6);
}

static void a_push_serves_once_and_only_its_own_way(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(20, 0, 0), 0.25);
    assert_near(arena_claim(place, vec(-4, 0, 0)).excess, 0.92, 1e-6);
    assert_accepted(arena_claim(place, vec(1.9, 0, 0)));
    assert_near(arena_claim(place, vec(2.5, 0, 0)).excess, 0.58, 1e-6);
}

static void a_push_expires_after_the_burst_and_its_seconds(void **state) {
    (void)state;
    for (int late = 0; late < 2; late++) {
        arena *place = open_floor(vec_all(0), NULL);
        arena_push(place, vec(20, 0, 0), 0.25);
        arena_tick(place, late ? 0.76 : 0.74);
        assert_refused(arena_claim(place, vec(8, 0, 0)), late ? COL_TOO_FAST : COL_ACCEPTED);
    }
}

static void a_mover_may_run_while_it_is_pushed(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_push(place, vec(10, 0, 0), 2);
    for (int i = 1; i <= 80; i++) {
        double time = i * 0.05;
        arena_tick(place, time);
        assert_accepted(arena_claim(place, vec(10 * lesser(time, 2) + 3.6 * time, 0, 4.8 * time)));
    }
}

/* The push goes first on all of the way ahead, and the mover's own 5 are paid as 3 and then 4. */
static void a_run_at_a_slant_to_a_push_costs_only_its_length(void **state) {
    (void)state;
    col_mover settings = col_mover_default(10);
    arena *place = open_floor(vec_all(0), &settings);
    arena_push(place, vec(8, 0, 0), 0.5);
    assert_accepted(arena_claim(place, vec(4, 0, 3)));
    assert_accepted(arena_claim(place, vec(8, 0, 3)));
    assert_near(arena_claim(place, vec(9, 0, 3)).excess, 0.92, 1e-6);
}

static void pushes_add_up_however_many_there_are(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    for (int i = 0; i < 20; i++) {
        arena_push(place, vec(10, 0, 0), 0.1);
    }
    assert_near(arena_claim(place, vec(24, 0, 0)).excess, 0.92, 1e-6);
}

static void without_a_burst_only_the_tolerance_is_left(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.burst = 0;
    arena *place = open_floor(vec_all(0), &settings);
    arena_tick(place, 1);
    assert_near(arena_claim(place, vec(1, 0, 0)).position.x, 0.08, 1e-6);
}

static void without_speed_the_tolerance_is_given_only_once(void **state) {
    (void)state;
    col_mover settings = col_mover_default(0);
    arena *place = open_floor(vec_all(0), &settings);
    for (int i = 1; i <= 5; i++) {
        arena_tick(place, i);
        assert_near(arena_claim(place, vec(1, 0, 0)).position.x, 0.08, 1e-6);
    }
    assert_accepted(arena_claim(place, vec_add(arena_position(place, PLAYER), vec(0, 1, 0))));
}

static void a_lower_speed_applies_at_once(void **state) {
    (void)state;
    col_mover settings = col_mover_default(12);
    arena *place = open_floor(vec_all(0), &settings);
    arena_tick(place, 1);
    settings.max_speed = 2;
    set_mover(place, &settings);
    assert_near(arena_claim(place, vec(2, 0, 0)).excess, 0.92, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dash_is_cut_to_the_allowance_and_paid_for),
        cmocka_unit_test(a_bunch_passes_up_to_the_burst),
        cmocka_unit_test(a_clock_ten_percent_fast_runs_out),
        cmocka_unit_test(waypoints_are_paid_for),
        cmocka_unit_test(falling_has_its_own_allowance),
        cmocka_unit_test(rising_has_its_own_allowance),
        cmocka_unit_test(a_flyer_pays_in_every_direction),
        cmocka_unit_test(a_push_serves_once_and_only_its_own_way),
        cmocka_unit_test(a_push_expires_after_the_burst_and_its_seconds),
        cmocka_unit_test(a_mover_may_run_while_it_is_pushed),
        cmocka_unit_test(a_run_at_a_slant_to_a_push_costs_only_its_length),
        cmocka_unit_test(pushes_add_up_however_many_there_are),
        cmocka_unit_test(without_a_burst_only_the_tolerance_is_left),
        cmocka_unit_test(without_speed_the_tolerance_is_given_only_once),
        cmocka_unit_test(a_lower_speed_applies_at_once),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
