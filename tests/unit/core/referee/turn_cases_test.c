/* Worked examples of claims that turn. guarantees/turning_test.c has the properties. */
#include "tests/unit/core/referee/fixture.h"

#define DEGREE (M_PI / 180)

static const col_vec UP = {0, 1, 0};

/* 4 long, along x, and 1 wide. */
static arena *open_car(col_turns turns, bool enforce) {
    col_mover settings = col_mover_default(6);
    settings.turns = turns;
    settings.enforce = enforce;
    arena *place = open_floor(vec_all(0), &settings);
    col_shape hull = col_box(vec(2, 0.5, 0.5));
    hull.pose.position.y = 0.5;
    arena_mover(place, PLAYER, hull, vec_all(0), &settings);
    arena_tick(place, 0.1);
    return place;
}

static col_verdict turn_at(arena *place, col_vec to, col_quat rotation) {
    return arena_judge(place, (col_claim){.to = to, .rotation = &rotation});
}

static col_status status_of_turn(arena *place, col_quat rotation) {
    rotation = quat_multiply(place->frame.rotation, rotation);
    col_claim claim = {PLAYER, arena_outward(place, vec_all(0)), .rotation = &rotation};
    return col_world_claim(place->world, &claim, NULL, &(col_verdict){0});
}

static void assert_turned(const arena *place, col_quat rotation) {
    assert_true(quat_angle_between(arena_rotation(place, PLAYER), rotation) < 1e-9);
}

static void turns_says_which_are_allowed(void **state) {
    (void)state;
    col_quat yaw = turn_about(UP, 2);
    col_quat roll = turn_about(vec(1, 0, 0), 1.1 * DEGREE);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_NONE, true), quat_identity()), COL_OK);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_NONE, true), yaw), COL_CANNOT_TURN);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_UPRIGHT, true), yaw), COL_OK);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_UPRIGHT, true), roll), COL_CANNOT_TURN);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_FREE, true), roll), COL_OK);
    assert_int_equal(status_of_turn(open_car(COL_TURNS_FREE, true), (col_quat){0}), COL_INVALID);
}

static void small_tilts_do_not_add_up_but_the_game_may_tilt_it(void **state) {
    (void)state;
    arena *place = open_car(COL_TURNS_UPRIGHT, true);
    col_vec along = vec(1, 0, 0);
    assert_int_equal(status_of_turn(place, turn_about(along, 0.9 * DEGREE)), COL_OK);
    assert_int_equal(status_of_turn(place, turn_about(along, 1.8 * DEGREE)), COL_CANNOT_TURN);
    assert_int_equal(status_of_turn(place, turn_about(along, -0.9 * DEGREE)), COL_OK);
    col_quat leaning = turn_about(along, 5 * DEGREE);
    arena_place(place, PLAYER, (col_pose){vec_all(0), leaning}, false);
    assert_int_equal(status_of_turn(place, quat_multiply(turn_about(UP, 1), leaning)), COL_OK);
}

static arena *open_car_by_a_post(bool enforce) {
    arena *place = open_car(COL_TURNS_UPRIGHT, enforce);
    arena_box(place, "post", vec(1.2, 0, -1.3), vec(1.3, 2, -1.2));
    return place;
}

static void it_goes_the_short_way_and_passes_no_post(void **state) {
    (void)state;
    arena *place = open_car_by_a_post(true);
    col_verdict verdict = turn_at(place, vec(0.1, 0, 0), turn_about(UP, 85 * DEGREE));
    assert_refused(verdict, COL_BLOCKED);
    assert_string_equal(verdict.blocker, "post");
    assert_true(!verdict.turned && verdict.epoch == 1);
    assert_true(vec_distance(verdict.position, vec(0.1, 0, 0)) <= MILLIMETRE);
    assert_turned(place, quat_identity());
    assert_accepted(turn_at(place, vec_all(0), turn_about(UP, 275 * DEGREE)));
    assert_turned(place, turn_about(UP, -85 * DEGREE));
}

static void a_mover_that_is_only_watched_turns_anyway(void **state) {
    (void)state;
    arena *place = open_car_by_a_post(false);
    col_verdict verdict = turn_at(place, vec_all(0), turn_about(UP, 45 * DEGREE));
    assert_refused(verdict, COL_BLOCKED);
    assert_true(verdict.turned && verdict.epoch == 0);
    assert_turned(place, turn_about(UP, 45 * DEGREE));
}

static void a_corrected_claim_turns_where_it_ends_and_a_stale_one_does_not(void **state) {
    (void)state;
    arena *place = open_car(COL_TURNS_UPRIGHT, true);
    col_quat yaw = turn_about(UP, 1);
    assert_refused(turn_at(place, vec(50, 0, 0), yaw), COL_TOO_FAST);
    col_claim late = {.has_epoch = true, .rotation = &(col_quat){0, 0, 0, 1}};
    assert_refused(arena_judge(place, late), COL_STALE);
    assert_turned(place, yaw);
}

static void a_mover_that_is_sunk_in_a_ceiling_turns_under_it_but_not_into_a_wall(void **state) {
    (void)state;
    arena *place = open_car(COL_TURNS_UPRIGHT, true);
    scenery built = {.place = place, .thin = true};
    scenery_tiles(&built, vec(-3, 0.7, -3), vec(3, 0.7, 3), vec(6, 1, 6));
    scenery_box(&built, pose_at(vec(0, 0, 1.7)), vec(3, 3, 0));
    scenery_finish(&built);
    arena_tick(place, 0.2);
    assert_accepted(turn_at(place, vec_all(0), turn_about(UP, 0.5)));
    assert_refused(turn_at(place, vec_all(0), turn_about(UP, 1.2)), COL_BLOCKED);
}

static void a_turn_is_sensed_and_rolled_back(void **state) {
    (void)state;
    arena *place = open_car(COL_TURNS_UPRIGHT, true);
    col_body zone = col_body_default("zone", col_sphere(0.1));
    zone.position = vec(1.2, 0.5, -1.2);
    zone.trigger = true;
    arena_put(place, zone, false);
    arena_tick(place, 0.2);
    assert_accepted(turn_at(place, vec_all(0), turn_about(UP, 85 * DEGREE)));
    col_events events = {0};
    require_ok(col_world_sense(place->world, NULL, &events));
    assert_true(events.count == 2 && events.items[0].enter && !events.items[1].enter);
    col_free(events.items);
    col_world_rollback(place->world);
    assert_turned(place, quat_identity());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_says_which_are_allowed),
        cmocka_unit_test(small_tilts_do_not_add_up_but_the_game_may_tilt_it),
        cmocka_unit_test(it_goes_the_short_way_and_passes_no_post),
        cmocka_unit_test(a_mover_that_is_only_watched_turns_anyway),
        cmocka_unit_test(a_corrected_claim_turns_where_it_ends_and_a_stale_one_does_not),
        cmocka_unit_test(a_mover_that_is_sunk_in_a_ceiling_turns_under_it_but_not_into_a_wall),
        cmocka_unit_test(a_turn_is_sensed_and_rolled_back),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
