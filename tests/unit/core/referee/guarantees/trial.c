/* The runner of seeded trials, and what a trial does to its world. */
#include "tests/unit/core/referee/guarantees/trial.h"

#include "tests/unit/core/specimens.h"

#include <stdio.h>
#include <stdlib.h>

/* The stride shares no factor with VARIANTS, so that even a few rounds differ in every way. */
enum { SEED_STRIDE = 37, MAX_PROPERTIES = 16 };

/* For every so many trials, one more is played in 3D by a cylinder or a cone. */
enum { CURVED_SHARE = 48 };

void trial_expect(trial *self, bool holds, const char *format, ...) {
    static const char *const games[] = {"3D", "2D side-on", "2D top-down"};
    static const char *const figures[] = {"capsule", "sphere", "box", "hull", "cylinder", "cone"};
    if (holds || self->failed) {
        return;
    }
    self->failed = true;
    print_error("seed %llu (%s, %s, %s) at %.3f s: ", (unsigned long long)self->seed,
                games[self->kind.game], figures[self->kind.figure],
                self->kind.thin ? "thin" : "solid", self->place.time);
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
}

double trial_roll(trial *self, double low, double high) {
    return roll(&self->chance, low, high);
}

double trial_roll_scale(trial *self, double low, double high) {
    return exp(trial_roll(self, log(low), log(high)));
}

bool trial_chance(trial *self, double likelihood) {
    return roll_chance(&self->chance, likelihood);
}

bool trial_is_3d(const trial *self) {
    return self->place.dimensions == 3;
}

void trial_finish_level(trial *self) {
    scenery_finish(&self->built);
}

void trial_enter(trial *self, col_vec position) {
    trial_finish_level(self);
    self->position = position;
    arena_mover(&self->place, PLAYER, self->figure, position, &self->settings);
}

void trial_wait(trial *self, double seconds) {
    arena_tick(&self->place, self->place.time + seconds);
}

void trial_undo_tick(trial *self) {
    col_world *world = self->place.world;
    col_world_options open = col_world_describe(world);
    col_world_rollback(world);
    require_ok(col_world_begin_tick(world, open.tick, open.time));
}

col_verdict trial_claim(trial *self, col_claim claim) {
    col_verdict verdict = arena_judge(&self->place, claim);
    self->position = verdict.position;
    trial_expect(self, self->place.last_work <= GRANTED_WORK, "a claim takes %lld units of work",
                 (long long)self->place.last_work);
    return verdict;
}

col_verdict trial_move(trial *self, col_vec motion) {
    col_verdict verdict = arena_move(&self->place, PLAYER, motion);
    self->position = verdict.position;
    return verdict;
}

/* The caller releases it. */
static col_shape shape_of_figure(variant kind) {
    arena scratch = variant_open(kind);
    add_figure(&scratch, PLAYER, kind.figure, vec_all(0), NULL);
    col_body described;
    require_ok(col_world_get(scratch.world, PLAYER, &described));
    col_shape_retain(&described.shape);
    arena_close(&scratch);
    return described.shape;
}

static col_mover roll_settings(trial *self) {
    col_mover settings = col_mover_default(trial_roll(self, 5, 9));
    if (trial_chance(self, 0.5)) {
        settings.burst = trial_roll(self, 0.3, 0.6);
        settings.tolerance = trial_roll(self, 0.04, 0.1);
        settings.step_height = trial_roll(self, 0.3, 0.45);
        settings.max_slope = trial_roll(self, 42, 55);
        settings.jump_height = trial_roll(self, 0.8, 1.6);
    }
    return settings;
}

static bool passes(const property *tested, uint64_t seed) {
    trial self = {.seed = seed, .kind = variant_of(seed), .chance = {seed}};
    self.place = variant_open(self.kind);
    self.built = (scenery){.place = &self.place, .thin = self.kind.thin};
    self.figure = shape_of_figure(self.kind);
    self.settings = roll_settings(&self);
    self.interval = 1 / floor(trial_roll(&self, 10, 61));
    tested->play(&self);
    col_shape_release(&self.figure);
    arena_close(&self.place);
    return !self.failed;
}

static bool is_chosen(game_choice games, uint64_t seed) {
    game_kind game = variant_of(seed).game;
    return games == ANY_GAME || game == IN_3D || (games == WITH_GRAVITY && game == SIDE_ON);
}

/* A sanitizer looks for faults of memory, which the first few trials reach as well as all of them.
 */
static int rounds_of(const property *tested) {
    int rounds = property_rounds(tested->rounds);
    const char *sanitizer = getenv("SANITIZE");
    return sanitizer && *sanitizer ? (rounds + 3) / 4 : rounds;
}

static void run_property(void **state) {
    const property *tested = *state;
    const char *only_seed = getenv("PROPERTY_SEED");
    if (only_seed) {
        uint64_t seed = strtoull(only_seed, NULL, 10);
        assert_true(!is_chosen(tested->games, seed) || passes(tested, seed));
        return;
    }
    int rounds = rounds_of(tested);
    int played = 0;
    int failures = 0;
    for (uint64_t seed = 0; played < rounds; seed += SEED_STRIDE) {
        if (is_chosen(tested->games, seed)) {
            played++;
            failures += !passes(tested, seed);
        }
    }
    for (int i = 0; i < (rounds + CURVED_SHARE - 1) / CURVED_SHARE; i++) {
        uint64_t first = i % 2 ? 2 * CURVED_SEEDS : CURVED_SEEDS;
        played++;
        failures += !passes(tested, first + (uint64_t)i * SEED_STRIDE * GAME_KINDS);
    }
    for (int i = 0; i < MAX_HARD_SEEDS && tested->hard_seeds[i] != 0; i++) {
        played++;
        failures += !passes(tested, tested->hard_seeds[i]);
    }
    if (failures > 0) {
        fail_msg("%d of %d trials fail", failures, played);
    }
}

int run_properties(const property *properties, size_t count) {
    require_ok(count <= MAX_PROPERTIES ? COL_OK : COL_TOO_COMPLEX);
    struct CMUnitTest tests[MAX_PROPERTIES];
    for (size_t i = 0; i < count; i++) {
        tests[i] = (struct CMUnitTest){.name = properties[i].name,
                                       .test_func = run_property,
                                       .initial_state = (void *)&properties[i]};
    }
    return _cmocka_run_group_tests("properties", tests, count, NULL, NULL);
}
