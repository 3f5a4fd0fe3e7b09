/* Any settings that a world accepts give finite verdicts, and keep a mover on its side of a floor.
 */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/gifts.h"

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

static void give_abilities(arena *place, col_mover *settings, dice *chance) {
    settings->air_jumps = (uint32_t)extreme(chance, 1);
    settings->wall_jumps = (uint32_t)extreme(chance, 2);
    settings->has_wall_slide_speed = roll_chance(chance, 0.5);
    settings->wall_slide_speed = extreme(chance, 2);
    add_ladder(place, "ladder", vec(-1, 0, -1), vec(0, 5, 1), extreme(chance, 3));
    col_vec velocity = roll_vec(chance, extreme(chance, 10) / 2);
    add_pad(place, "pad", vec(-2, 0, -1), vec(-1, 1, 1),
            (col_launch){velocity, extreme(chance, 1)});
}

static void assert_it_can_be_restored(arena *place) {
    uint8_t bytes[COL_MAX_SAVED_MOVER];
    size_t size = col_world_save_mover(place->world, PLAYER, bytes, sizeof bytes);
    col_world_commit(place->world);
    require_ok(col_world_begin_edit(place->world));
    assert_int_equal(col_world_restore_mover(place->world, PLAYER, bytes, size), COL_OK);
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
        if (seed % 7 < 3) {
            give_abilities(&place, &settings, &chance);
        }
        add_figure(&place, PLAYER, kind.figure, vec_all(0), &settings);
        for (int i = 0; i < 8; i++) {
            try_one_move(&place, &chance);
            if (seed % 11 < 4) {
                assert_it_can_be_restored(&place);
            }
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
