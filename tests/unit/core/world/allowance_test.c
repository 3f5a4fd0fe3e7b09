/* Nothing that is done with a large shape runs far past its allowance. */
#include "core/math/trigonometry.h"
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

enum { POINTS = 4096, ALLOWANCE = 20000 };

static col_vec points[POINTS];

static void draw_circle(int count) {
    for (int i = 0; i < count; i++) {
        points[i] = vec(cos(2 * PI * i / count), sin(2 * PI * i / count), 0);
    }
}

/* All of its faces are equally far from its centre, so a search for depth must find each. */
static col_shape double_cone(int count) {
    draw_circle(count - 2);
    points[count - 2] = vec(0, 0, 9);
    points[count - 1] = vec(0, 0, -9);
    col_shape hull;
    assert_int_equal(col_hull_create(points, (size_t)count, &hull), COL_OK);
    return hull;
}

static col_work work;

static col_work *fresh_allowance(void) {
    work = (col_work){.remaining = ALLOWANCE};
    return &work;
}

static void assert_stopped_soon(col_status status) {
    assert_int_equal(status, COL_TOO_COMPLEX);
    assert_in_range(-work.remaining, 1, 2 * ALLOWANCE);
}

static void test_a_search_for_depth_stops(void **state) {
    (void)state;
    col_shape cone = double_cone(POINTS);
    col_shape ball = col_sphere(0.1);
    col_shape polygon;
    draw_circle(POINTS);
    assert_int_equal(col_polygon_create(points, POINTS, &polygon), COL_OK);
    col_contact_result contact;
    col_sweep_hit hit;
    assert_stopped_soon(col_contact(&ball, &cone, fresh_allowance(), &contact));
    assert_stopped_soon(
        col_sweep(&ball, &(col_vec){1, 0, 0}, &cone, NULL, fresh_allowance(), &hit));
    assert_stopped_soon(col_contact(&polygon, &polygon, fresh_allowance(), &contact));
    col_shape_release(&cone);
    col_shape_release(&polygon);
}

static bool refill_but_once(col_work *spent) {
    int *calls = spent->context;
    spent->remaining = ++*calls == 2 ? -1 : ALLOWANCE;
    return *calls != 2;
}

static void test_a_search_that_was_stopped_gives_no_answer(void **state) {
    (void)state;
    col_shape cone = double_cone(POINTS);
    col_shape ball = col_sphere(0.1);
    int calls = 0;
    col_contact_result contact;
    assert_int_equal(col_contact(&ball, &cone, &(col_work){0, refill_but_once, &calls}, &contact),
                     COL_TOO_COMPLEX);
    col_shape_release(&cone);
}

static void test_a_slide_from_inside_a_large_hull_stops(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    col_body wall = col_body_default("wall", double_cone(POINTS));
    col_body player = col_body_default("player", col_sphere(0.1));
    col_mover mover = col_mover_default(5);
    player.mover = &mover;
    crowd_begin_tick(world);
    assert_int_equal(col_world_put(world, &wall, false), COL_OK);
    assert_int_equal(col_world_put(world, &player, false), COL_OK);
    col_slide_result result;
    assert_int_equal(col_world_slide(world, "player", &(col_vec){1, 0, 0}, NULL, fresh_allowance(),
                                     &result, NULL),
                     COL_TOO_COMPLEX);
    assert_in_range(-work.remaining, 1, 5 * ALLOWANCE);
    col_shape_release(&wall.shape);
    col_world_destroy(world);
}

static void test_a_movers_hull_is_paid_for_once(void **state) {
    (void)state;
    for (int count = 128; count <= 1024; count *= 8) {
        col_world *world = crowd_world(1);
        col_mover mover = col_mover_default(5);
        col_body player = col_body_default("player", double_cone(count));
        player.mover = &mover;
        crowd_begin_tick(world);
        assert_stopped_soon(col_world_put_within(world, &player, false, fresh_allowance()));
        assert_int_equal(col_world_change_count(world), 0);
        assert_int_equal(col_world_put(world, &player, false), COL_OK);
        mover.max_speed = 6;
        assert_int_equal(col_world_put_within(world, &player, false, fresh_allowance()), COL_OK);
        mover.tolerance = 0.1;
        assert_stopped_soon(col_world_put_within(world, &player, false, fresh_allowance()));
        col_shape_release(&player.shape);
        col_world_destroy(world);
    }
}

static void test_each_triangle_of_a_mesh_is_paid_for(void **state) {
    (void)state;
    static uint32_t indices[3 * POINTS];
    draw_circle(POINTS);
    for (uint32_t i = 0; i < 3 * POINTS; i++) {
        indices[i] = (i / 3 + i % 3) % POINTS;
    }
    col_shape mesh;
    assert_stopped_soon(
        col_mesh_create(points, POINTS, indices, POINTS / 2, fresh_allowance(), &mesh));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_search_for_depth_stops),
        cmocka_unit_test(test_a_search_that_was_stopped_gives_no_answer),
        cmocka_unit_test(test_a_slide_from_inside_a_large_hull_stops),
        cmocka_unit_test(test_a_movers_hull_is_paid_for_once),
        cmocka_unit_test(test_each_triangle_of_a_mesh_is_paid_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
