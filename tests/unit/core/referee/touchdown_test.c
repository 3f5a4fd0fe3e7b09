/* A landing ends earlier jumps. With gravity 20, a jump of 1.25 takes off at about 7. */
#include "tests/unit/core/referee/fixture.h"
#include "tests/unit/core/referee/gifts.h"

#define STRONG_GRAVITY 20.0
#define STEP_SECONDS 0.05

/* The player stands at the edge of a roof, 6 high, that ends at x = 0. */
static arena *open_roof(uint32_t air_jumps) {
    col_mover settings = col_mover_default(6);
    settings.air_jumps = air_jumps;
    arena *place = open_empty(3, STRONG_GRAVITY);
    arena_box(place, "floor", vec(-50, -1, -50), vec(50, 0, 50));
    arena_box(place, "roof", vec(-50, 5.9, -50), vec(0, 6, 50));
    add_figure(place, PLAYER, CAPSULE, vec(0, 6, 0), &settings);
    arena_tick(place, 0);
    assert_accepted(arena_claim(place, vec(0, 6, 0)));
    return place;
}

static col_verdict step_to(arena *place, double height) {
    arena_tick(place, place->time + STEP_SECONDS);
    return arena_claim(place, vec(1.2, height, 0));
}

static void drop_to_floor(arena *place, int steps) {
    assert_accepted(step_to(place, 6));
    for (int i = steps - 1; i >= 0; i--) {
        assert_accepted(step_to(place, 6.0 * i / steps));
    }
}

/* Returns the greatest height that it is left at. */
static double rise_greedily(arena *place) {
    double highest = 0;
    for (int i = 0; i < 14; i++) {
        double height = arena_position(place, PLAYER).y + 10 * STEP_SECONDS;
        highest = greater(highest, step_to(place, height).position.y);
    }
    return highest;
}

static void a_landing_leaves_only_the_jumps_from_there(void **state) {
    (void)state;
    for (uint32_t air_jumps = 0; air_jumps <= 2; air_jumps++) {
        for (int rest = 0; rest <= 4; rest += 4) {
            arena *place = open_roof(air_jumps);
            drop_to_floor(place, rest + 1);
            for (int i = 0; i < rest; i++) {
                assert_accepted(step_to(place, 0));
            }
            assert_near(rise_greedily(place), 1.25 * (1 + air_jumps) + 0.08, 0.01);
        }
    }
}

static void a_landing_ends_a_further_jump_too(void **state) {
    (void)state;
    arena *place = open_roof(1);
    assert_accepted(step_to(place, 7));
    assert_accepted(step_to(place, 8));
    drop_to_floor(place, 3);
    assert_near(rise_greedily(place), 2.58, 0.01);
}

static void a_wall_beside_a_landing_can_still_be_jumped_from(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.wall_jumps = 1;
    arena *place = open_floor(vec(0, 1, 0), &settings);
    arena_box(place, "wall", vec(-2, 0, -5), vec(-0.9, 9, 5));
    assert_true(arena_claim(place, vec_all(0)).grounded);
    arena_tick(place, 0.2);
    assert_accepted(arena_claim(place, vec(1.2, 0.9, 0)));
    arena_tick(place, 0.5);
    assert_accepted(arena_claim(place, vec(2, 1.65, 0)));
}

static void fly_up(arena *place, double speed) {
    for (int i = 1; i * STEP_SECONDS <= speed / STRONG_GRAVITY; i++) {
        double flown = i * STEP_SECONDS;
        assert_accepted(step_to(place, speed * flown - STRONG_GRAVITY * square(flown) / 2));
    }
}

static void a_launch_may_reach_its_client_after_a_landing(void **state) {
    (void)state;
    arena *place = open_roof(0);
    arena_push(place, vec(0, 14, 0), 0.1);
    drop_to_floor(place, 6);
    assert_accepted(step_to(place, 0));
    fly_up(place, 14);
}

static void a_pad_launches_a_mover_that_lands_on_it(void **state) {
    (void)state;
    arena *place = open_roof(0);
    add_pad(place, "pad", vec(0.5, 0, -1), vec(2, 0.1, 1), (col_launch){vec(0, 14, 0), 0.7});
    drop_to_floor(place, 6);
    fly_up(place, 14);
}

/* It jumps from a lift that rises at 10. A game server may pass on the same place several times. */
static void a_ledge_that_is_brushed_on_the_way_up_is_no_landing(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, 1, 0), NULL);
    arena_box(place, "lift", vec(-1, 0, -1), vec(1, 1, 1));
    arena_box(place, "ledge", vec(1.5, 10.7, -1), vec(3, 10.8, 1));
    arena_tick(place, 0.1);
    assert_accepted(arena_claim(place, vec(0.5, 1, 0)));
    arena_tick(place, 0.2);
    arena_place(place, "lift", pose_at(vec(0, 1.5, 0)), false);
    assert_accepted(arena_claim(place, vec(1, 2, 0)));
    for (int i = 1; i <= 15; i++) {
        double flown = 0.1 * i;
        col_vec to = vec(i == 8 ? 1.55 : 1, 2 + 15 * flown - GRAVITY * square(flown) / 2, 0);
        arena_tick(place, 0.2 + flown);
        for (int repeat = 0; repeat < 3; repeat++) {
            col_verdict verdict = arena_claim(place, to);
            assert_accepted(verdict);
            assert_int_equal(verdict.grounded, i == 8);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_leaves_only_the_jumps_from_there),
        cmocka_unit_test(a_landing_ends_a_further_jump_too),
        cmocka_unit_test(a_wall_beside_a_landing_can_still_be_jumped_from),
        cmocka_unit_test(a_launch_may_reach_its_client_after_a_landing),
        cmocka_unit_test(a_pad_launches_a_mover_that_lands_on_it),
        cmocka_unit_test(a_ledge_that_is_brushed_on_the_way_up_is_no_landing),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
