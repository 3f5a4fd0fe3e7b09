/* The server's own move, and `slide`, for every figure among boxes and among thin surfaces. */
#include "tests/unit/core/referee/fixture.h"

enum { SETTINGS = 2 * FIGURE_KINDS };

/* A tiled floor, with a mover on it at the origin. The caller finishes the scenery. */
static scenery begin_scene(int setting) {
    col_mover settings = col_mover_default(6);
    scenery built = {.place = open_empty(3, GRAVITY), .thin = setting >= FIGURE_KINDS};
    add_figure(built.place, PLAYER, (figure_kind)(setting % FIGURE_KINDS), vec_all(0), &settings);
    scenery_tiles(&built, vec(-4, -1, -4), vec(8, 0, 8), vec(12, 1, 12));
    return built;
}

/* In steps, each pressed down as by gravity. */
static col_verdict run(scenery *built, col_vec motion, int steps) {
    scenery_finish(built);
    arena_tick(built->place, 1);
    col_verdict verdict = {0};
    for (int i = 0; i < steps; i++) {
        verdict = arena_move(built->place, PLAYER,
                             vec_add(vec_scale(motion, 1.0 / steps), vec(0, -0.01, 0)));
        assert_accepted(verdict);
        assert_true(arena_depth(built->place, PLAYER) < MILLIMETRE);
    }
    return verdict;
}

static void no_seam_of_a_floor_or_wall_snags(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        for (int steps = 1; steps <= 49; steps *= 7) {
            scenery built = begin_scene(setting);
            scenery_tiles(&built, vec(1, 0, -4), vec(2, 3, 8), vec(1, 6, 24));
            col_verdict verdict = run(&built, vec(3, 0, 7), steps);
            assert_vec_near(verdict.position, vec(0.6, 0, 7), MILLIMETRE);
            assert_true(verdict.grounded);
        }
    }
}

static void no_seam_of_a_wall_stops_a_jump_or_a_fall(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        scenery_tiles(&built, vec(1, 0, -3), vec(2, 9, 4), vec(1, 18, 4));
        assert_vec_near(run(&built, vec(2, 5.2, 0), 20).position, vec(0.6, 5, 0), MILLIMETRE);
        for (int i = 0; i < 20; i++) {
            assert_false(arena_move(built.place, PLAYER, vec(0.1, -0.2, 0)).grounded);
        }
        assert_vec_near(arena_position(built.place, PLAYER), vec(0.6, 1, 0), MILLIMETRE);
    }
}

static void a_corner_holds_it_still(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        scenery_tiles(&built, vec(1, 0, -4), vec(2, 3, 8), vec_all(1));
        scenery_tiles(&built, vec(-4, 0, 2), vec(8, 3, 3), vec_all(1));
        double depth = setting % FIGURE_KINDS == HULL ? 0.4 * sqrt(0.75) : 0.4;
        assert_vec_near(run(&built, vec(5, 0, 5), 10).position, vec(0.6, 0, 2 - depth), MILLIMETRE);
    }
}

static void add_stairs(scenery *built, double rise) {
    for (int i = 0; i < 5; i++) {
        scenery_tiles(built, vec(1 + 0.5 * i, i * rise, -4), vec(8, (i + 1) * rise, 4), vec_all(1));
    }
}

static void stairs_are_climbed_and_followed_down_at_full_pace(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        for (int steps = 1; steps <= 49; steps *= 7) {
            scenery built = begin_scene(setting);
            add_stairs(&built, 0.3);
            assert_vec_near(run(&built, vec(5, 0, 0), steps).position, vec(5, 1.5, 0), MILLIMETRE);
            for (int i = 0; i < steps; i++) {
                assert_true(arena_move(built.place, PLAYER, vec(-5.0 / steps, 0, 0)).grounded);
            }
            assert_vec_near(arena_position(built.place, PLAYER), vec_all(0), MILLIMETRE);
        }
    }
}

static void a_ledge_above_the_step_height_is_a_wall(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        add_stairs(&built, 0.45);
        col_vec end = run(&built, vec(5, 0, 0), 50).position;
        assert_vec_near(end, vec(0.6, 0, 0), 0.02);
    }
}

static void add_slope(scenery *built, double degrees) {
    col_pose foot = {vec(1, 0, 0), turn_about(vec(0, 0, 1), degrees * M_PI / 180)};
    col_pose slab = pose_at(vec(5, -0.5, 0));
    scenery_box(built, pose_compose(&foot, &slab), vec(6, 0.5, 9));
}

static void a_walkable_slope_keeps_heading_and_pace(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        add_slope(&built, 45);
        col_verdict verdict = run(&built, vec(4, 0, 2), 40);
        assert_near(verdict.position.x, 4, MILLIMETRE);
        assert_near(verdict.position.z, 2, MILLIMETRE);
        assert_true(verdict.grounded);
    }
}

static void a_jump_onto_a_ramp_climbs_no_farther_than_its_top(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        add_slope(&built, 45); /* its top is 7.78 high */
        assert_near(run(&built, vec(30, 0.5, 0), 1).position.y, 7.78, 0.4);
    }
}

static void a_steep_slope_is_not_climbed(void **state) {
    (void)state;
    for (int setting = 0; setting < SETTINGS; setting++) {
        scenery built = begin_scene(setting);
        add_slope(&built, 55);
        col_vec end = run(&built, vec(4, 0, 2), 40).position;
        assert_near(end.y, 0, MILLIMETRE);
        assert_near(end.z, 2, MILLIMETRE);
    }
}

static void it_is_first_freed_from_what_has_moved_into_it(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "door", vec(0.1, 0, -9), vec(0.2, 5, 9));
    assert_vec_near(arena_move(place, PLAYER, vec(0, 0, 1)).position, vec(-0.3, 0, 1), MILLIMETRE);
}

static col_vec end_when_wedged(int first_wall) {
    const char *const ids[] = {"east", "north"};
    const col_vec least[] = {{0.1, -9, -9}, {-9, -9, 0.2}};
    arena place = arena_open(3, GRAVITY, PLAIN);
    col_mover settings = col_mover_default(6);
    add_figure(&place, PLAYER, CAPSULE, vec_all(0), &settings);
    for (int wall = first_wall; wall < first_wall + 2; wall++) {
        arena_box(&place, ids[wall % 2], least[wall % 2], vec_all(9));
    }
    arena_tick(&place, 1);
    col_verdict verdict = arena_claim(&place, vec(0.3, 0, 0.3));
    assert_string_equal(verdict.blocker, "east");
    arena_close(&place);
    return verdict.position;
}

static void the_deepest_overlap_blocks_it_in_whatever_order_they_were_made(void **state) {
    (void)state;
    assert_vec_near(end_when_wedged(0), end_when_wedged(1), 0);
}

static void slide_reports_ground_and_contacts_and_changes_nothing(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "wall", vec(1, 0, -9), vec(2, 5, 9));
    col_vec motion = arena_direction(place, vec(2, 0, 2));
    col_slide_result result;
    col_touches contacts = {0};
    require_ok(col_world_slide(place->world, PLAYER, &motion, NULL, NULL, &result, &contacts));
    assert_vec_near(arena_inward(place, result.position), vec(0.6, 0, 2), MILLIMETRE);
    assert_true(result.grounded);
    assert_string_equal(result.ground.piece.body, "floor");
    assert_vec_near(result.ground.normal, arena_direction(place, vec(0, 1, 0)), 1e-6);
    assert_int_equal(contacts.count, 1);
    assert_string_equal(contacts.items[0].piece.body, "wall");
    assert_vec_near(contacts.items[0].normal, arena_direction(place, vec(-1, 0, 0)), 1e-6);
    assert_vec_near(arena_position(place, PLAYER), vec_all(0), 1e-6);
    col_free(contacts.items);
}

static void slide_obeys_its_filter(void **state) {
    (void)state;
    arena *place = open_floor(vec_all(0), NULL);
    arena_box(place, "wall", vec(1, 0, -9), vec(2, 5, 9));
    col_filter filter = col_filter_default();
    filter.exclude = (const char *[]){"wall"};
    filter.exclude_count = 1;
    col_vec motion = arena_direction(place, vec(5, 0, 0));
    col_slide_result result;
    require_ok(col_world_slide(place->world, PLAYER, &motion, &filter, NULL, &result, NULL));
    assert_vec_near(arena_inward(place, result.position), vec(5, 0, 0), MILLIMETRE);
    assert_int_equal(col_world_slide(place->world, "wall", &motion, NULL, NULL, &result, NULL),
                     COL_NOT_A_MOVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_seam_of_a_floor_or_wall_snags),
        cmocka_unit_test(no_seam_of_a_wall_stops_a_jump_or_a_fall),
        cmocka_unit_test(a_corner_holds_it_still),
        cmocka_unit_test(stairs_are_climbed_and_followed_down_at_full_pace),
        cmocka_unit_test(a_ledge_above_the_step_height_is_a_wall),
        cmocka_unit_test(a_walkable_slope_keeps_heading_and_pace),
        cmocka_unit_test(a_jump_onto_a_ramp_climbs_no_farther_than_its_top),
        cmocka_unit_test(a_steep_slope_is_not_climbed),
        cmocka_unit_test(it_is_first_freed_from_what_has_moved_into_it),
        cmocka_unit_test(the_deepest_overlap_blocks_it_in_whatever_order_they_were_made),
        cmocka_unit_test(slide_reports_ground_and_contacts_and_changes_nothing),
        cmocka_unit_test(slide_obeys_its_filter),
    };
    return run_in_every_frame(tests, sizeof tests / sizeof *tests);
}
