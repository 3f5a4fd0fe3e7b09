/* Pushes that walls and ceilings turn aside. At 1 a second, a full allowance is only 0.58. */
#include "tests/unit/core/referee/fixture.h"
#include "tests/unit/core/referee/gifts.h"
#include "tests/unit/core/referee/journal.h"

#define OWN_DISTANCE 0.58

static arena *open_slow(void) {
    col_mover settings = col_mover_default(1);
    return open_floor(vec_all(0), &settings);
}

/* The wall runs along x as far as `end`, and the player is `gap` from it. */
static arena *open_wall(double gap, double end) {
    arena *place = open_slow();
    arena_box(place, "wall", vec(-50, 0, 0.4 + gap), vec(end, 9, 2 + gap));
    return place;
}

/* Returns how far along x the player gets with many claims at one moment. */
static double creep(arena *place) {
    for (int i = 0; i < 100; i++) {
        arena_claim(place, vec_add(arena_position(place, PLAYER), vec(0.25, 0, 0)));
    }
    return arena_position(place, PLAYER).x;
}

static void a_wall_leaves_a_push_what_a_slide_would(void **state) {
    (void)state;
    for (int along = 0; along <= 12; along += 3) {
        arena *place = open_wall(0, 50);
        arena_push(place, vec(along, 0, 16), 0.5);
        /* Its own run is at a slant too, and cancels the part of the push that goes into the wall.
         */
        double own = OWN_DISTANCE * hypot(along, 16) / 16;
        assert_near(creep(place), along * 0.5 + own, MILLIMETRE);
    }
}

static void a_wall_does_not_turn_a_push_back(void **state) {
    (void)state;
    arena *place = open_wall(0, 50);
    arena_push(place, vec(-12, 0, 16), 0.5);
    assert_near(creep(place), OWN_DISTANCE, MILLIMETRE);
}

static void what_goes_along_a_wall_comes_out_of_the_push(void **state) {
    (void)state;
    arena *place = open_wall(0, 5.5);
    arena_push(place, vec(12, 0, 16), 0.5);
    assert_accepted(arena_claim(place, vec(6, 0, 0)));
    assert_near(arena_claim(place, vec(12, 0, 8)).excess, 10 - 4 - OWN_DISTANCE, MILLIMETRE);
}

static void a_wall_that_is_not_met_turns_nothing(void **state) {
    (void)state;
    arena *place = open_wall(1, 50);
    arena_push(place, vec(12, 0, 16), 0.5);
    assert_near(creep(place), OWN_DISTANCE / 0.8, MILLIMETRE);
}

static void a_wall_beyond_a_correction_turns_nothing(void **state) {
    (void)state;
    arena *place = open_slow();
    arena_box(place, "wall", vec(10, 0, 0.4), vec(50, 9, 2));
    arena_push(place, vec(12, 0, 16), 0.5);
    col_verdict verdict = arena_claim(place, vec(20, 0, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.position.x, OWN_DISTANCE / 0.8, MILLIMETRE);
}

static void a_turned_push_goes_on_past_the_wall_and_through_a_restart(void **state) {
    (void)state;
    arena *place = open_wall(0, 1);
    journal *kept = journal_open(place);
    arena_tick(place, 0.1);
    arena_push(place, vec(12, 0, 16), 0.5);
    assert_accepted(arena_claim(place, vec(3, 0, 0)));
    journal_note(kept, place);
    journal_reload(kept, place);
    journal_close(kept);
    arena_tick(place, 0.2);
    assert_accepted(arena_claim(place, vec(6, 0, 0)));
    assert_refused(arena_claim(place, vec(7, 0, 0)), COL_TOO_FAST);
}

static void a_sloping_ceiling_turns_a_launch_aside(void **state) {
    (void)state;
    arena *place = open_slow();
    col_shape slab = col_box(vec(20, 0.5, 20));
    col_pose pose = {vec(0, 1.4 + 0.9 * M_SQRT2, 0), turn_about(vec(0, 0, 1), M_PI / 4)};
    arena_add(place, "ceiling", slab, pose);
    arena_push(place, vec(0, 20, 0), 0.1);
    for (int i = 1; i <= 5; i++) {
        arena_tick(place, i * 0.1);
        assert_accepted(arena_claim(place, vec(0.8 * i, 0.8 * i, 0)));
    }
}

static void a_wall_turns_the_push_of_a_pad(void **state) {
    (void)state;
    arena *place = open_wall(0, 50);
    add_pad(place, "pad", vec(-1, 0, -1), vec(0, 0.1, 1), (col_launch){vec(12, 0, 16), 0.5});
    for (int i = 1; i <= 5; i++) {
        arena_tick(place, i * 0.1);
        assert_accepted(arena_claim(place, vec(1.2 * i, 0, 0)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_leaves_a_push_what_a_slide_would),
        cmocka_unit_test(a_wall_does_not_turn_a_push_back),
        cmocka_unit_test(what_goes_along_a_wall_comes_out_of_the_push),
        cmocka_unit_test(a_wall_that_is_not_met_turns_nothing),
        cmocka_unit_test(a_wall_beyond_a_correction_turns_nothing),
        cmocka_unit_test(a_turned_push_goes_on_past_the_wall_and_through_a_restart),
        cmocka_unit_test(a_sloping_ceiling_turns_a_launch_aside),
        cmocka_unit_test(a_wall_turns_the_push_of_a_pad),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
