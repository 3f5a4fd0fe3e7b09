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
    /* In rungs, for play a little beyond the sample's: 4% of speed, and about 10% of a jump. */
    SPEED_MARGIN = 4,
    JUMP_MARGIN = 6,
    /* The most that a way through a wall may ask: half as fast again, and twice as high. */
    SPEED_FOR_A_WALL = 40,
    JUMP_FOR_A_WALL = 40
};

static const double SECONDS_OF_LEAD = 2.5;
/* After a refusal that nothing explains, the mover may be anywhere, and so be refused again. */
static const double SECONDS_OF_AFTERMATH = 1;

static settings with_margins(settings chosen) {
    int jump = chosen.rungs[KNOB_JUMP_HEIGHT];
    chosen = with_rung(chosen, KNOB_MAX_SPEED, chosen.rungs[KNOB_MAX_SPEED] + SPEED_MARGIN);
    return with_rung(chosen, KNOB_JUMP_HEIGHT, jump > 0 ? jump + JUMP_MARGIN : 0);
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

static bool has_reason(const refusal *found, const char *reason) {
    return strcmp(found->reason, reason) == 0;
}

/* A NULL reason stands for any. Returns whether one had not been excused before. */
static bool excuse_refusals(trials *tried, const char *reason) {
    bool has_new = false;
    for (size_t i = 0; i < refusal_count(tried); i++) {
        const refusal *found = refusal_at(tried, i);
        if (!reason || has_reason(found, reason)) {
            has_new |= !is_excused(tried, found);
            excuse(tried, found->move);
        }
    }
    return has_new;
}

/* Enough speed and height lead over or round any wall, but would not be what happened. */
static settings loosest_for_walls(const settings *chosen) {
    settings loose = opened_up(*chosen, FIRST_ABILITY);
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

static const refusal *worst_new(const trials *tried, const char *reason, const moments *taken) {
    const refusal *worst = NULL;
    for (size_t i = 0; i < refusal_count(tried); i++) {
        const refusal *found = refusal_at(tried, i);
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
        const refusal *worst = worst_new(tried, reason, taken);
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

/* Walls come last, once it is known how fast and how high the play goes. */
static moments choose_moments(trials *tried, const settings *refusing) {
    moments taken = {0};
    take_worst(tried, "too_fast", &taken);
    take_worst(tried, "airborne", &taken);
    if (taken.count > 0 || !worst_new(tried, NULL, &taken)) {
        return taken;
    }
    byte_buffer refused = tried->refusals;
    tried->refusals = (byte_buffer){.limit = SIZE_MAX};
    settings loose = loosest_for_walls(refusing);
    try_on_all(tried, &loose);
    excuse_refusals(tried, "blocked");
    excuse_refusals(tried, "invalid");
    free(tried->refusals.bytes);
    tried->refusals = refused;
    take_worst(tried, NULL, &taken);
    return taken;
}

/* `blocked` may mean only that the settings are still far too tight, so it waits its turn. */
static void fit_or_excuse(trials *tried, settings *chosen) {
    while (!fit_focus(tried, chosen) && excuse_refusals(tried, NULL)) {
    }
}

static refusal find_need(trials *tried, const settings *chosen, knob which) {
    settings lower = with_rung(*chosen, which, chosen->rungs[which] - 1);
    if (chosen->rungs[which] == 0) {
        return (refusal){0};
    }
    try_on_focus(tried, &lower);
    const refusal *worst = worst_new(tried, NULL, &(moments){0});
    return worst ? *worst : (refusal){0};
}

tuning tune_layer(trials *tried) {
    settings fitted = {0};
    tuning found = {0};
    moments hard = {0};
    int round = 0;
    focus_on_spread(tried);
    do {
        focus_on_moments(tried, hard, &found.chosen);
        fit_or_excuse(tried, &fitted);
        found.chosen = with_margins(fitted);
        try_on_all(tried, &found.chosen);
        hard = choose_moments(tried, &found.chosen);
    } while (hard.count > 0 && ++round < MOST_ROUNDS);

    byte_buffer remaining = tried->refusals;
    tried->refusals = (byte_buffer){.limit = SIZE_MAX};
    for (knob which = 0; which < KNOB_COUNT; which++) {
        found.needs[which] = find_need(tried, &fitted, which);
    }
    free(tried->refusals.bytes);
    tried->refusals = remaining;
    return found;
}
