/* Movers share a definition when, and only when, their settings mean the same. */
#include "core/world/world.h"
#include "tests/unit/core/numbers.h"

static const definition *define(col_world *world, const char *id, col_mover settings) {
    col_body described = col_body_default(id, col_sphere(1));
    described.mover = &settings;
    assert_int_equal(col_world_put(world, &described, false), COL_OK);
    return body_find(world, id)->now.defined;
}

static void a_setting_of_zero_is_not_one_that_is_unset(void **state) {
    (void)state;
    enum { KINDS = 5 };
    col_mover kinds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        kinds[i] = col_mover_default(6);
    }
    kinds[1].has_min_ledge = kinds[2].has_min_ledge = true;
    kinds[2].min_ledge = 0.1;
    kinds[3].has_glide_fall_speed = kinds[4].has_glide_fall_speed = true;
    kinds[4].glide_fall_speed = 4;
    col_world *world;
    col_world_options options = col_world_options_default(3);
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    assert_int_equal(col_world_begin_edit(world), COL_OK);
    for (int i = 0; i < KINDS; i++) {
        for (int j = 0; j < KINDS; j++) {
            assert_int_equal(define(world, "a", kinds[i]) == define(world, "b", kinds[j]), i == j);
        }
    }
    col_world_commit(world);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_setting_of_zero_is_not_one_that_is_unset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
