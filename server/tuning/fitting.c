/*
 * Much play can be explained in several ways: a long fall by a high jump, a stall by a high speed.
 * So a coarse knob is moved whenever the speed or the jump that goes with it makes the whole
 * tighter.
 */
#include "server/tuning/fitting.h"

#include <math.h>

enum { MOST_SWEEPS = 4, FIRST_RAISE = 4 };

/* In looseness. Less is taken to be only a longer sample of the same kind of play. */
static const double NOTABLE_RISE = 0.2;

settings opened_up(settings chosen, knob end) {
    for (knob which = FIRST_COARSE_KNOB; which < end; which++) {
        chosen.rungs[which] = knob_top_rung(which);
    }
    return chosen;
}

/* Steps down by ever more until it fails, and then bisects, so one that is tight takes one trial.
 */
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
static bool trade(trials *tried, settings *chosen, knob moved, int rung, knob fine) {
    settings other = with_rung(*chosen, moved, rung);
    double saved = looseness_of(chosen) - looseness_of(&other);
    int fine_rung = chosen->rungs[fine] + (int)ceil(saved / knob_looseness(fine, 1) - 1e-6) - 1;
    if (other.rungs[moved] == chosen->rungs[moved] || fine_rung < 0) {
        return false;
    }
    if (saved > 0 && focus_passes(tried, &other)) {
        *chosen = other;
        return true;
    }
    other = with_rung(other, fine, fine_rung);
    if (!focus_passes(tried, &other)) {
        return false;
    }
    tighten(tried, &other, fine);
    *chosen = other;
    return true;
}

static bool move_knob(trials *tried, settings *chosen, knob moved, int rung) {
    return trade(tried, chosen, moved, rung, KNOB_JUMP_HEIGHT) ||
           (moved < FIRST_ABILITY && trade(tried, chosen, moved, rung, KNOB_MAX_SPEED));
}

static bool lower_knob(trials *tried, settings *chosen, knob which) {
    int rung = chosen->rungs[which];
    return (rung > 0 && move_knob(tried, chosen, which, 0)) ||
           (rung > 2 && move_knob(tried, chosen, which, rung / 2)) ||
           (rung > 1 && move_knob(tried, chosen, which, rung - 1));
}

static bool raise_knob(trials *tried, settings *chosen, knob which) {
    int rung = chosen->rungs[which];
    int room = knob_top_rung(which) - rung;
    return (room > 0 && move_knob(tried, chosen, which, rung + 1)) ||
           (room > 3 && move_knob(tried, chosen, which, rung + room / 2)) ||
           (room > 1 && move_knob(tried, chosen, which, rung + room));
}

/* Abilities are the first to be taken away, and the last to be given. */
static void sweep(trials *tried, settings *chosen) {
    for (knob which = KNOB_COUNT - 1; which >= FIRST_COARSE_KNOB; which--) {
        while (lower_knob(tried, chosen, which)) {
        }
    }
    for (knob which = FIRST_COARSE_KNOB; which < KNOB_COUNT; which++) {
        raise_knob(tried, chosen, which);
    }
    trade(tried, chosen, KNOB_MAX_SPEED, chosen->rungs[KNOB_MAX_SPEED] + FIRST_RAISE,
          KNOB_JUMP_HEIGHT);
}

void refine(trials *tried, settings *chosen) {
    double before = INFINITY;
    for (int i = 0; i < MOST_SWEEPS && looseness_of(chosen) < before; i++) {
        before = looseness_of(chosen);
        sweep(tried, chosen);
    }
}

/* `best` is NaN until some settings have passed. */
static void try_start(trials *tried, settings start, settings *chosen, double *best) {
    if (!fit_speed_and_jump(tried, &start)) {
        return;
    }
    if (looseness_of(&start) > looseness_of(chosen) + NOTABLE_RISE || !isnan(*best)) {
        refine(tried, &start);
    }
    if (!(looseness_of(&start) >= *best)) {
        *chosen = start;
        *best = looseness_of(&start);
    }
}

/* Some abilities help only together, which no trade of one finds. So it also starts from all. */
bool fit_focus(trials *tried, settings *chosen) {
    settings former = *chosen;
    double best = NAN;
    try_start(tried, former, chosen, &best);
    if (isnan(best)) {
        try_start(tried, opened_up(former, FIRST_ABILITY), chosen, &best);
    }
    if (!(best <= looseness_of(&former) + NOTABLE_RISE)) {
        try_start(tried, opened_up(former, KNOB_COUNT), chosen, &best);
    }
    return !isnan(best);
}
