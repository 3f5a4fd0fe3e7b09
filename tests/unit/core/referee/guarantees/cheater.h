/*
 * A greedy cheater. In each turn it rehearses claims and rolls them back, refines the best, and
 * then sends that one for real, again and again for as long as it gains.
 */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_CHEATER_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_CHEATER_H

#include "tests/unit/core/referee/guarantees/trial.h"

enum { MAX_SCHEME_STEPS = 4 };

/* What it sends in one tick. Each step starts where the last ended. */
typedef struct scheme {
    col_vec steps[MAX_SCHEME_STEPS];
    int step_count;
    bool uses_via; /* all steps are one claim, and not a claim each */
} scheme;

typedef enum cheater_goal {
    GO_FAR,         /* along the heading */
    GO_FAR_ALLOWED, /* the same, but any accepted claim is better than a refused one */
    TRAVEL_MOST     /* on the level, wherever it leads */
} cheater_goal;

typedef struct cheater {
    trial *game;
    cheater_goal goal;
    col_vec heading;
    bool only_vertical;
    /* The oracle, if any. It sees each claim that is sent for real. */
    void (*check)(struct cheater *self, col_vec from, const col_verdict *verdict);
    void *context;

    /* What it has achieved. Heights include the one at which it began. */
    double highest, lowest, travel;
    scheme favourite;
    bool has_begun;
} cheater;

void cheat(cheater *self, int turns);

/* Sends one scheme for real, after a wait. Returns its gain. */
double cheater_send(cheater *self, const scheme *plan, double wait);

/* Climbs, pressing toward +x, and expects to get no higher than `limit`. */
void expect_climb_limit(trial *game, double limit);

/*
 * A mover that has just been created in the air tries to stay up until the time `until`, pressing
 * toward +x. No accepted claim may be higher than a jump from that first place could be.
 */
void expect_fall(trial *game, double until);

#endif
