/* The members of a mover that are tuned. Each has a ladder of values, from tight to loose. */
#ifndef SERVER_TUNING_KNOBS_H
#define SERVER_TUNING_KNOBS_H

#include "server/replay/overrides.h"

/* The first two have fine ladders, and are found by bisection. The everyday ones come first. */
typedef enum knob {
    KNOB_MAX_SPEED,
    KNOB_JUMP_HEIGHT,
    KNOB_BURST,
    KNOB_TOLERANCE,
    KNOB_STEP_HEIGHT,
    KNOB_MAX_SLOPE,
    KNOB_MAX_FALL_SPEED,
    KNOB_MIN_LEDGE,
    KNOB_WALL_SLIDE_SPEED,
    KNOB_WALL_JUMPS,
    KNOB_GLIDE_FALL_SPEED,
    KNOB_AIR_JUMPS,
    KNOB_COUNT,
    FIRST_COARSE_KNOB = KNOB_BURST,
    FIRST_ABILITY = KNOB_WALL_SLIDE_SPEED
} knob;

/* Any other coarse knob has the server's default on rung 0. */
enum { DEFAULT_BURST_RUNG = 2 };

typedef struct settings {
    int rungs[KNOB_COUNT];
} settings;

const char *knob_name(knob which);
int knob_top_rung(knob which);
/* For a length that would lead through any wall, if it were out of proportion to its mover. */
int knob_top_rung_for_width(knob which, double metres);
/* NaN for a member that is not set. */
double knob_value(knob which, int rung, double units_per_metre);

/* How much a cheat would gain by it, on a scale on which doubling `jump_height` is about 0.6. */
double knob_looseness(knob which, int rung);
double looseness_of(const settings *chosen);

/* Takes a rung beyond either end of the ladder for that end. */
settings with_rung(settings chosen, knob which, int rung);

void override_with(mover_overrides *overrides, const settings *chosen, double units_per_metre);

#endif
