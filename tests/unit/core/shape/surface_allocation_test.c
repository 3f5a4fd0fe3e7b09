/* Making heightfields and scaled shapes: what they hold, what they refuse, and failed allocations.
 */
#include "tests/unit/core/specimens.h"
#include "tests/unit/failing_allocations.h"

enum { SIDE = 257, SAMPLES = SIDE * SIDE };

static const col_grid GRID = {SIDE, SIDE, 2, 0.5};
static uint16_t samples[SAMPLES];
static double heights[SAMPLES];

static int draw_samples(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLES; i++) {
        samples[i] = (uint16_t)random_whole(0, UINT16_MAX);
        heights[i] = i % 97 == 5 ? NAN : random_between(-9, 9);
    }
    samples[0] = UINT16_MAX;
    return 0;
}

static col_status make_heightmap(col_shape *shape) {
    return col_heightmap_create(&GRID, samples, 0.7, NULL, shape);
}

static col_status make_heightfield(col_shape *shape) {
    return col_heightfield_create(&GRID, heights, NULL, shape);
}

static col_status make_scaled_hull(col_shape *shape) {
    col_shape hull;
    col_status status = col_hull_create((col_vec[]){{1, 2, 3}, {0, 0, 0}}, 2, &hull);
    if (status == COL_OK) {
        status = col_scaled_create(&hull, vec(2, -1, 1), shape);
        col_shape_release(&hull);
    }
    return status;
}

static col_shape made_despite_failures(col_status (*make)(col_shape *)) {
    col_shape shape;
    size_t allowed = 0;
    for (bool refused = true; refused; allowed++) {
        fail_allocations_after(allowed);
        col_status status = make(&shape);
        refused = stop_failing_allocations();
        assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
    }
    assert_true(allowed > 3);
    return shape;
}

static void a_heightmap_gives_back_its_samples_and_holds_little_else(void **state) {
    (void)state;
    col_shape shape = made_despite_failures(make_heightmap);
    col_heightfield_info info = col_heightfield_describe(shape.as.heightfield);
    assert_true(info.is_heightmap && info.top == 0.7);
    assert_vec_near(info.max, vec(512, 0.7, 128), 0);
    assert_in_range(col_shape_memory(&shape), 2 * SAMPLES, 2.3 * SAMPLES);
    for (size_t row = 0; row < SIDE; row++) {
        uint16_t back[SIDE];
        col_heightmap_row(shape.as.heightfield, row, back);
        assert_memory_equal(back, &samples[row * SIDE], sizeof back);
    }
    col_shape_release(&shape);
}

static void a_heightfield_gives_back_its_heights(void **state) {
    (void)state;
    col_shape shape = made_despite_failures(make_heightfield);
    assert_false(col_heightfield_describe(shape.as.heightfield).is_heightmap);
    for (size_t row = 0; row < SIDE; row++) {
        double back[SIDE];
        col_heightfield_row(shape.as.heightfield, row, back);
        assert_memory_equal(back, &heights[row * SIDE], sizeof back);
    }
    col_shape_release(&shape);
}

static void bad_heightfields_are_refused(void **state) {
    (void)state;
    const col_grid grids[] = {{1, 2, 1, 1},   {2, 0, 1, 1},   {2, 2, 0, 1},
                              {2, 2, 1, NAN}, {3, 2, 1e9, 1}, {SIZE_MAX / 2 + 2, 2, 1e-30, 1}};
    const col_grid cell = {2, 2, 1, 1};
    col_shape shape;
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        assert_int_equal(col_heightfield_create(&grids[i], heights, NULL, &shape), COL_INVALID);
    }
    assert_int_equal(col_heightfield_create(&cell, (double[]){0, INFINITY, 0, 0}, NULL, &shape),
                     COL_INVALID);
    assert_int_equal(col_heightmap_create(&cell, samples, NAN, NULL, &shape), COL_INVALID);
    assert_int_equal(col_heightmap_create(&GRID, samples, 1, &(col_work){.remaining = 99}, &shape),
                     COL_TOO_COMPLEX);
}

static void a_scaled_hull_is_a_hull_of_scaled_points(void **state) {
    (void)state;
    col_shape hull = made_despite_failures(make_scaled_hull);
    col_shape point = col_point(vec(2, -2, 4));
    col_contact_result contact;
    assert_int_equal(col_contact(&point, &hull, NULL, &contact), COL_OK);
    assert_vec_near(contact.point_b, vec(2, -2, 3), 1e-12);
    col_shape_release(&hull);
}

static void scales_compose_and_copy_nothing(void **state) {
    (void)state;
    col_shape shapes[3] = {any_mesh(9, 5)};
    fail_allocations_after(0);
    assert_int_equal(col_scaled_create(&shapes[0], vec(2, 3, -1), &shapes[1]), COL_OK);
    assert_int_equal(col_scaled_create(&shapes[1], vec(4, -1, -1), &shapes[2]), COL_OK);
    assert_false(stop_failing_allocations());
    assert_ptr_equal(shapes[2].as.mesh, shapes[0].as.mesh);
    assert_vec_near(shapes[2].as.scaled.scale, vec(8, -3, 1), 0);
    for (int i = 0; i < 3; i++) {
        col_shape_release(&shapes[i]);
    }
}

static void bad_scales_are_refused(void **state) {
    (void)state;
    col_shape mesh = any_mesh(9, 5);
    col_shape ball = col_sphere(1);
    col_shape scaled;
    assert_int_equal(col_scaled_create(&mesh, vec_all(0), &scaled), COL_INVALID);
    assert_int_equal(col_scaled_create(&mesh, vec(1, NAN, 1), &scaled), COL_INVALID);
    assert_int_equal(col_scaled_create(&mesh, vec_all(1e9), &scaled), COL_INVALID);
    assert_int_equal(col_scaled_create(&ball, vec_all(2), &scaled), COL_UNSUPPORTED);
    col_shape_release(&mesh);
}

/* A slanted ray across the whole field, which meets nothing and must not try each cell. */
static void a_long_ray_above_the_ground_is_little_work(void **state) {
    (void)state;
    col_shape shape;
    assert_int_equal(make_heightmap(&shape), COL_OK);
    col_ray ray = {{0, 0.8, 0}, vec_unit(vec(4, 0.001, 1)), INFINITY};
    col_ray_hit hit;
    assert_int_equal(col_raycast(&shape, &ray, &(col_work){.remaining = 10}, &hit), COL_OK);
    assert_false(hit.hit);
    col_shape_release(&shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightmap_gives_back_its_samples_and_holds_little_else),
        cmocka_unit_test(a_heightfield_gives_back_its_heights),
        cmocka_unit_test(bad_heightfields_are_refused),
        cmocka_unit_test(a_scaled_hull_is_a_hull_of_scaled_points),
        cmocka_unit_test(scales_compose_and_copy_nothing),
        cmocka_unit_test(bad_scales_are_refused),
        cmocka_unit_test(a_long_ray_above_the_ground_is_little_work),
    };
    return cmocka_run_group_tests(tests, draw_samples, NULL);
}
