/* Any settings that a world accepts give finite verdicts, and keep a mover on its side of a floor.
 */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/level.h"

static double extreme(dice *chance, double usual) {
    const double values[] = {0, 1e-300, 1e-9, usual, usual, usual, 1e3, COL_MAX_COORDINATE};
    return values[(int)roll(chance, 0, 8)];
}

static col_mover extreme_settings(dice *chance) {
    col_mover settings = col_mover_default(extreme(chance, 6));
    settings.burst = extreme(chance, settings.burst);
    settings.tolerance = extreme(chance, settings.tolerance);
    settings.step_height = extreme(chance, settings.step_height);
    settings.max_slope = lesser(extreme(chance, settings.max_slope), 89.999999);
    settings.jump_height = extreme(chance, settings.jump_height);
    settings.max_fall_speed = extreme(chance, settings.max_fall_speed);
    settings.flying = roll_chance(chance, 0.1);
    return settings;
}

static void try_one_move(arena *place, dice *chance) {
    arena_tick(place, place->time + extreme(chance, 0.05));
    if (roll_chance(chance, 0.2)) {
        col_vec velocity = roll_vec(chance, extreme(chance, 10) / 2);
        arena_push(place, velocity, extreme(chance, 0.3));
    }
    col_vec step = roll_vec(chance, lesser(extreme(chance, 2), 1e3));
    col_verdict verdict = roll_chance(chance, 0.3)
                              ? arena_move(place, PLAYER, step)
                              : arena_claim(place, vec_add(arena_position(place, PLAYER), step));
    assert_true(isfinite(verdict.excess) && verdict.excess >= 0);
    assert_near(verdict.position.y, 1e4 - 0.9, 1e4);
}

static void extreme_settings_are_survived(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        dice chance = {seed};
        variant kind = variant_of(seed);
        arena place =
            arena_open(kind.game == IN_3D ? 3 : 2, extreme(&chance, GRAVITY) / 2, kind.frame);
        col_mover settings = extreme_settings(&chance);
        arena_add(&place, "floor", col_halfspace(vec(0, 1, 0), 0), pose_at(vec_all(0)));
        arena_box(&place, "crate", vec(0.5, 0, -1), vec(1.5, 1, 1));
        add_figure(&place, PLAYER, kind.figure, vec_all(0), &settings);
        for (int i = 0; i < 8; i++) {
            try_one_move(&place, &chance);
        }
        arena_close(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extreme_settings_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
