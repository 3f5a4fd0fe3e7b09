/* Whatever `motion` produces passes as claims, cheaply, and never ends inside the level. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/honest_play.h"
#include "tests/unit/core/specimens.h"

static void assert_fair(variant kind, uint64_t seed, double seconds) {
    play_report report = play_honestly(kind, seed, seconds);
    if (report.refusal != COL_ACCEPTED || report.deepest > 1e-3 ||
        report.most_work > GRANTED_WORK / 4) {
        fail_msg("seed %d: reason %d at claim %d, depth %g, work %d", (int)seed, report.refusal,
                 report.claims, report.deepest, (int)report.most_work);
    }
    assert_true(report.claims >= 4 * seconds);
}

static void honest_play_passes_in_every_variant(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS); seed++) {
        assert_fair(variant_of(seed), seed, 8);
    }
}

static void rare_swerves_and_ramps_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {355, 585, 639, 849, 1062, 11913, 14413, 4665, 12288, 12673, 12904};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        assert_fair(variant_of(seeds[i]), seeds[i], 30);
    }
}

static void honest_play_passes_on_dense_terrain(void **state) {
    (void)state;
    for (int figure = 0; figure < FIGURE_KINDS; figure++) {
        variant kind = {IN_3D, (figure_kind)figure, .thin = true, .terrain_cells = 120};
        assert_fair(kind, (uint64_t)figure, 4);
    }
}

static void assert_fair_on_machine(uint64_t seed, double seconds) {
    variant kind = variant_of(seed);
    kind.moving = true;
    assert_fair(kind, seed, seconds);
}

static void honest_play_passes_on_and_beside_machines(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS); seed++) {
        assert_fair_on_machine(seed, 15);
    }
}

static void rare_jumps_from_machines_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {826, 900, 990, 1534, 2317, 2916, 3120, 3328, 100031, 103669};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        assert_fair_on_machine(seeds[i], 30);
    }
}

static void honest_play_passes_among_one_way_decks(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS); seed++) {
        variant kind = variant_of(seed);
        kind.one_way = true;
        assert_fair(kind, seed, 8);
        kind.moving = true;
        assert_fair(kind, seed, 8);
    }
}

/* Decks that lie just above the floor, and that turn round a player who is passing through them. */
static void rare_meetings_with_moving_decks_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {21, 319, 378, 382, 460, 546, 624, 742, 966};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        variant kind = variant_of(seeds[i]);
        kind.one_way = kind.moving = true;
        assert_fair(kind, seeds[i], 30);
    }
}

static void assert_fair_when_pushed(uint64_t seed, bool moving) {
    variant kind = variant_of(7 * seed);
    kind.pushed = true;
    kind.moving = moving;
    assert_fair(kind, seed, 10);
}

static void pushes_into_walls_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {38, 185, 231, 282};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        assert_fair_when_pushed(seeds[i], false);
    }
}

static void runs_at_a_slant_to_a_push_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {107, 138, 177, 264, 294, 359, 498};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        assert_fair_when_pushed(seeds[i], true);
    }
}

static void launches_from_machines_pass(void **state) {
    (void)state;
    const uint64_t seeds[] = {556, 577, 625, 889, 984, 1122, 1738, 1947};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        assert_fair_when_pushed(seeds[i], true);
    }
}

static void cylinders_and_cones_play_honestly(void **state) {
    (void)state;
    for (uint64_t round = 0; round < (uint64_t)property_rounds(12); round++) {
        uint64_t seed = (round % 3 == 2 ? 2 * CURVED_SEEDS : CURVED_SEEDS) + 7 * GAME_KINDS * round;
        variant kind = variant_of(seed);
        kind.moving = round % 4 == 1;
        kind.one_way = round % 8 == 2;
        kind.pushed = round % 8 == 3;
        assert_fair(kind, seed, 8);
    }
}

static void honest_play_passes_among_cylinders_and_cones(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(12); seed++) {
        variant kind = variant_of(7 * GAME_KINDS * seed);
        kind.figure = (figure_kind)(seed % (CONE + 1));
        kind.curved = true;
        assert_fair(kind, seed, 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_play_passes_in_every_variant),
        cmocka_unit_test(rare_swerves_and_ramps_pass),
        cmocka_unit_test(honest_play_passes_on_dense_terrain),
        cmocka_unit_test(honest_play_passes_on_and_beside_machines),
        cmocka_unit_test(rare_jumps_from_machines_pass),
        cmocka_unit_test(honest_play_passes_among_one_way_decks),
        cmocka_unit_test(rare_meetings_with_moving_decks_pass),
        cmocka_unit_test(pushes_into_walls_pass),
        cmocka_unit_test(runs_at_a_slant_to_a_push_pass),
        cmocka_unit_test(launches_from_machines_pass),
        cmocka_unit_test(cylinders_and_cones_play_honestly),
        cmocka_unit_test(honest_play_passes_among_cylinders_and_cones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
