/* A world in other units, with the defaults that `units_per_metre` gives it, is judged alike. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/honest_play.h"
#include "tests/unit/core/specimens.h"

enum { ACTIONS = 120 };

/* Powers of two round alike, so any difference comes of a length that does not scale. */
static const double METRES[] = {16, 128, 0.5};

typedef struct outcome {
    col_reason reason;
    bool grounded;
    col_vec position;
} outcome;

static outcome shoot(arena *place, col_vec from, dice *chance) {
    col_vec origin = vec_add(vec_add(from, vec(0, 0.4, 0)), roll_vec(chance, 0.8));
    col_shot shot = col_world_shot_default(place->world, PLAYER, arena_outward(place, origin),
                                           arena_direction(place, roll_vec(chance, 1)));
    shot.radius = roll_chance(chance, 0.5) ? 0 : 0.2 * place->metre;
    col_shot_result result;
    require_ok(col_world_shoot(place->world, &shot, NULL, &result, NULL));
    return (outcome){result.reason, result.first.hit, from};
}

static outcome act(arena *place, col_vec from, dice *chance) {
    arena_tick(place, place->time + roll(chance, 0.02, 0.3));
    double choice = roll(chance, 0, 1);
    if (choice < 0.15) {
        return shoot(place, from, chance);
    }
    col_vec step = vec_add(roll_vec(chance, 1.5), vec(0, -0.3, 0));
    col_quat rotation = turn_about(vec(0, 0, 1), roll(chance, -0.5, 0.5));
    col_claim claim = {.to = vec_add(from, step), .rotation = choice > 0.85 ? &rotation : NULL};
    col_verdict verdict =
        choice < 0.4 ? arena_move(place, PLAYER, step) : arena_judge(place, claim);
    return (outcome){verdict.reason, verdict.grounded, verdict.position};
}

static void play_at_random(variant kind, uint64_t seed, outcome *outcomes) {
    dice chance = {seed};
    arena place = variant_open(kind);
    col_vec position = build_level(&place, kind, &chance);
    add_figure(&place, PLAYER, kind.figure, position, NULL);
    col_body described;
    require_ok(col_world_get(place.world, PLAYER, &described));
    col_mover settings = col_world_mover_default(place.world, 6 * place.metre);
    settings.turns = COL_TURNS_FREE;
    described.mover = &settings;
    require_ok(col_world_put(place.world, &described, false));
    for (int i = 0; i < ACTIONS; i++) {
        outcomes[i] = act(&place, position, &chance);
        position = outcomes[i].position;
    }
    arena_close(&place);
}

static bool is_judged_alike(uint64_t seed) {
    variant kind = variant_of(seed);
    kind.one_way = true;
    outcome expected[ACTIONS];
    outcome scaled[ACTIONS];
    play_at_random(kind, seed, expected);
    kind.metre = METRES[seed / 7 % 3];
    play_at_random(kind, seed, scaled);
    for (int i = 0; i < ACTIONS; i++) {
        double apart = vec_distance(expected[i].position, scaled[i].position);
        if (expected[i].reason != scaled[i].reason || expected[i].grounded != scaled[i].grounded ||
            apart > 1e-3) {
            print_message("seed %d, action %d: reasons %d and %d, %g apart\n", (int)seed, i,
                          expected[i].reason, scaled[i].reason, apart);
            return false;
        }
    }
    return true;
}

/* The touching band does not scale, so in a long run a rare tie falls the other way. */
static void verdicts_do_not_depend_on_the_units(void **state) {
    (void)state;
    int games = property_rounds(VARIANTS);
    int differing = 0;
    for (int seed = 0; seed < games; seed++) {
        differing += !is_judged_alike((uint64_t)seed);
    }
    assert_in_range(differing, 0, games / 200);
}

static void honest_play_passes_in_any_units(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)property_rounds(VARIANTS / 2); seed++) {
        variant kind = variant_of(7 * seed);
        kind.moving = seed % 5 < 2;
        kind.metre = seed % 7 < 4 ? 100 : 0.3;
        play_report report = play_honestly(kind, seed, 8);
        if (report.refusal != COL_ACCEPTED) {
            fail_msg("seed %d: reason %d at claim %d", (int)seed, report.refusal, report.claims);
        }
    }
}

static void zero_is_one_and_other_units_must_be_in_range(void **state) {
    (void)state;
    col_world_options options = col_world_options_default(3);
    col_world *world;
    const double wrong[] = {-1, NAN, INFINITY, 2 * COL_MAX_UNITS_PER_METRE,
                            COL_MIN_UNITS_PER_METRE / 2};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        options.units_per_metre = wrong[i];
        assert_int_equal(col_world_create(&options, &world), COL_INVALID);
    }
    options.units_per_metre = 0;
    assert_int_equal(col_world_create(&options, &world), COL_OK);
    assert_true(col_world_describe(world).units_per_metre == 1);
    col_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_do_not_depend_on_the_units),
        cmocka_unit_test(honest_play_passes_in_any_units),
        cmocka_unit_test(zero_is_one_and_other_units_must_be_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
