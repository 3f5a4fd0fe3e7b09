/* Honest riders of trains, turntables and lifts, and what riding does not excuse. */
#include "tests/unit/core/referee/fixture.h"

#define DECK 50.0
#define INTERVAL 0.05

typedef struct journey {
    col_pose (*deck)(double time);
    col_vec (*rider)(double time); /* in the world */
    bool gives_at;
    double lag; /* between the client's view and the arrival of its claim */
    int bunch;  /* claims that arrive together */
} journey;

static arena *open_deck(col_pose deck, col_vec rider) {
    arena *place = open_floor(rider, NULL);
    col_shape slab = col_box(vec(16, 0.5, 12));
    slab.pose.position.y = -0.5;
    arena_add(place, "deck", slab, deck);
    return place;
}

/* Returns the time of the first claim refused in four seconds, or 0. */
static double first_refusal(arena *place, journey trip) {
    int sent = 0;
    for (int tick = 1; tick <= 80; tick++) {
        arena_tick(place, tick * INTERVAL);
        arena_place(place, "deck", trip.deck(place->time), false);
        while (tick % trip.bunch == 0 && (sent + 1) * INTERVAL <= place->time - trip.lag + 1e-9) {
            double time = ++sent * INTERVAL;
            col_claim claim = {.to = trip.rider(time), .has_at = trip.gives_at, .at = time};
            col_verdict verdict = arena_judge(place, claim);
            if (verdict.reason != COL_ACCEPTED) {
                return time;
            }
        }
    }
    return 0;
}

static void assert_honest(col_pose (*deck)(double), col_vec (*rider)(double), bool gives_at) {
    for (int bunch = 1; bunch <= 7; bunch += 3) {
        for (int late = 0; late < 2; late++) {
            journey trip = {deck, rider, gives_at, late * 0.1, bunch};
            double time = first_refusal(open_deck(deck(0), rider(0)), trip);
            if (time > 0) {
                fail_msg("refused at %g, in bunches of %d, %g late, %s `at`", time, bunch, trip.lag,
                         gives_at ? "with" : "without");
            }
        }
    }
}

/* One jump after another, with a short run between. */
static double hop(double time) {
    double flight = fmod(time, 1.2);
    return greater(5 * flight - 5 * flight * flight, 0);
}

static col_pose train(double time) {
    return pose_at(vec(20 * time, DECK, 0));
}

static col_vec train_runner(double time) {
    return vec(20 * time + 5.9 * time - 12, DECK + hop(time), 0);
}

static col_vec train_stander(double time) {
    return vec(20 * time, DECK, 0);
}

static void a_rider_may_run_and_jump_on_a_train(void **state) {
    (void)state;
    for (int gives_at = 0; gives_at < 2; gives_at++) {
        assert_honest(train, train_stander, gives_at);
        assert_honest(train, train_runner, gives_at);
    }
}

static col_pose turntable(double time) {
    return (col_pose){vec(0, DECK, 0), turn_about(vec(0, 1, 0), 1.5 * time)};
}

static col_vec turntable_walker(double time) {
    col_quat turn = turn_about(vec(0, 1, 0), (1.5 + 0.4) * time);
    return quat_rotate(turn, vec(10, DECK, 0));
}

static void a_rider_may_walk_round_a_turntable(void **state) {
    (void)state;
    assert_honest(turntable, turntable_walker, true);
    assert_honest(turntable, turntable_walker, false);
}

/* It runs against the turning for two seconds, which leaves carry unused, and then with it. */
static col_vec turntable_runner(double time) {
    double run = 0.59 * (fabs(time - 2) - 2);
    return quat_rotate(turn_about(vec(0, 1, 0), 1.5 * time + run), vec(10, DECK, 0));
}

static void unused_carry_does_not_bend_that_of_a_turntable(void **state) {
    (void)state;
    assert_honest(turntable, turntable_runner, true);
}

static col_pose rising_lift(double time) {
    return pose_at(vec(0, DECK + 15 * time, 0));
}

static col_vec rising_jumper(double time) {
    return vec(time, DECK + 15 * time + hop(time), 0);
}

static col_pose sinking_lift(double time) {
    return pose_at(vec(0, DECK - 4 * time, 0));
}

static col_vec sinking_jumper(double time) {
    return vec(time, DECK - 4 * time + hop(time), 0);
}

static void a_rider_may_jump_in_a_lift(void **state) {
    (void)state;
    assert_honest(rising_lift, rising_jumper, true);
    assert_honest(sinking_lift, sinking_jumper, true);
}

static col_pose bouncing_lift(double time) {
    return pose_at(vec(0, DECK + 8 * (1.1 - fabs(time - 1.1)), 0));
}

static void a_rider_may_jump_from_where_a_lift_turned_back(void **state) {
    (void)state;
    arena *place = open_deck(bouncing_lift(0), vec(0, DECK, 0));
    for (int tick = 1; tick <= 60; tick++) {
        arena_tick(place, tick * INTERVAL);
        arena_place(place, "deck", bouncing_lift(place->time), false);
        double flight = greater(place->time - 1.1, 0);
        double height = DECK + 8 * place->time + 5 * flight - 5 * flight * flight;
        if (tick % 4 == 0) {
            assert_accepted(arena_claim(place, vec(0, height, 0)));
        }
    }
}

static arena *open_pusher(double x_after_a_tick) {
    arena *place = open_floor(vec_all(0), NULL);
    arena_add(place, "pusher", col_box(vec(0.1, 9, 9)), pose_at(vec(-0.5, 0, 0)));
    arena_box(place, "wall", vec(1.2, 0, -9), vec(1.3, 9, 9));
    arena_tick(place, 0.2);
    arena_place(place, "pusher", pose_at(vec(x_after_a_tick, 0, 0)), false);
    return place;
}

static void a_mover_may_be_pushed_ahead_of_a_door(void **state) {
    (void)state;
    assert_accepted(arena_claim(open_pusher(0.1), vec(0.6, 0, 0)));
    assert_refused(arena_claim(open_pusher(-0.3), vec(-1, 0, 0)), COL_BLOCKED);
    assert_refused(arena_claim(open_pusher(-1), vec(-1.6, 0, 0)), COL_BLOCKED);
    assert_refused(arena_claim(open_pusher(1.5), vec(2, 0, 0)), COL_BLOCKED); /* by the wall */
}

static void a_push_from_the_side_is_not_charged_to_the_mover(void **state) {
    (void)state;
    arena *place = open_pusher(-0.5);
    require_ok(col_world_remove(place->world, "wall"));
    for (int tick = 1; tick <= 40; tick++) {
        arena_tick(place, 0.2 + tick * INTERVAL);
        double x = 12 * tick * INTERVAL;
        arena_place(place, "pusher", pose_at(vec(x - 0.5, 0, 0)), false);
        assert_accepted(arena_claim(place, vec(x, 0, 4 * tick * INTERVAL)));
    }
}

static col_vec train_leaver(double time) {
    double flight = greater(time - 1, 0);
    double z = 11 + 5 * flight;
    return vec(20 * time, DECK + 5 * flight - 5 * flight * flight, z);
}

static void a_jump_from_a_train_keeps_its_velocity(void **state) {
    (void)state;
    assert_honest(train, train_leaver, true);
    assert_honest(train, train_leaver, false);
}

static col_pose shuttle(double time) {
    return pose_at(vec(10 * (time < 1.4 ? time : 2.8 - time), DECK, 0));
}

/* It jumps at 1.3, just before the shuttle turns back, and lands on it at 2.3. */
static col_vec shuttle_jumper(double time) {
    double flight = clamp(time - 1.3, 0, 1);
    double x = 10 * (lesser(time, 2.3) - greater(time - 2.3, 0)) - 10;
    return vec(x, DECK + 5 * flight - 5 * flight * flight, 0);
}

static void a_jump_keeps_its_velocity_when_the_platform_turns_back(void **state) {
    (void)state;
    assert_honest(shuttle, shuttle_jumper, true);
}

/* It runs against the shuttle, which leaves carry unused, and then on the same way, with it. */
static col_vec shuttle_runner(double time) {
    return vec(shuttle(time).position.x + 12 - 5.9 * time, DECK, 0);
}

static void unused_carry_does_not_cancel_that_of_the_way_back(void **state) {
    (void)state;
    assert_honest(shuttle, shuttle_runner, true);
}

static col_vec train_boarder(double time) {
    return vec(20 + 20 * greater(time - 1, 0), DECK + 5 - 5 * square(lesser(time, 1)), 0);
}

static void a_mover_that_drops_onto_a_train_is_carried(void **state) {
    (void)state;
    assert_honest(train, train_boarder, true);
    assert_honest(train, train_boarder, false);
}

static col_vec train_speeder(double time) {
    return vec(20 * time + 9 * time - 12, DECK, 0);
}

static col_vec train_side_speeder(double time) {
    return vec(20 * time, DECK, 9 * time - 12);
}

static void a_train_excuses_only_its_own_motion(void **state) {
    (void)state;
    /* 3 a second too fast uses up the allowance in under a second. */
    col_vec (*const cheats[])(double) = {train_speeder, train_side_speeder};
    for (int i = 0; i < 2; i++) {
        journey trip = {train, cheats[i], true, 0, 1};
        assert_near(first_refusal(open_deck(train(0), cheats[i](0)), trip), 0.95, 0.11);
    }
}

static void a_platform_that_teleports_takes_no_one_along(void **state) {
    (void)state;
    arena *place = open_deck(train(0), train_stander(0));
    assert_accepted(arena_claim(place, train_stander(0)));
    arena_tick(place, 0.1);
    arena_place(place, "deck", train(0.5), true);
    assert_refused(arena_claim(place, train_stander(0.5)), COL_TOO_FAST);
}

static void a_platform_that_is_removed_lets_its_rider_fall(void **state) {
    (void)state;
    arena *place = open_deck(train(0), train_stander(0));
    assert_true(arena_claim(place, train_stander(0)).grounded);
    require_ok(col_world_remove(place->world, "deck"));
    arena_tick(place, 3);
    assert_refused(arena_claim(place, train_stander(0)), COL_AIRBORNE);
}

static void a_train_carries_no_one_through_a_wall(void **state) {
    (void)state;
    arena *place = open_deck(train(0), train_stander(0));
    arena_box(place, "tunnel mouth", vec(1, DECK + 1, -20), vec(1.1, DECK + 9, 20));
    assert_accepted(arena_claim(place, train_stander(0)));
    arena_tick(place, 0.1);
    arena_place(place, "deck", train(0.1), false);
    col_verdict verdict = arena_claim(place, train_stander(0.1));
    assert_refused(verdict, COL_BLOCKED);
    assert_near(verdict.position.x, 0.68, MILLIMETRE);
}

static void the_walls_of_a_carriage_move_with_its_rider(void **state) {
    (void)state;
    arena *place = open_deck(train(0), train_stander(0));
    arena_add(place, "rear", col_box(vec(0.05, 5, 12)), pose_at(vec(-0.45, DECK, 0)));
    arena_add(place, "front", col_box(vec(0.05, 5, 12)), pose_at(vec(0.45, DECK, 0)));
    for (int tick = 1; tick <= 10; tick++) {
        arena_tick(place, tick * 0.1);
        arena_place(place, "deck", train(place->time), false);
        arena_place(place, "rear", pose_at(vec(2 * tick - 0.45, DECK, 0)), false);
        arena_place(place, "front", pose_at(vec(2 * tick + 0.45, DECK, 0)), false);
        assert_accepted(arena_claim(place, train_stander(place->time)));
    }
    assert_string_equal(arena_claim(place, vec(21, DECK, 0)).blocker, "front");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_may_run_and_jump_on_a_train),
        cmocka_unit_test(a_rider_may_walk_round_a_turntable),
        cmocka_unit_test(unused_carry_does_not_bend_that_of_a_turntable),
        cmocka_unit_test(a_rider_may_jump_in_a_lift),
        cmocka_unit_test(a_rider_may_jump_from_where_a_lift_turned_back),
        cmocka_unit_test(a_mover_may_be_pushed_ahead_of_a_door),
        cmocka_unit_test(a_push_from_the_side_is_not_charged_to_the_mover),
        cmocka_unit_test(a_jump_from_a_train_keeps_its_velocity),
        cmocka_unit_test(a_jump_keeps_its_velocity_when_the_platform_turns_back),
        cmocka_unit_test(unused_carry_does_not_cancel_that_of_the_way_back),
        cmocka_unit_test(a_mover_that_drops_onto_a_train_is_carried),
        cmocka_unit_test(a_train_excuses_only_its_own_motion),
        cmocka_unit_test(a_platform_that_teleports_takes_no_one_along),
        cmocka_unit_test(a_platform_that_is_removed_lets_its_rider_fall),
        cmocka_unit_test(a_train_carries_no_one_through_a_wall),
        cmocka_unit_test(the_walls_of_a_carriage_move_with_its_rider),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
