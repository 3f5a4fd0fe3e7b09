/*
 * Much play can be explained in several ways: a long fall by a high jump, a stall by a high speed.
 * So a coarse knob is moved whenever the speed or the jump that goes with it makes the whole
 * tighter.
 */
#include "server/tuning/fitting.h"

#include <math.h>

enum { MOST_PASSES = 4, FIRST_RAISE = 4, USUAL_WALL_JUMPS = 4 };

/* More `burst` than a silence calls for would only pass off a sprint as a low speed. */
static int highest_rung(const trials *tried, knob which) {
    if (which == KNOB_TOLERANCE || which == KNOB_STEP_HEIGHT) {
        const sample_layer *layer = sample_layer_at(tried->played, tried->layer);
        return knob_top_rung_for_width(which, layer->mover_width);
    }
    if (which != KNOB_BURST) {
        return knob_top_rung(which);
    }
    int rung = DEFAULT_BURST_RUNG;
    while (rung < knob_top_rung(which) && knob_value(which, rung - 1, 1) < tried->longest_silence) {
        rung++;
    }
    return rung;
}

settings opened_up(const trials *tried, settings chosen, knob end) {
    for (knob which = FIRST_COARSE_KNOB; which < end; which++) {
        chosen.rungs[which] = highest_rung(tried, which);
    }
    return chosen;
}

/* Takes growing steps down until one fails, then bisects. A knob that is tight takes one trial. */
static void tighten(trials *tried, settings *chosen, knob which) {
    int failing = -1;
    for (int step = 1; chosen->rungs[which] - failing > 1; step *= 4) {
        int half_way = (failing + chosen->rungs[which]) / 2;
        int rung = failing < 0 && chosen->rungs[which] - step > half_way
                       ? chosen->rungs[which] - step
                       : half_way;
        step = step > knob_top_rung(which) ? knob_top_rung(which) : step;
        settings lower = with_rung(*chosen, which, rung);
        if (focus_passes(tried, &lower)) {
            *chosen = lower;
        } else {
            failing = lower.rungs[which];
        }
    }
}

static bool was_too_fast(const trials *tried) {
    size_t count = refusal_count(tried);
    return count > 0 && strcmp(refusal_at(tried, count - 1)->reason, "too_fast") == 0;
}

static bool is_at_top(const settings *chosen, knob which) {
    return chosen->rungs[which] == knob_top_rung(which);
}

/* Raises the speed or the jump, whichever the refusal points to, and then takes back the excess. */
static bool fit_speed_and_jump(trials *tried, settings *chosen) {
    int raises[FIRST_COARSE_KNOB] = {FIRST_RAISE, FIRST_RAISE};
    while (!focus_passes(tried, chosen)) {
        bool lacks_speed = was_too_fast(tried) && !is_at_top(chosen, KNOB_MAX_SPEED);
        knob which = lacks_speed ? KNOB_MAX_SPEED : KNOB_JUMP_HEIGHT;
        if (is_at_top(chosen, which)) {
            return false;
        }
        *chosen = with_rung(*chosen, which, chosen->rungs[which] + raises[which]);
        raises[which] *= 2;
    }
    tighten(tried, chosen, KNOB_MAX_SPEED);
    tighten(tried, chosen, KNOB_JUMP_HEIGHT);
    return true;
}

/* One trial, with `fine` as loose as would still be a gain, tells whether there is any. */
static bool trade(trials *tried, settings *chosen, settings other, knob fine) {
    double saved = looseness_of(chosen) - looseness_of(&other);
    int fine_rung = chosen->rungs[fine] + (int)ceil(saved / knob_looseness(fine, 1) - 1e-6) - 1;
    other = with_rung(other, fine, fine_rung);
    if (saved == 0 || fine_rung < 0 || !focus_passes(tried, &other)) {
        return false;
    }
    tighten(tried, &other, fine);
    *chosen = other;
    return true;
}

static bool move_knob(trials *tried, settings *chosen, knob moved, int rung) {
    settings other = with_rung(*chosen, moved, rung);
    if (rung < chosen->rungs[moved] && focus_passes(tried, &other)) {
        *chosen = other;
        return true;
    }
    return trade(tried, chosen, other, KNOB_JUMP_HEIGHT) ||
           (moved < FIRST_ABILITY && trade(tried, chosen, other, KNOB_MAX_SPEED));
}

static bool lower_knob(trials *tried, settings *chosen, knob which) {
    int rung = chosen->rungs[which];
    return (rung > 0 && move_knob(tried, chosen, which, 0)) ||
           (rung > 2 && move_knob(tried, chosen, which, rung / 2)) ||
           (rung > 1 && move_knob(tried, chosen, which, rung - 1));
}

static bool raise_knob(trials *tried, settings *chosen, knob which) {
    int rung = chosen->rungs[which];
    int room = highest_rung(tried, which) - rung;
    return (room > 0 && move_knob(tried, chosen, which, rung + 1)) ||
           (room > 3 && move_knob(tried, chosen, which, rung + room / 2)) ||
           (room > 1 && move_knob(tried, chosen, which, rung + room));
}

/* A mover that hangs on walls and jumps from them gains little from either ability alone. */
static void try_both_wall_abilities(trials *tried, settings *chosen) {
    settings other =
        with_rung(*chosen, KNOB_WALL_SLIDE_SPEED, knob_top_rung(KNOB_WALL_SLIDE_SPEED));
    if (chosen->rungs[KNOB_WALL_SLIDE_SPEED] == 0 && chosen->rungs[KNOB_WALL_JUMPS] == 0) {
        trade(tried, chosen, with_rung(other, KNOB_WALL_JUMPS, USUAL_WALL_JUMPS), KNOB_JUMP_HEIGHT);
    }
}

/* Abilities are the first to be taken away, and the last to be given. */
static void adjust_each_knob(trials *tried, settings *chosen) {
    for (knob which = KNOB_COUNT - 1; which >= FIRST_COARSE_KNOB; which--) {
        while (lower_knob(tried, chosen, which)) {
        }
    }
    for (knob which = FIRST_COARSE_KNOB; which < KNOB_COUNT; which++) {
        while (raise_knob(tried, chosen, which)) {
        }
    }
    try_both_wall_abilities(tried, chosen);
    int faster = chosen->rungs[KNOB_MAX_SPEED] + FIRST_RAISE;
    trade(tried, chosen, with_rung(*chosen, KNOB_MAX_SPEED, faster), KNOB_JUMP_HEIGHT);
}

void refine(trials *tried, settings *chosen) {
    double before = INFINITY;
    for (int i = 0; i < MOST_PASSES && looseness_of(chosen) < before; i++) {
        before = looseness_of(chosen);
        adjust_each_knob(tried, chosen);
    }
}

bool fit_focus(trials *tried, settings *chosen) {
    const settings starts[] = {*chosen, opened_up(tried, *chosen, FIRST_ABILITY),
                               opened_up(tried, *chosen, KNOB_COUNT)};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        settings fitted = starts[i];
        if (fit_speed_and_jump(tried, &fitted)) {
            *chosen = fitted;
            if (i > 0) {
                refine(tried, chosen);
            }
            return true;
        }
    }
    return false;
}
