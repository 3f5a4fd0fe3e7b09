/*
 * All that a mover may still do: its allowances of distance, and the height that the air rule gives
 * it. A plain value that knows no geometry, so a path can be tried on a copy of it.
 */
#ifndef CORE_REFEREE_LEDGER_LEDGER_H
#define CORE_REFEREE_LEDGER_LEDGER_H

#include "core/referee/ledger/allowance.h"
#include "core/referee/ledger/altitude.h"
#include "core/referee/ledger/momentum.h"
#include "core/referee/ledger/stalls.h"

/* How often its client reports. The gap before any one claim says more of the network than of that.
 */
typedef struct cadence {
    int claims; /* counted only as far as the average needs */
    double last_time;
    double interval;
} cadence;

typedef struct ledger {
    allowance funds;
    altitude air;
    momenta thrown;
    cadence reports;
    stalls silences;
} ledger;

/* Most of a ledger is room that is seldom used. This, and its parts' own, copy only what is. */
void ledger_copy(ledger *copy, const ledger *book);

/* A knock-back or a launch, for a mover at `height`. */
void ledger_push(ledger *book, const rules *rule, double height, col_vec velocity, double seconds);

/* How long a claim took, at a guess, given the least that it can have taken. */
double ledger_claim_seconds(const ledger *book, double least_seconds);

/* A claim has come: the allowances refill, and a silence before it is noted. */
void ledger_open_claim(ledger *book, const rules *rule);

/* A claim has been dealt with. What it overspent is no debt. */
void ledger_close_claim(ledger *book, const rules *rule);

#endif
