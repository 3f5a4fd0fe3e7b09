/* Epochs, watching without correcting, claims that cannot be judged, and ticks rolled back. */
#include "tests/unit/core/referee/fixture.h"

static col_verdict claim_in_epoch(arena *place, col_vec to, int64_t epoch) {
    return arena_judge(place, (col_claim){.to = to, .has_epoch = true, .epoch = epoch});
}

static void claims_from_before_a_correction_are_stale_and_free(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    assert_int_equal(claim_in_epoch(place, vec(0, 2, 0), 0).epoch, 1);
    col_verdict verdict = claim_in_epoch(place, vec(3, 0, 0), 0);
    assert_refused(verdict, COL_STALE);
    assert_int_equal(verdict.epoch, 1);
    assert_vec_near(verdict.position, vec(0, 1.33, 0), MILLIMETRE);
    assert_true(verdict.excess == 0);
    assert_accepted(claim_in_epoch(place, vec(-3, 0, 0), 1));
}

static void a_teleport_raises_the_epoch_and_a_plain_move_does_not(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_place(place, PLAYER, pose_at(vec(20, 0, 0)), false);
    assert_accepted(claim_in_epoch(place, vec(21, 0, 0), 0));
    arena_place(place, PLAYER, pose_at(vec(50, 0, 0)), true);
    assert_refused(claim_in_epoch(place, vec(22, 0, 0), 0), COL_STALE);
    assert_accepted(claim_in_epoch(place, vec(51, 0, 0), 1));
    assert_int_equal(claim_in_epoch(place, vec(51, 0, 0), 7).epoch, 1);
}

static void a_watched_mover_goes_where_it_claims_and_carries_no_debt(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.enforce = false;
    arena *place = open_floor(vec_all(0), &settings);
    col_verdict verdict = arena_claim(place, vec(40, 0, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_near(verdict.excess, 36.92, 1e-6);
    assert_vec_near(verdict.position, vec(40, 0, 0), 1e-6);
    assert_int_equal(verdict.epoch, 0);
    arena_tick(place, 0.1);
    assert_accepted(arena_claim(place, vec(40.5, 0, 0)));
}

static void a_watched_flyer_is_reported_for_as_long_as_it_flies(void **state) {
    (void)state;
    col_mover settings = col_mover_default(6);
    settings.enforce = false;
    arena *place = open_floor(vec_all(0), &settings);
    for (int i = 1; i <= 5; i++) {
        arena_tick(place, i);
        assert_refused(arena_claim(place, vec(0, 3, 0)), COL_AIRBORNE);
    }
    assert_accepted(arena_claim(place, vec(0, 0, 0)));
}

static void bad_claims_are_told_apart(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    const col_vec via[COL_MAX_WAYPOINTS + 1] = {{0, 0, 0}};
    const struct {
        col_claim claim;
        col_status status;
    } cases[] = {
        {{.body = "nobody"}, COL_NOT_FOUND},
        {{.body = "floor"}, COL_NOT_A_MOVER},
        {{.body = PLAYER, .to = {NAN, 0, 0}}, COL_INVALID},
        {{.body = PLAYER, .to = {0, 2e9, 0}}, COL_INVALID},
        {{.body = PLAYER, .has_at = true, .at = INFINITY}, COL_INVALID},
        {{.body = PLAYER, .via = via, .via_count = COL_MAX_WAYPOINTS + 1}, COL_INVALID},
    };
    col_verdict verdict;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(col_world_claim(place->world, &cases[i].claim, NULL, &verdict),
                         cases[i].status);
    }
    col_world_commit(place->world);
    assert_int_equal(col_world_claim(place->world, &(col_claim){.body = PLAYER}, NULL, &verdict),
                     COL_CONFLICT);
}

static void a_claim_across_the_world_is_cut_short_cheaply(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    col_verdict verdict = arena_claim(place, vec(5e8, 0, 0));
    assert_refused(verdict, COL_TOO_FAST);
    assert_vec_near(verdict.position, vec(3.08, 0, 0), MILLIMETRE);
    assert_in_range(place->last_work, 1, 2000);
}

static void a_move_that_runs_out_of_work_changes_nothing(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "post", vec(0.9, 0, -0.1), vec(1.1, 5, 0.1));
    arena_tick(place, 1);
    col_claim claim = {.body = PLAYER, .to = arena_outward(place, vec(2.5, 0, 0))};
    col_verdict verdict;
    col_vec motion = arena_direction(place, vec(2, 0, 0));
    assert_int_equal(
        col_world_move(place->world, PLAYER, &motion, &(col_work){.remaining = 20}, &verdict),
        COL_TOO_COMPLEX);
    int64_t units = 1;
    while (col_world_claim(place->world, &claim, &(col_work){.remaining = units}, &verdict) ==
           COL_TOO_COMPLEX) {
        assert_int_equal(col_world_change_count(place->world), 0);
        units += 1 + units / 4;
    }
    assert_true(units > 50);
    assert_accepted(verdict);
    assert_vec_near(arena_position(place, PLAYER), vec(2.5, 0, 0), 1e-6);
}

static void a_rollback_restores_allowance_epoch_footing_and_pushes(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    assert_accepted(arena_claim(place, vec(1, 0, 0)));
    arena_tick(place, 0);
    assert_refused(arena_claim(place, vec(9, 0, 0)), COL_TOO_FAST);
    arena_push(place, vec(20, 20, 0), 1);
    col_world_rollback(place->world);
    arena_tick(place, 0);
    assert_vec_near(arena_position(place, PLAYER), vec(1, 0, 0), 1e-6);
    assert_near(claim_in_epoch(place, vec(1, 2, 0), 0).excess, 0.67, MILLIMETRE);
    assert_near(arena_claim(place, vec(4, 1, 0)).excess, 0.92, 1e-6);
}

static void claims_go_on_from_where_the_server_moved_it(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    assert_accepted(arena_move(place, PLAYER, vec(30, 10, 0)));
    assert_accepted(arena_claim(place, vec(33, 10, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(claims_from_before_a_correction_are_stale_and_free),
        cmocka_unit_test(a_teleport_raises_the_epoch_and_a_plain_move_does_not),
        cmocka_unit_test(a_watched_mover_goes_where_it_claims_and_carries_no_debt),
        cmocka_unit_test(a_watched_flyer_is_reported_for_as_long_as_it_flies),
        cmocka_unit_test(bad_claims_are_told_apart),
        cmocka_unit_test(a_claim_across_the_world_is_cut_short_cheaply),
        cmocka_unit_test(a_move_that_runs_out_of_work_changes_nothing),
        cmocka_unit_test(a_rollback_restores_allowance_epoch_footing_and_pushes),
        cmocka_unit_test(claims_go_on_from_where_the_server_moved_it),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
