/* The prices decide between settings that explain the same play. An ability is dear at once. */
#include "server/tuning/knobs.h"

#include "collide.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_COARSE_RUNGS = 15 };

typedef struct ladder {
    const char *name;
    bool is_in_metres;
    int top_rung;
    double price_to_grant, price_of_a_rung;
    double values[MOST_COARSE_RUNGS];
    int further_rungs; /* above `top_rung`, for a world whose unit is far less than it says */
    double further_ratio;
} ladder;

/* In metres. The listed lengths suit a mover up to this wide. */
static const double USUAL_WIDTH = 2;

static const ladder LADDERS[KNOB_COUNT] = {
    [KNOB_MAX_SPEED] = {"max_speed", true, 2315, .price_of_a_rung = 0.03},
    [KNOB_JUMP_HEIGHT] = {"jump_height", true, 1473, .price_of_a_rung = 0.015},
    [KNOB_BURST] = {"burst", false, 14, 0, 0.22,
                    .values = {0.3, 0.4, 0.5, 0.6, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 8, 11}},
    [KNOB_TOLERANCE] =
        {"tolerance", true, 6, 0, 0.13, {0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3}, 50, 1.3},
    [KNOB_STEP_HEIGHT] = {"step_height", true, 5, 0, 0.1, {0.4, 0.5, 0.6, 0.8, 1, 1.5}, 50, 1.3},
    [KNOB_MAX_SLOPE] = {"max_slope", false, 8, 0, 0.06,
                        .values = {50, 55, 60, 65, 70, 75, 80, 85, 89}},
    [KNOB_MAX_FALL_SPEED] =
        {"max_fall_speed", true, 5, 0, 0.05, {60, 80, 120, 200, 400, 1000}, 20, 2},
    [KNOB_MIN_LEDGE] = {"min_ledge", true, 1, 0.3, 0, .values = {NAN, 0}},
    [KNOB_WALL_SLIDE_SPEED] = {"wall_slide_speed", true, 7, 0.3, 0.03,
                               .values = {NAN, 10, 5, 3, 2, 1, 0.5, 0}},
    [KNOB_WALL_JUMPS] = {"wall_jumps", false, 8, 0.3, 0.08,
                         .values = {0, 1, 2, 3, 4, 6, 8, 16, 100}},
    [KNOB_GLIDE_FALL_SPEED] = {"glide_fall_speed", true, 10, 0.4, 0.12,
                               .values = {NAN, 30, 20, 15, 10, 7, 5, 3, 2, 1, 0.5}},
    [KNOB_AIR_JUMPS] = {"air_jumps", false, 5, 0.6, 0.4, .values = {0, 1, 2, 3, 4, 8}},
};

const char *knob_name(knob which) {
    return LADDERS[which].name;
}

int knob_top_rung(knob which) {
    return LADDERS[which].top_rung + LADDERS[which].further_rungs;
}

static double to_three_digits(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.3g", value);
    return strtod(text, NULL);
}

/* Speeds go from 0.1, and jumps from nothing, to the greatest that a mover may have. */
static double value_in_metres(knob which, int rung) {
    if (which == KNOB_MAX_SPEED) {
        return 0.1 * pow(1.01, rung);
    }
    if (which == KNOB_JUMP_HEIGHT) {
        return 0.3 * (pow(1.015, rung) - 1);
    }
    const ladder *steps = &LADDERS[which];
    if (rung <= steps->top_rung) {
        return steps->values[rung];
    }
    return steps->values[steps->top_rung] * pow(steps->further_ratio, rung - steps->top_rung);
}

int knob_top_rung_for_width(knob which, double metres) {
    int rung = LADDERS[which].top_rung;
    double most = value_in_metres(which, rung) * metres / USUAL_WIDTH;
    while (rung < knob_top_rung(which) && value_in_metres(which, rung + 1) <= most) {
        rung++;
    }
    return rung;
}

double knob_value(knob which, int rung, double units_per_metre) {
    double scale = LADDERS[which].is_in_metres ? units_per_metre : 1;
    double value = to_three_digits(scale * value_in_metres(which, rung));
    return value > COL_MAX_COORDINATE ? COL_MAX_COORDINATE : value;
}

double knob_looseness(knob which, int rung) {
    return rung > 0 ? LADDERS[which].price_to_grant + rung * LADDERS[which].price_of_a_rung : 0;
}

double looseness_of(const settings *chosen) {
    double sum = 0;
    for (knob which = 0; which < KNOB_COUNT; which++) {
        sum += knob_looseness(which, chosen->rungs[which]);
    }
    return sum;
}

settings with_rung(settings chosen, knob which, int rung) {
    rung = rung < knob_top_rung(which) ? rung : knob_top_rung(which);
    chosen.rungs[which] = rung > 0 ? rung : 0;
    return chosen;
}

void override_with(mover_overrides *overrides, const settings *chosen, double units_per_metre) {
    for (knob which = 0; which < KNOB_COUNT; which++) {
        double value = knob_value(which, chosen->rungs[which], units_per_metre);
        char text[32];
        snprintf(text, sizeof text, "%.15g", value);
        overrides_set(overrides, knob_name(which), isnan(value) ? "null" : text);
    }
}
