/* The edges of visibility: eyes that touch, boxes that are cut, lookahead and the allowances. */
#include "tests/unit/core/visibility/stage.h"

#include <stdlib.h>

static void add_wall(stage *scene, double x) {
    stage_add_box(scene, vec(x, -5, -5), vec(x + 0.2, 5, 5));
}

static void test_an_eye_in_the_box_sees_it_unless_it_is_buried(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open(dimensions, pose_at(vec_all(0)), vec(0.5, 0, 0), vec_all(1));
        add_wall(&scene, 0);
        assert_true(stage_sees(&scene));
        add_wall(&scene, -0.1);
        assert_false(stage_sees(&scene));
        stage_close(&scene);
    }
}

static void test_an_eye_that_touches_a_solid_looks_away_from_it_only(void **state) {
    (void)state;
    const double gaps[] = {0, 1e-8, 1e-5, 1e-4, 1e-3};
    for (int round = 0; round < 10; round++) {
        double gap = gaps[round / 2];
        stage scene = stage_open_plain(2 + round % 2);
        add_wall(&scene, -0.2 - gap);
        stage_add(&scene, col_halfspace(vec(0, 1, 0), -gap), pose_at(vec_all(0)));
        assert_true(stage_sees(&scene));
        add_wall(&scene, gap);
        assert_false(stage_sees(&scene));
        stage_close(&scene);
    }
}

static void test_an_eye_on_the_floor_does_not_see_under_a_wall(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open_plain(dimensions);
        stage_add_box(&scene, vec(-20, -1, -20), vec(20, 0, 20));
        stage_add_box(&scene, vec(9, 0, -5), vec(9.1, 5, 5));
        assert_false(stage_sees(&scene));
        stage_close(&scene);
    }
}

static void test_an_eye_on_a_seam_of_the_floor_sees_over_it(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open_plain(dimensions);
        stage_add_box(&scene, vec(-20, -1, -20), vec(0, 0, 20));
        stage_add_box(&scene, vec(0, -1, -20), vec(20, 0, 20));
        assert_true(stage_sees(&scene));
        stage_close(&scene);
    }
}

static void test_an_eye_on_a_seam_within_tiles_is_buried(void **state) {
    (void)state;
    stage scene = stage_open_plain(2);
    const bool solid[] = {true, true, true, true};
    col_shape tiles;
    assert_int_equal(col_tiles_create(solid, 2, 2, 1, 1, NULL, &tiles), COL_OK);
    stage_add(&scene, tiles, pose_at(vec(-1, -1, 0)));
    assert_false(stage_sees(&scene));
    stage_close(&scene);
}

static void test_an_eye_in_a_sheet_looks_to_both_sides(void **state) {
    (void)state;
    stage scene = stage_open_plain(3);
    stage_add(&scene, col_triangle(vec(0, -5, -5), vec(0, -5, 5), vec(0, 5, 0)), scene.outlook);
    assert_true(stage_sees(&scene));
    stage_close(&scene);
}

static void test_only_what_lies_before_the_box_hides_it(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open_plain(dimensions);
        add_wall(&scene, 9.601);
        assert_true(stage_sees(&scene));
        add_wall(&scene, 9.6);
        assert_false(stage_sees(&scene));
        stage_close(&scene);
    }
}

static void test_a_target_of_no_size_is_seen_and_hidden(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open(dimensions, pose_at(vec_all(0)), vec(10, 1, 0), vec_all(0));
        stage_add_box(&scene, vec(4, -5, -5), vec(5, 0.3999, 5));
        assert_true(stage_sees(&scene));
        add_wall(&scene, 7);
        assert_false(stage_sees(&scene));
        stage_close(&scene);
    }
}

/* A wall just before the target, of unwelded triangles with cracks between them. */
static void add_mosaic(stage *scene, int cells) {
    size_t count = (size_t)6 * cells * cells;
    col_vec *corners = calloc(count, sizeof *corners);
    uint32_t *indices = calloc(count, sizeof *indices);
    assert_true(corners && indices);
    for (uint32_t i = 0; i < count; i++) {
        const int rises[] = {0, 1, 1, 0, 1, 0};
        const int runs[] = {0, 0, 1, 0, 1, 1};
        int row = (int)(i / 6) / cells + rises[i % 6];
        int column = (int)(i / 6) % cells + runs[i % 6];
        corners[i] = vec_add(vec(9, 2.0 * row / cells - 1, 2.0 * column / cells - 1),
                             any_vector(3, stage_grain(scene)));
        indices[i] = i;
    }
    col_shape mesh;
    assert_int_equal(col_mesh_create(corners, count, indices, count / 3, NULL, &mesh), COL_OK);
    stage_add(scene, mesh, scene->outlook);
    free(corners);
    free(indices);
}

static void test_5000_triangles_hide_together_but_the_allowance_ends(void **state) {
    (void)state;
    stage scene = stage_open_plain(3);
    add_mosaic(&scene, 89);
    assert_false(stage_sees(&scene));
    stage_close(&scene);

    scene = stage_open_plain(3);
    add_mosaic(&scene, 120);
    assert_true(stage_sees(&scene));
    col_visibility asked = stage_question(&scene);
    col_sights sights = {0};
    col_ids seen = {0};
    col_work work = {.remaining = 1000};
    assert_int_equal(col_world_visible(scene.world, &asked, NULL, &work, &sights, &seen),
                     COL_TOO_COMPLEX);
    assert_true(work.remaining > -1000);
    col_free(sights.items);
    col_free(seen.items);
    stage_close(&scene);
}

static void make_viewer_a_mover(const stage *scene, col_mover settings) {
    col_body viewer;
    assert_int_equal(col_world_get(scene->world, VIEWER, &viewer), COL_OK);
    viewer.shape = col_sphere(0.3);
    viewer.shape.dimensions = scene->dimensions;
    viewer.mover = &settings;
    assert_int_equal(col_world_put(scene->world, &viewer, true), COL_OK);
}

static void test_lookahead_jumps_as_high_as_there_is_time_for(void **state) {
    (void)state;
    for (int round = 0; round < 4; round++) {
        stage scene = stage_open_plain(2 + round % 2);
        col_mover settings = col_mover_default(4);
        settings.flying = round >= 2;
        make_viewer_a_mover(&scene, settings);
        stage_add_box(&scene, vec(2, -50, -50), vec(2.1, 0.6, 50));
        col_visibility asked = stage_question(&scene);
        asked.lookahead = 0.05;
        assert_false(stage_sees_with(&scene, asked, NULL));
        asked.lookahead = 0.2;
        assert_true(stage_sees_with(&scene, asked, NULL));
        stage_close(&scene);
    }
}

static void test_lookahead_passes_no_wall_even_with_an_eye_outside_the_body(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        stage scene = stage_open_plain(dimensions);
        make_viewer_a_mover(&scene, col_mover_default(10));
        stage_add_box(&scene, vec(1, -50, -50), vec(1.1, 50, 50));
        col_visibility asked = stage_question(&scene);
        asked.lookahead = 0.3;
        assert_false(stage_sees_with(&scene, asked, NULL));
        asked.viewers = &(col_viewer){VIEWER, {0.8, 0, 0}};
        assert_false(stage_sees_with(&scene, asked, NULL));
        asked.obstacles = 0;
        assert_true(stage_sees_with(&scene, asked, NULL));
        stage_close(&scene);
    }
}

static void test_bad_questions_are_refused(void **state) {
    (void)state;
    stage scene = stage_open_plain(2);
    col_visibility asked[6];
    for (int i = 0; i < 6; i++) {
        asked[i] = stage_question(&scene);
    }
    asked[0].viewers = &(col_viewer){"absent", {0, 0, 0}};
    asked[1].viewers = &(col_viewer){VIEWER, {0, 0, 1}};
    asked[2].eye.x = INFINITY;
    asked[3].lookahead = -1;
    asked[4].margin = NAN;
    asked[5].max_distance = NAN;
    col_sights sights = {0};
    col_ids seen = {0};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(col_world_visible(scene.world, &asked[i], NULL, NULL, &sights, &seen),
                         i == 0 ? COL_NOT_FOUND : COL_INVALID);
    }
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_eye_in_the_box_sees_it_unless_it_is_buried),
        cmocka_unit_test(test_an_eye_that_touches_a_solid_looks_away_from_it_only),
        cmocka_unit_test(test_an_eye_on_the_floor_does_not_see_under_a_wall),
        cmocka_unit_test(test_an_eye_on_a_seam_of_the_floor_sees_over_it),
        cmocka_unit_test(test_an_eye_on_a_seam_within_tiles_is_buried),
        cmocka_unit_test(test_an_eye_in_a_sheet_looks_to_both_sides),
        cmocka_unit_test(test_only_what_lies_before_the_box_hides_it),
        cmocka_unit_test(test_a_target_of_no_size_is_seen_and_hidden),
        cmocka_unit_test(test_5000_triangles_hide_together_but_the_allowance_ends),
        cmocka_unit_test(test_lookahead_jumps_as_high_as_there_is_time_for),
        cmocka_unit_test(test_lookahead_passes_no_wall_even_with_an_eye_outside_the_body),
        cmocka_unit_test(test_bad_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
