/*
 * Runs a property over seeded trials. The seed chooses the kind of game, the figure, the frame,
 * solids or meshes, and the mover's settings. PROPERTY_SEED=n plays only the trial with that seed.
 */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_TRIAL_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_TRIAL_H

#include "tests/unit/core/referee/level.h"

/* Above the gap at which a mover stops, and the rounding of Unix time. */
#define SLACK 1e-3

#define DEGREE (M_PI / 180)

typedef struct trial {
    uint64_t seed;
    variant kind;
    dice chance;
    arena place;
    scenery built;
    col_mover settings;
    col_shape figure; /* the player's shape, with its feet at the origin */
    col_vec position; /* the player's */
    double interval;  /* between an honest client's claims */
    bool failed;
} trial;

typedef enum game_choice { ANY_GAME, WITH_GRAVITY, ONLY_3D } game_choice;

enum { MAX_HARD_SEEDS = 3 };

typedef struct property {
    const char *name;
    void (*play)(trial *self);
    game_choice games;
    int rounds;                          /* before PROPERTY_ROUNDS multiplies them */
    uint64_t hard_seeds[MAX_HARD_SEEDS]; /* rare trials that are always played; 0 is none */
} property;

/* Runs each as a cmocka test. Returns the program's exit status. */
int run_properties(const property *properties, size_t count);

/* Prints the seed and the message of a trial's first failure. The trial goes on. */
void trial_expect(trial *self, bool holds, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

double trial_roll(trial *self, double low, double high);
/* Each power of ten in the range is as likely as another. */
double trial_roll_scale(trial *self, double low, double high);
bool trial_chance(trial *self, double likelihood);

bool trial_is_3d(const trial *self);

/* Puts the thin scenery into the world. Calling it again changes nothing. */
void trial_finish_level(trial *self);
/* Finishes the scenery, and creates the player. */
void trial_enter(trial *self, col_vec position);

/* Begins a tick, so many seconds after the last. */
void trial_wait(trial *self, double seconds);
/* Undoes all that has happened in this tick. The caller restores `position`. */
void trial_undo_tick(trial *self);

col_verdict trial_claim(trial *self, col_claim claim);
col_verdict trial_move(trial *self, col_vec motion);

#endif
