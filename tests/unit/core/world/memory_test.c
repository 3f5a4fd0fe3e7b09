/* A world's estimate of its memory follows the heap, and depends only on what it holds. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/core/world/crowd.h"

#include <malloc.h>

enum { CROWD = 5000, PLAYERS = 200, HULL_POINTS = 100 };

static size_t heap_at_start;

/* Zero under a sanitizer, which has an allocator of its own. */
static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static col_world *measured_world(double history) {
    heap_at_start = heap_in_use();
    return crowd_world(history);
}

static void check_against_heap(const col_world *world) {
    /* The allocator counts the freed blocks that it keeps at hand, and the world has small lists.
     */
    const size_t slack = 150000;
    col_memory memory = col_world_memory(world);
    size_t estimate = memory.present + memory.past + memory.occupants;
    if (heap_in_use() > heap_at_start) {
        assert_in_range(heap_in_use() - heap_at_start, estimate * 3 / 4, estimate + slack);
    }
}

static col_body ball(void) {
    return col_body_default("", col_sphere(0.5));
}

static void tick_with_shift(col_world *world, int count, double height) {
    crowd_begin_tick(world);
    crowd_shift(world, 0, count, vec(0, height, 0));
    col_world_commit(world);
}

static col_shape any_hull(void) {
    col_vec points[HULL_POINTS];
    for (int i = 0; i < HULL_POINTS; i++) {
        points[i] = any_direction(3);
    }
    col_shape hull;
    assert_int_equal(col_hull_create(points, HULL_POINTS, &hull), COL_OK);
    return hull;
}

static void test_a_large_edit_leaves_only_its_bodies(void **state) {
    (void)state;
    col_world *world = measured_world(0);
    size_t when_empty = col_world_memory(world).present;
    crowd_add(world, 10 * CROWD, ball());
    check_against_heap(world);
    crowd_begin_tick(world);
    crowd_remove(world, CROWD, 10 * CROWD);
    col_world_rollback(world);
    crowd_begin_tick(world);
    crowd_remove(world, 0, 10 * CROWD);
    assert_int_equal(col_world_memory(world).present, when_empty);
    col_world_commit(world);
    tick_with_shift(world, 0, 0);
    col_world_limit_past(world, SIZE_MAX);
    assert_int_equal(col_world_memory(world).past, 0);
    check_against_heap(world);
    col_world_destroy(world);
}

static void test_shapes_and_data_are_counted(void **state) {
    (void)state;
    col_world *world = measured_world(1);
    char data[1000] = {0};
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    for (int i = 0; i < PLAYERS; i++) {
        const col_shape parts[2] = {any_hull(), any_mesh(50, 1)};
        const char *names[2] = {"head", "coat"};
        col_shape hitboxes;
        assert_int_equal(col_compound_create(parts, names, 2, &hitboxes), COL_OK);
        col_body described = col_body_default("", any_hull());
        described.hitboxes = &hitboxes;
        described.data = data;
        described.data_size = sizeof data;
        crowd_put(world, i, i + 1, described);
        assert_true(col_shape_memory(&hitboxes) >
                    col_shape_memory(&parts[0]) + col_shape_memory(&parts[1]));
        col_shape_release(&parts[0]);
        col_shape_release(&parts[1]);
        col_shape_release(&hitboxes);
        col_shape_release(&described.shape);
    }
    col_world_commit(world);
    check_against_heap(world);
    col_world_destroy(world);
}

static void test_moving_raises_only_the_past(void **state) {
    (void)state;
    col_world *world = measured_world(1);
    col_mover mover = col_mover_default(5);
    col_body player = ball();
    player.mover = &mover;
    crowd_add(world, PLAYERS, player);
    col_memory at_rest = col_world_memory(world);
    assert_int_equal(at_rest.past, 0);
    for (int tick = 1; tick < 200; tick++) {
        tick_with_shift(world, PLAYERS, tick * 0.01);
        assert_int_equal(col_world_memory(world).present, at_rest.present);
    }
    assert_true(col_world_memory(world).past > at_rest.present / 4);
    check_against_heap(world);
    col_world_destroy(world);
}

static void test_a_movers_other_data_of_the_same_size_raises_nothing_present(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    int number = -1;
    col_shape hitboxes = any_mesh(50000, 10);
    col_mover mover = col_mover_default(6);
    col_body described = col_body_default("", col_sphere(1));
    described.hitboxes = &hitboxes;
    described.mover = &mover;
    described.data = &number;
    described.data_size = sizeof number;
    crowd_add(world, PLAYERS, described);
    size_t present = col_world_memory(world).present;
    size_t mesh_bytes = col_shape_memory(&hitboxes);
    assert_in_range(present, mesh_bytes, 3 * mesh_bytes);
    for (number = 0; number < 2 * PLAYERS; number++) {
        crowd_begin_tick(world);
        crowd_put(world, number % PLAYERS, number % PLAYERS + 1, described);
        assert_int_equal(col_world_memory(world).present, present);
        col_world_commit(world);
    }
    assert_in_range(col_world_memory(world).past, 1, mesh_bytes);
    col_shape_release(&hitboxes);
    col_world_destroy(world);
}

static void test_a_shared_mesh_is_left_out(void **state) {
    (void)state;
    col_world *world = crowd_world(1);
    col_shape mesh = any_mesh(5000, 10);
    col_mesh_mark_shared(mesh.as.mesh);
    col_shape hitboxes;
    assert_int_equal(col_compound_create(&mesh, NULL, 1, &hitboxes), COL_OK);
    col_body described = col_body_default("", mesh);
    described.hitboxes = &hitboxes;
    crowd_add(world, 1, described);
    assert_in_range(col_world_memory(world).present, 1, col_shape_memory(&mesh) / 20);
    col_shape_release(&hitboxes);
    col_shape_release(&mesh);
    col_world_destroy(world);
}

static void test_occupants_are_counted_apart(void **state) {
    (void)state;
    col_world *world = measured_world(1);
    crowd_add(world, CROWD, ball());
    col_body zone = col_body_default("", col_box(vec_all(2000)));
    zone.trigger = true;
    crowd_begin_tick(world);
    crowd_put(world, CROWD, CROWD + 3, zone);
    size_t present = col_world_memory(world).present;
    col_events events = {0};
    assert_int_equal(col_world_sense(world, NULL, &events), COL_OK);
    assert_int_equal(events.count, 3 * CROWD);
    col_free(events.items);
    col_world_commit(world);
    assert_int_equal(col_world_memory(world).present, present);
    check_against_heap(world);
    col_world_destroy(world);
}

static col_status ask_at(const col_world *world, double at) {
    col_filter filter = col_filter_default();
    filter.rewind = true;
    filter.at = at;
    col_shape shape;
    col_vec velocity;
    return col_world_shape(world, "0", &filter, &shape, &velocity);
}

static void test_a_limit_on_the_past_forgets_the_oldest(void **state) {
    (void)state;
    col_world *world = measured_world(100);
    crowd_add(world, PLAYERS, ball());
    for (int tick = 1; tick <= 300; tick++) {
        tick_with_shift(world, PLAYERS, tick);
    }
    check_against_heap(world);
    size_t limit = col_world_memory(world).past / 2;
    col_world_limit_past(world, limit);
    assert_in_range(col_world_memory(world).past, limit * 9 / 10, limit);
    check_against_heap(world);
    assert_int_equal(ask_at(world, 1), COL_OUTSIDE_HISTORY);
    assert_int_equal(ask_at(world, 4), COL_OK);
    col_world_limit_past(world, 0);
    assert_int_equal(col_world_memory(world).past, 0);
    assert_int_equal(ask_at(world, 4), COL_OUTSIDE_HISTORY);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_large_edit_leaves_only_its_bodies),
        cmocka_unit_test(test_shapes_and_data_are_counted),
        cmocka_unit_test(test_moving_raises_only_the_past),
        cmocka_unit_test(test_a_movers_other_data_of_the_same_size_raises_nothing_present),
        cmocka_unit_test(test_a_shared_mesh_is_left_out),
        cmocka_unit_test(test_occupants_are_counted_apart),
        cmocka_unit_test(test_a_limit_on_the_past_forgets_the_oldest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
