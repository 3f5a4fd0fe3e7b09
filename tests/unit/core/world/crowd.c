/* Fills and changes a world of numbered bodies. */
#include "tests/unit/core/world/crowd.h"

#include "core/math/vec.h"
#include "tests/unit/core/specimens.h"

#include <stdio.h>

enum { ROW = 300 };

const char *crowd_id(int number) {
    static char id[16];
    (void)snprintf(id, sizeof id, "%d", number);
    return id;
}

col_vec crowd_place(int number) {
    int row = number / ROW;
    return vec(2 * (number % ROW), 0, 2 * row);
}

col_world *crowd_world(double history) {
    col_world_options options = col_world_options_default(3);
    options.history = history;
    col_world *world = NULL;
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    return world;
}

void crowd_begin_tick(col_world *world) {
    col_world_options now = col_world_describe(world);
    assert_int_equal(col_world_begin_tick(world, now.tick + 1, now.time + 1.0 / 60), COL_OK);
}

void crowd_put(col_world *world, int first, int end, col_body described) {
    for (int i = first; i < end; i++) {
        described.id = crowd_id(i);
        described.position = crowd_place(i);
        assert_int_equal(col_world_put(world, &described, false), COL_OK);
    }
}

void crowd_shift(col_world *world, int first, int end, col_vec offset) {
    for (int i = first; i < end; i++) {
        col_vec position = vec_add(crowd_place(i), offset);
        assert_int_equal(col_world_place(world, crowd_id(i), &position, NULL, 0, false), COL_OK);
    }
}

void crowd_remove(col_world *world, int first, int end) {
    for (int i = first; i < end; i++) {
        assert_int_equal(col_world_remove(world, crowd_id(i)), COL_OK);
    }
}

void crowd_add(col_world *world, int count, col_body described) {
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    crowd_put(world, 0, count, described);
    col_world_commit(world);
}
