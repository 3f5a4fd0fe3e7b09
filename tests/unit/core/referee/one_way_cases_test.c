/* Worked examples of one-way bodies. guarantees/one_way_test.c has the properties. */
#include "tests/unit/core/referee/decks.h"
#include "tests/unit/core/referee/fixture.h"

static const deck PLANK = {ONE_SLAB, .half_width = 3, .thickness = 0.1, .tiles = 1};

static arena *open_deck(double height, col_vec position, bool drop_through) {
    col_mover settings = col_mover_default(6);
    settings.drop_through = drop_through;
    arena *place = open_floor(position, &settings);
    add_deck(place, "deck", PLANK, pose_at(vec(0, height, 0)));
    arena_tick(place, 0.1);
    return place;
}

static void assert_height(col_verdict verdict, double height) {
    assert_true(fabs(verdict.position.y - height) <= MILLIMETRE);
}

static void each_leg_is_judged_from_its_own_start(void **state) {
    (void)state;
    col_vec inside = vec(0, 0.8, 0);
    col_vec above = vec(0, 1.1, 0);
    assert_accepted(
        arena_judge(open_deck(1, vec_all(0), false), (col_claim){.via = &inside, .via_count = 1}));
    col_verdict verdict =
        arena_judge(open_deck(1, vec_all(0), false), (col_claim){.via = &above, .via_count = 1});
    assert_refused(verdict, COL_BLOCKED);
    assert_string_equal(verdict.blocker, "deck");
    assert_true(verdict.grounded);
}

/* It faces +x. */
static arena *open_gate(double x, double angle_from_upright) {
    col_mover settings = col_mover_default(6);
    settings.drop_through = true;
    arena *place = open_floor(vec(x, 0, 0), &settings);
    add_deck(place, "gate", PLANK,
             (col_pose){vec_all(0), turn_about(vec(0, 0, 1), angle_from_upright - M_PI / 2)});
    arena_tick(place, 0.1);
    return place;
}

static void a_gate_is_passed_one_way_and_cannot_be_dropped_through(void **state) {
    (void)state;
    assert_accepted(arena_claim(open_gate(-1, 0), vec(1, 0, 0)));
    assert_refused(arena_claim(open_gate(1, 0), vec(-1, 0, 0)), COL_BLOCKED);
    assert_true(arena_drop(open_gate(1, 0), PLAYER, vec(-2, 0, 0)).position.x > 0.39);
    assert_accepted(arena_claim(open_gate(1, 0.3), vec(-1, 0, 0)));
}

static void a_rim_counts_only_within_89_degrees(void **state) {
    (void)state;
    arena *place = open_deck(0.398, vec(4, 0, 0), false);
    assert_height(arena_move(place, PLAYER, vec(-2, -0.1, 0)), 0);
    place = open_deck(0.38, vec(4, 0, 0), false);
    assert_height(arena_move(place, PLAYER, vec(-2, -0.1, 0)), 0.38);
}

static void the_lower_row_of_a_thick_platform_is_no_floor(void **state) {
    (void)state;
    arena *place = open_floor(vec(0, 2.2, 0), NULL);
    deck row = {SEPARATE_SLABS, .half_width = 2, .thickness = 0.5, .tiles = 4};
    add_deck(place, "upper", row, pose_at(vec(0, 2.5, 0)));
    add_deck(place, "lower", row, pose_at(vec(0, 2, 0)));
    arena_tick(place, 0.1);
    assert_height(arena_move(place, PLAYER, vec(0, -5, 0)), 0);
}

static void a_mover_stands_on_one_deck_with_its_body_in_the_next(void **state) {
    (void)state;
    arena *place = open_deck(2, vec(0, 2.2, 0), false);
    add_deck(place, "upper", PLANK, pose_at(vec(0, 2.5, 0)));
    col_verdict verdict = arena_move(place, PLAYER, vec(0, -5, 0));
    assert_height(verdict, 2);
    assert_true(verdict.grounded);
}

static const double CRATE_HEIGHTS[] = {0.1, 0.15, 0.2, 1, 3};

/* A box stands at x = -2 on a one-way floor. A one-way crate covers that from x = -1 to 3. */
static arena *open_crate(deck_kind floor_kind, double height) {
    arena *place = open_empty(3, GRAVITY);
    col_mover settings = col_mover_default(6);
    add_deck(place, "floor", (deck){floor_kind, 4, 0.2, floor_kind == ONE_SLAB ? 1 : 6},
             pose_at(vec_all(0)));
    add_deck(place, "crate", (deck){ONE_SLAB, 2, height, 1}, pose_at(vec(1, height, 0)));
    add_figure(place, PLAYER, BOX, vec(-2, 0, 0), &settings);
    arena_tick(place, 0.1);
    return place;
}

static void a_floor_goes_on_carrying_under_a_step_or_a_crate(void **state) {
    (void)state;
    for (deck_kind kind = 0; kind < DECK_KINDS; kind++) {
        for (size_t i = 0; i < sizeof CRATE_HEIGHTS / sizeof *CRATE_HEIGHTS; i++) {
            arena *place = open_crate(kind, CRATE_HEIGHTS[i]);
            for (int step = 0; step < 16; step++) {
                col_verdict verdict = arena_move(place, PLAYER, vec(0.25, -0.1, 0));
                assert_height(verdict, 0);
                assert_true(verdict.grounded);
            }
            arena_place(place, PLAYER, pose_at(vec(1, 0, 0)), true);
            assert_height(arena_move(place, PLAYER, vec(0, -1, 0)), 0);
        }
    }
}

static void a_floor_under_a_crate_is_footing_and_blocks_claims(void **state) {
    (void)state;
    for (deck_kind kind = 0; kind < DECK_KINDS; kind++) {
        for (size_t i = 0; i < sizeof CRATE_HEIGHTS / sizeof *CRATE_HEIGHTS; i++) {
            arena *place = open_crate(kind, CRATE_HEIGHTS[i]);
            for (int step = 1; step <= 30; step++) {
                arena_tick(place, 0.1 + 0.1 * step);
                col_verdict verdict = arena_claim(place, vec(lesser(0.5 * step - 2, 2), 0, 0));
                assert_accepted(verdict);
                assert_true(verdict.grounded);
            }
            assert_refused(arena_claim(place, vec(2, -0.5, 0)), COL_BLOCKED);
        }
    }
}

static void put_deck(arena *place, col_shape shape) {
    col_body described = col_body_default("deck", shape);
    described.one_way = &(col_vec){0, 1, 0};
    arena_put(place, described, false);
    col_shape_release(&shape);
}

static void a_floor_carries_under_a_crate_of_its_own_body_as_both_move(void **state) {
    (void)state;
    arena *place = open_floor(vec(-2, 2, 0), NULL);
    col_shape parts[] = {col_box(vec(4, 0.1, 4)), col_box(vec(2, 0.5, 2))};
    parts[0].pose.position = vec(0, 1.9, 0);
    parts[1].pose.position = vec(1, 2.5, 0);
    col_shape both;
    require_ok(col_compound_create(parts, NULL, 2, &both));
    put_deck(place, both);
    arena_move(place, PLAYER, vec_all(0));
    for (int step = 1; step <= 12; step++) {
        arena_tick(place, 0.1 * step);
        arena_place(place, "deck", pose_at(vec(0, 0.2 * step, 0)), false);
        assert_height(arena_move(place, PLAYER, vec(0.25, -0.1, 0)), 2 + 0.2 * step);
    }
}

enum { SLAB_TRIANGLES = 12, TOP_AND_BOTTOM = 4 };

/* Of a slab from y = 1 up. Its triangles face outward, but for the first `reversed` of them. */
static arena *open_mesh(double top, size_t triangles, size_t reversed) {
    uint32_t indices[SLAB_TRIANGLES * 3] = {0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2,
                                            4, 6, 7, 4, 7, 5, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (size_t i = 0; i < 3 * reversed; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
    col_vec corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = vec(i & 4 ? 3 : -3, i & 2 ? top : 1, i & 1 ? 3 : -3);
    }
    col_shape mesh;
    require_ok(col_mesh_create(corners, 8, indices, triangles, NULL, &mesh));
    arena *place = open_floor(vec_all(0), NULL);
    put_deck(place, mesh);
    arena_tick(place, 0.1);
    return place;
}

static col_verdict rise_and_fall(arena *place, double rise) {
    arena_move(place, PLAYER, vec(0, rise, 0));
    return arena_move(place, PLAYER, vec(0, -9, 0));
}

static void the_underside_of_a_closed_mesh_is_no_floor(void **state) {
    (void)state;
    const double tops[] = {1.5, 5}; /* the second is above the mover's head */
    for (int i = 0; i < 2; i++) {
        assert_height(rise_and_fall(open_mesh(tops[i], SLAB_TRIANGLES, 0), 1.2), 0);
        assert_height(rise_and_fall(open_mesh(tops[i], SLAB_TRIANGLES, 0), 6), tops[i]);
        arena *place = open_mesh(tops[i], SLAB_TRIANGLES, 0);
        arena_tick(place, 0.45);
        col_verdict peak = arena_claim(place, vec(0, 1.2, 0));
        assert_accepted(peak);
        arena_tick(place, 0.7);
        assert_accepted(arena_claim(place, vec(0, 0.6, 0)));
    }
}

static void the_side_of_a_closed_mesh_is_no_ledge(void **state) {
    (void)state;
    for (figure_kind figure = 0; figure < FIGURE_KINDS; figure++) {
        arena *place = open_mesh(5, SLAB_TRIANGLES, 0);
        col_mover settings = col_mover_default(6);
        add_figure(place, "jumper", figure, vec(3.1, 0, 0), &settings);
        arena_move(place, "jumper", vec(0, 4, 0));
        assert_height(arena_move(place, "jumper", vec(0, -9, 0)), 0);
    }
}

static void sheets_of_one_mesh_carry_however_they_are_wound(void **state) {
    (void)state;
    for (size_t reversed = 0; reversed <= TOP_AND_BOTTOM; reversed += 2) {
        assert_height(rise_and_fall(open_mesh(1.5, TOP_AND_BOTTOM, reversed), 1.2), 1);
        assert_height(rise_and_fall(open_mesh(1.5, TOP_AND_BOTTOM, reversed), 2), 1.5);
    }
    assert_height(rise_and_fall(open_mesh(1.5, SLAB_TRIANGLES, SLAB_TRIANGLES), 2), 1.5);
}

static void a_correction_sets_a_mover_that_may_drop_on_the_deck(void **state) {
    (void)state;
    arena *place = open_deck(3, vec(0, 6, 0), true);
    arena_tick(place, 5);
    col_verdict verdict = arena_claim(place, vec(0, 6, 0));
    assert_refused(verdict, COL_AIRBORNE);
    assert_true(verdict.position.y > 2.9);
}

static void depth_is_taken_where_the_body_was(void **state) {
    (void)state;
    arena *place = open_deck(2, vec(0, 2, 0), false);
    arena_place(place, "deck", pose_at(vec(0, 2.7, 0)), false);
    assert_height(arena_move(place, PLAYER, vec(0, -0.1, 0)), 2.7);

    place = open_deck(2.5, vec(0, 2, 0), false);
    arena_place(place, "deck", pose_at(vec(0, 1.9, 0)), false);
    assert_height(arena_move(place, PLAYER, vec(0, -1, 0)), 1);

    place = open_deck(2.5, vec(0, 2, 0), false);
    arena_place(place, "deck", pose_at(vec(0, 1.9, 0)), false);
    assert_accepted(arena_claim(place, vec(0, 1, 0)));
}

static void a_lift_carries_a_mover_that_is_idle_for_longer_than_the_history(void **state) {
    (void)state;
    arena *place = open_deck(1, vec(0, 1, 0), false);
    arena_move(place, PLAYER, vec_all(0));
    for (int i = 1; i <= 50; i++) {
        arena_tick(place, 0.1 + 0.1 * i);
        arena_place(place, "deck", pose_at(vec(0, 1 + 0.02 * i, 0)), false);
    }
    assert_height(arena_move(place, PLAYER, vec(0, -0.1, 0)), 2);
}

static void a_deck_stops_a_shot_but_does_not_cut_off_its_origin(void **state) {
    (void)state;
    arena *place = open_deck(1.3, vec_all(0), false);
    col_shot shot = col_shot_default(PLAYER, arena_outward(place, vec(0, 1.6, 0)),
                                     arena_direction(place, vec(1, -1, 0)));
    col_shot_result result;
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, NULL));
    assert_accepted(result);
    assert_string_equal(result.first.piece.body, "deck");
}

static void a_slide_starts_where_it_is_told_and_a_move_cannot(void **state) {
    (void)state;
    arena *place = open_deck(2, vec(9, 0, 0), false);
    col_vec from = arena_outward(place, vec(0, 4, 0));
    col_vec motion = arena_direction(place, vec(0, -9, 0));
    for (int drop = 0; drop < 2; drop++) {
        col_motion_options options = {.drop = drop, .from = &from};
        col_slide_result slid;
        require_ok(
            col_world_slide_with(place->world, PLAYER, &motion, &options, NULL, NULL, &slid, NULL));
        assert_true(vec_distance(arena_inward(place, slid.position), vec(0, drop ? 0 : 2, 0)) <=
                    MILLIMETRE);
        assert_string_equal(slid.ground.piece.body, drop ? "floor" : "deck");
        assert_int_equal(col_world_move_with(place->world, PLAYER, &motion, &options, NULL,
                                             &(col_verdict){0}, &slid.ground, NULL),
                         COL_INVALID);
    }
}

static void the_direction_must_point_somewhere_in_the_world(void **state) {
    (void)state;
    arena *place = open_empty(2, GRAVITY);
    const col_vec wrong[] = {{0, 0, 0}, {0, 1, 1}, {NAN, 1, 0}, {0, INFINITY, 0}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        col_body described = col_body_default("deck", col_2d(col_sphere(1)));
        described.one_way = &wrong[i];
        assert_int_equal(col_world_put(place->world, &described, false), COL_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_leg_is_judged_from_its_own_start),
        cmocka_unit_test(a_gate_is_passed_one_way_and_cannot_be_dropped_through),
        cmocka_unit_test(a_rim_counts_only_within_89_degrees),
        cmocka_unit_test(the_lower_row_of_a_thick_platform_is_no_floor),
        cmocka_unit_test(a_mover_stands_on_one_deck_with_its_body_in_the_next),
        cmocka_unit_test(a_floor_goes_on_carrying_under_a_step_or_a_crate),
        cmocka_unit_test(a_floor_under_a_crate_is_footing_and_blocks_claims),
        cmocka_unit_test(a_floor_carries_under_a_crate_of_its_own_body_as_both_move),
        cmocka_unit_test(the_underside_of_a_closed_mesh_is_no_floor),
        cmocka_unit_test(the_side_of_a_closed_mesh_is_no_ledge),
        cmocka_unit_test(sheets_of_one_mesh_carry_however_they_are_wound),
        cmocka_unit_test(a_correction_sets_a_mover_that_may_drop_on_the_deck),
        cmocka_unit_test(depth_is_taken_where_the_body_was),
        cmocka_unit_test(a_lift_carries_a_mover_that_is_idle_for_longer_than_the_history),
        cmocka_unit_test(a_deck_stops_a_shot_but_does_not_cut_off_its_origin),
        cmocka_unit_test(a_slide_starts_where_it_is_told_and_a_move_cannot),
        cmocka_unit_test(the_direction_must_point_somewhere_in_the_world),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
