/*
 * What a mover lost by its client's latest silences: whatever its allowances would have earned past
 * their cap, and the time for which its jumps would have hung. A refused claim is tried again with
 * all that, and is `late` if it then passes. No position or reason of an enforced mover depends on
 * it.
 */
#ifndef CORE_REFEREE_LEDGER_STALLS_H
#define CORE_REFEREE_LEDGER_STALLS_H

#include "core/referee/ledger/allowance.h"
#include "core/referee/ledger/altitude.h"

/* Each is longer than half of `burst`, so no more can end within `burst` seconds. */
enum { MAX_STALLS = 2 };

/* Some of each allowance, and of the seconds that a `climb` zone's footing rises for. */
typedef struct surplus {
    double distance, rise, fall, climbing;
} surplus;

typedef struct stall {
    double ended, seconds;
    surplus unspent;
} stall;

typedef struct stalls {
    int count;
    /*
     * A late correction in mid-air leaves a client with no slack, so that the delay of its next
     * claims alone can refuse them. Until it lands, this is how long the silence was; otherwise 0.
     */
    double fall_delay;
    stall items[MAX_STALLS]; /* oldest first */
} stalls;

static inline void stalls_copy(stalls *copy, const stalls *noted) {
    copy->count = noted->count;
    copy->fall_delay = noted->fall_delay;
    if (noted->count > 0) {
        *copy = *noted;
    }
}

/* A claim ends a silence of `seconds`. It comes before `funds` are refilled. */
void stalls_add(stalls *noted, const rules *rule, const allowance *funds, const altitude *air,
                double seconds);

/* Drops those that ended more than `burst` seconds ago. */
void stalls_expire(stalls *noted, const rules *rule);

/* How long jumps would have hung, for a claim that goes down or one that does not. */
double stalls_seconds(const stalls *noted, bool descends);

/* Gives back what was lost. `rule` is paused by stalls_seconds already. */
void stalls_make_good(const stalls *noted, const rules *rule, allowance *funds, altitude *air);

/*
 * A mover that is only watched has gone where it claimed, with the help of what was given back.
 * That would have left it `excused`, and it really has `funds`. What it used is not given again.
 */
void stalls_spend(stalls *noted, const allowance *excused, const allowance *funds);
/* The same for the height that it climbed. `air` becomes `excused`, but with no climb saved up. */
void stalls_spend_height(stalls *noted, const altitude *excused, double climb_speed, altitude *air);

#endif
