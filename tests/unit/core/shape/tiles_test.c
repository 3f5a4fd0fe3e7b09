/* Tiles at the size of real maps, and at their limits. */
#include "tests/unit/core/specimens.h"

enum { SIDE = 1000, CELL = 16 };

/* Solid but for a level tunnel three cells high, with one cell of wall at its far end. */
static col_shape tunnel(void) {
    static bool cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i / SIDE < 500 || i / SIDE > 502 || i % SIDE == SIDE - 1;
    }
    col_shape tiles;
    assert_int_equal(col_tiles_create(cells, SIDE, SIDE, CELL, CELL, NULL, &tiles), COL_OK);
    return tiles;
}

static void assert_cell(const col_piece *piece, size_t column, size_t row) {
    size_t found[2] = {0, 0};
    assert_true(col_piece_cell(piece, &found[0], &found[1]));
    assert_int_equal(found[0], column);
    assert_int_equal(found[1], row);
}

static void test_a_large_map_takes_little_memory_and_work(void **state) {
    (void)state;
    col_shape tiles = tunnel();
    assert_true(col_shape_memory(&tiles) < SIDE * SIDE * 35 / 100);
    col_ray ray = {vec(0, 501.5 * CELL, 0), vec(1, 0, 0), INFINITY};
    col_ray_hit hit;
    assert_int_equal(col_raycast(&tiles, &ray, &(col_work){.remaining = 1500}, &hit), COL_OK);
    assert_near(hit.distance, (SIDE - 1) * CELL, 0);
    assert_cell(&hit.piece, SIDE - 1, 501);
    col_shape ball = col_2d(col_sphere(6));
    ball.pose.position = vec(700.5 * CELL, 502 * CELL, 0);
    col_contact_result contact;
    assert_int_equal(col_contact(&ball, &tiles, &(col_work){.remaining = 200}, &contact), COL_OK);
    assert_near(contact.distance, CELL - 6, 0);
    assert_cell(&contact.piece, 700, 503);
    col_shape_release(&tiles);
}

static void test_a_segment_along_a_seam_is_inside_and_cannot_enter(void **state) {
    (void)state;
    col_shape tiles = tunnel();
    col_shape pin = col_2d(col_segment(vec(0, 0, 0), vec(0, 8, 0)));
    pin.pose.position = vec(7 * CELL, 502 * CELL, 0);
    col_sweep_hit hit;
    assert_int_equal(col_sweep(&pin, &(col_vec){0, 32, 0}, &tiles, NULL, NULL, &hit), COL_OK);
    assert_near(hit.fraction, 0.25, 1e-12);
    assert_vec_near(hit.normal, vec(0, -1, 0), 1e-12);
    pin.pose.position.y += 12;
    col_collision collision;
    assert_int_equal(col_collide(&pin, &tiles, NULL, &collision), COL_OK);
    assert_true(collision.overlap && !collision.touching);
    col_shape line;
    assert_int_equal(col_polyline_create(pin.as.points, 2, NULL, &line), COL_OK);
    line.pose = pin.pose;
    assert_int_equal(col_collide(&line, &tiles, NULL, &collision), COL_OK);
    assert_true(collision.overlap);
    col_shape_release(&line);
    col_shape_release(&tiles);
}

static void test_a_ray_that_leaves_a_floor_at_a_low_angle_meets_no_seam(void **state) {
    (void)state;
    col_shape tiles = tunnel();
    col_ray ray = {vec(CELL - 1e-7, 500 * CELL, 0), vec_unit(vec(1, 1e-3, 0)), 100};
    col_ray_hit hit;
    assert_int_equal(col_raycast(&tiles, &ray, NULL, &hit), COL_OK);
    assert_false(hit.hit);
    col_shape_release(&tiles);
}

static void test_bad_grids_are_refused(void **state) {
    (void)state;
    const bool cells[] = {false, false, true, true};
    col_shape tiles;
    assert_int_equal(col_tiles_create(cells, 2, 0, 1, 1, NULL, &tiles), COL_INVALID);
    assert_int_equal(col_tiles_create(cells, 2, 2, 0, 1, NULL, &tiles), COL_INVALID);
    assert_int_equal(col_tiles_create(cells, 2, 2, 1, NAN, NULL, &tiles), COL_INVALID);
    assert_int_equal(col_tiles_create(cells, 2, 2, 1e9, 1, NULL, &tiles), COL_INVALID);
    assert_int_equal(col_tiles_create(cells, 1 << 16, 1 << 16, 1, 1, NULL, &tiles),
                     COL_TOO_COMPLEX);
    assert_int_equal(col_tiles_create(cells, 2, 2, 1, 1, &(col_work){.remaining = 1}, &tiles),
                     COL_TOO_COMPLEX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_large_map_takes_little_memory_and_work),
        cmocka_unit_test(test_a_segment_along_a_seam_is_inside_and_cannot_enter),
        cmocka_unit_test(test_a_ray_that_leaves_a_floor_at_a_low_angle_meets_no_seam),
        cmocka_unit_test(test_bad_grids_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
