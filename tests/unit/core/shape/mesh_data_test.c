/* The caller's own data of a mesh, as hits give it back. */
#include "collide.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void count_release(void *count) {
    ++*(int *)count;
}

static col_shape triangle_at(double x) {
    const col_vec corners[] = {{x, 0, 0}, {x, 0, 1}, {x + 1, 0, 0}};
    col_shape mesh;
    assert_int_equal(col_mesh_create(corners, 3, (const uint32_t[]){0, 1, 2}, 1, NULL, &mesh),
                     COL_OK);
    return mesh;
}

static col_piece piece_below(const col_shape *target, double x) {
    col_ray ray = {{x + 0.25, 1, 0.25}, {0, -1, 0}, INFINITY};
    col_ray_hit hit;
    assert_int_equal(col_raycast(target, &ray, NULL, &hit), COL_OK);
    assert_true(hit.hit);
    return hit.piece;
}

static void each_part_gives_its_own_data_until_the_last_holder_goes(void **state) {
    (void)state;
    int releases[2] = {0};
    col_shape parts[] = {triangle_at(0), triangle_at(1), triangle_at(2), triangle_at(3)};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(col_mesh_set_data(parts[i].as.mesh, &releases[i], count_release), COL_OK);
    }
    assert_int_equal(col_mesh_set_data(parts[0].as.mesh, NULL, NULL), COL_CONFLICT);
    const char *const names[] = {NULL, "b", NULL, "d"};
    const char *const told[] = {"", "b", "none", "d"};
    col_shape compound;
    assert_int_equal(col_compound_create(parts, names, 4, &compound), COL_OK);
    for (size_t i = 0; i < 4; i++) {
        col_piece alone = piece_below(&parts[i], (double)i);
        assert_ptr_equal(col_piece_mesh_data(&alone), i < 2 ? &releases[i] : NULL);
        col_shape_release(&parts[i]);
        col_piece within = piece_below(&compound, (double)i);
        assert_ptr_equal(col_piece_mesh_data(&within), i < 2 ? &releases[i] : NULL);
        assert_string_equal(within.part ? within.part : "none", told[i]);
    }
    assert_int_equal(releases[0] + releases[1], 0);
    col_shape_release(&compound);
    assert_true(releases[0] == 1 && releases[1] == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_gives_its_own_data_until_the_last_holder_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
