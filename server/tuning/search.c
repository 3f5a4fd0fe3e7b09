/*
 * Each round fits the focus, tries the result on all of the sample, and adds the worst of what that
 * refuses to the focus. Few rounds are needed, since the worst moments settle most of the others.
 */
#include "server/tuning/search.h"

#include "server/tuning/fitting.h"

#include <stdlib.h>

enum {
    MOST_ROUNDS = 40,
    FIRST_MOMENTS = 6,
    MOMENTS_IN_A_ROUND = 4,
    /* In rungs, for play a little beyond the sample's: 3% of speed, and about 7% of a jump. */
    SPEED_MARGIN = 3,
    JUMP_MARGIN = 4,
    /* The most that a way through a wall may ask: half as fast again, and twice as high. */
    SPEED_FOR_A_WALL = 40,
    JUMP_FOR_A_WALL = 40
};

/* In looseness. Less is taken to be only more of the same kind of play. */
static const double NOTABLE_RISE = 0.1;
static const double SECONDS_OF_LEAD = 2.5;
/* After a refusal that nothing explains, the mover may be anywhere, and so be refused again. */
static const double SECONDS_OF_AFTERMATH = 1;

static settings with_margins(settings chosen) {
    int jump = chosen.rungs[KNOB_JUMP_HEIGHT];
    chosen = with_rung(chosen, KNOB_MAX_SPEED, chosen.rungs[KNOB_MAX_SPEED] + SPEED_MARGIN);
    return with_rung(chosen, KNOB_JUMP_HEIGHT, jump > 0 ? jump + JUMP_MARGIN : 0);
}

/* It is added last, or the search would spend it on a `max_speed` below that of a long run. */
static settings with_spare_burst(settings chosen) {
    int rung = chosen.rungs[KNOB_BURST] + 1;
    return with_rung(chosen, KNOB_BURST, rung > DEFAULT_BURST_RUNG ? rung : DEFAULT_BURST_RUNG);
}

static void focus_on_spread(trials *tried) {
    size_t claims = sample_layer_at(tried->played, tried->layer)->claims;
    size_t stride = claims / FIRST_MOMENTS + 1;
    size_t seen = 0;
    for (size_t i = 0; i < sample_move_count(tried->played); i++) {
        const sample_move *move = sample_move_at(tried->played, i);
        if (move->kind == SAMPLED_CLAIM && move->layer == tried->layer && ++seen % stride == 0) {
            focus_on(tried, i, SECONDS_OF_LEAD);
        }
    }
}

static void excuse(trials *tried, size_t move) {
    sample *played = tried->played;
    const char *body = sample_move_at(played, move)->body;
    double time = sample_time_of(played, move);
    for (size_t i = move; i < sample_move_count(played); i++) {
        double later = sample_time_of(played, i) - time;
        if (later < 0 || later > SECONDS_OF_AFTERMATH) {
            break;
        }
        sample_move_at(played, i)->is_excused |= sample_move_at(played, i)->body == body;
    }
}

static bool has_reason(const refused_claim *found, const char *reason) {
    return strcmp(found->reason, reason) == 0;
}

/* A NULL reason stands for any. Returns whether one had not been excused before. */
static bool excuse_refusals(trials *tried, const char *reason) {
    bool has_new = false;
    for (size_t i = 0; i < refusal_count(tried); i++) {
        const refused_claim *found = refusal_at(tried, i);
        if (!reason || has_reason(found, reason)) {
            has_new |= !is_excused(tried, found);
            excuse(tried, found->move);
        }
    }
    return has_new;
}

/* Enough speed and height lead over or round any wall, but would not be what happened. */
static settings loosest_for_walls(const trials *tried, const settings *chosen) {
    settings loose = opened_up(tried, *chosen, FIRST_ABILITY);
    for (knob which = FIRST_ABILITY; which < KNOB_COUNT; which++) {
        loose = with_rung(loose, which, chosen->rungs[which] > 0 ? chosen->rungs[which] + 1 : 0);
    }
    loose = with_rung(loose, KNOB_BURST, chosen->rungs[KNOB_BURST] + 1);
    loose = with_rung(loose, KNOB_MAX_SPEED, chosen->rungs[KNOB_MAX_SPEED] + SPEED_FOR_A_WALL);
    return with_rung(loose, KNOB_JUMP_HEIGHT, chosen->rungs[KNOB_JUMP_HEIGHT] + JUMP_FOR_A_WALL);
}

static bool is_same_moment(const trials *tried, size_t first, size_t second) {
    const sample *played = tried->played;
    double apart = sample_time_of(played, first) - sample_time_of(played, second);
    return sample_move_at(played, first)->body == sample_move_at(played, second)->body &&
           apart < SECONDS_OF_LEAD && apart > -SECONDS_OF_LEAD;
}

typedef struct moments {
    size_t moves[2 * MOMENTS_IN_A_ROUND];
    size_t count;
} moments;

static const refused_claim *worst_new(const trials *tried, const char *reason,
                                      const moments *taken) {
    const refused_claim *worst = NULL;
    for (size_t i = 0; i < refusal_count(tried); i++) {
        const refused_claim *found = refusal_at(tried, i);
        bool is_new = !is_excused(tried, found) && (!reason || has_reason(found, reason));
        for (size_t j = 0; is_new && j < taken->count; j++) {
            is_new = !is_same_moment(tried, found->move, taken->moves[j]);
        }
        worst = is_new && (!worst || found->excess > worst->excess) ? found : worst;
    }
    return worst;
}

static void take_worst(const trials *tried, const char *reason, moments *taken) {
    for (int i = 0; i < MOMENTS_IN_A_ROUND; i++) {
        const refused_claim *worst = worst_new(tried, reason, taken);
        if (worst) {
            taken->moves[taken->count++] = worst->move;
        }
    }
}

static bool was_refused(const trials *tried, size_t move) {
    for (size_t i = 0; i < refusal_count(tried); i++) {
        if (refusal_at(tried, i)->move == move) {
            return true;
        }
    }
    return false;
}

/* A small lack of speed takes long to show, so a moment's lead grows until it is refused again. */
static void focus_on_moments(trials *tried, moments pending, const settings *refusing) {
    for (double seconds = SECONDS_OF_LEAD; pending.count > 0; seconds *= 3) {
        bool has_more[2 * MOMENTS_IN_A_ROUND];
        for (size_t i = 0; i < pending.count; i++) {
            has_more[i] = focus_on(tried, pending.moves[i], seconds);
        }
        try_on_focus(tried, refusing);
        size_t left = 0;
        for (size_t i = 0; i < pending.count; i++) {
            if (has_more[i] && !was_refused(tried, pending.moves[i])) {
                pending.moves[left++] = pending.moves[i];
            }
        }
        pending.count = left;
    }
}

static moments worst_of_speed_and_height(const trials *tried) {
    moments taken = {0};
    take_worst(tried, "too_fast", &taken);
    take_worst(tried, "airborne", &taken);
    return taken;
}

/* Sets the latest trial's refusals aside, while others are made. */
static byte_buffer take_refusals(trials *tried) {
    byte_buffer taken = tried->refusals;
    tried->refusals = (byte_buffer){.limit = SIZE_MAX};
    return taken;
}

static void restore_refusals(trials *tried, byte_buffer taken) {
    free(tried->refusals.bytes);
    tried->refusals = taken;
}

static moments worst_of_walls(trials *tried, const settings *refusing) {
    moments taken = {0};
    if (!worst_new(tried, NULL, &taken)) {
        return taken;
    }
    byte_buffer refused = take_refusals(tried);
    settings loose = loosest_for_walls(tried, refusing);
    try_on_all(tried, &loose);
    excuse_refusals(tried, "blocked");
    excuse_refusals(tried, "invalid");
    restore_refusals(tried, refused);
    for (size_t i = 0; i < refusal_count(tried); i++) {
        sample_move_at(tried->played, refusal_at(tried, i)->move)->must_find_way = true;
    }
    take_worst(tried, NULL, &taken);
    return taken;
}

typedef struct search {
    trials *tried;
    settings fitted;          /* to the focus, with no margins */
    double refined_looseness; /* that it had when it was last refined */
} search;

static void take_in(search *self, moments hard) {
    settings refusing = with_margins(self->fitted);
    focus_on_moments(self->tried, hard, &refusing);
    while (!fit_focus(self->tried, &self->fitted) && excuse_refusals(self->tried, NULL)) {
    }
}

/* Returns whether that changed the settings. */
static bool refine_if_due(search *self) {
    double before = looseness_of(&self->fitted);
    if (before < self->refined_looseness + NOTABLE_RISE) {
        return false;
    }
    byte_buffer refused = take_refusals(self->tried);
    refine(self->tried, &self->fitted);
    restore_refusals(self->tried, refused);
    self->refined_looseness = looseness_of(&self->fitted);
    return self->refined_looseness < before;
}

/*
 * Acts on a trial of the whole sample, and returns whether the settings need another. Walls come
 * last, once it is known how fast and how high the play goes.
 */
static bool improve(search *self, const settings *refusing) {
    moments hard = worst_of_speed_and_height(self->tried);
    if (hard.count == 0 && refine_if_due(self)) {
        return true;
    }
    hard = hard.count > 0 ? hard : worst_of_walls(self->tried, refusing);
    if (hard.count > 0) {
        take_in(self, hard);
    }
    return hard.count > 0;
}

static refused_claim find_need(trials *tried, const settings *fitted, knob which) {
    int rung = fitted->rungs[which];
    if (rung < (which == KNOB_BURST ? DEFAULT_BURST_RUNG : 1)) {
        return (refused_claim){0};
    }
    settings lower = with_rung(*fitted, which, rung - 1);
    try_on_focus(tried, &lower);
    const refused_claim *worst = worst_new(tried, NULL, &(moments){0});
    return worst ? *worst : (refused_claim){0};
}

tuning tune_layer(trials *tried) {
    search self = {.tried = tried};
    tuning found = {0};
    int round = 0;
    focus_on_spread(tried);
    take_in(&self, (moments){0});
    do {
        found.chosen = with_margins(self.fitted);
        try_on_all(tried, &found.chosen);
    } while (++round < MOST_ROUNDS && improve(&self, &found.chosen));
    found.chosen = with_spare_burst(found.chosen);
    try_on_all(tried, &found.chosen);

    byte_buffer remaining = take_refusals(tried);
    for (knob which = 0; which < KNOB_COUNT; which++) {
        found.needs[which] = find_need(tried, &self.fitted, which);
    }
    restore_refusals(tried, remaining);
    return found;
}
