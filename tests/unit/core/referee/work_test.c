/* Hard honest claims among small triangles stay well within the work that the service grants. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/level.h"

static double cobbles(double x, double z) {
    return -0.01 * fabs(sin(9 * x) * sin(11 * z));
}

/* All of its triangles are about 0.1 across. */
static int64_t work_to_pass(figure_kind figure, col_vec size) {
    col_mover settings = col_mover_default(10);
    arena place = arena_open(3, GRAVITY, TURNED);
    scenery built = {.place = &place, .thin = true};
    scenery_terrain(&built, 4, 80, cobbles);
    col_vec min = vec(-size.x / 2, 0, -size.z / 2);
    scenery_tiles(&built, min, vec_add(min, size), vec(1, round(10 * size.y), round(10 * size.z)));
    scenery_finish(&built);
    add_figure(&place, PLAYER, figure, vec(-0.8, 0, 0), &settings);
    arena_tick(&place, 1);
    assert_int_equal(arena_claim(&place, vec(0.8, 0, 0)).reason, COL_ACCEPTED);
    arena_close(&place);
    return place.last_work;
}

static void passing_a_post_is_affordable(void **state) {
    (void)state;
    for (int figure = 0; figure < FIGURE_KINDS; figure++) {
        assert_in_range(work_to_pass((figure_kind)figure, vec(0.2, 3, 0.6)), 1,
                        GRANTED_WORK * 2 / 3);
    }
}

static void jumping_a_fence_is_affordable(void **state) {
    (void)state;
    for (int figure = 0; figure < FIGURE_KINDS; figure++) {
        assert_in_range(work_to_pass((figure_kind)figure, vec(0.2, 1, 6)), 1, GRANTED_WORK / 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passing_a_post_is_affordable),
        cmocka_unit_test(jumping_a_fence_is_affordable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
