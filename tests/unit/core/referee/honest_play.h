/*
 * An honest client: it runs and jumps about a random level by `motion`, and its positions reach
 * the referee as claims, late and in bunches.
 */
#ifndef TESTS_UNIT_CORE_REFEREE_HONEST_PLAY_H
#define TESTS_UNIT_CORE_REFEREE_HONEST_PLAY_H

#include "tests/unit/core/referee/gifts.h"

#define CLIENT "client"

typedef struct play_report {
    int rate; /* claims a second */
    int claims;
    col_reason refusal; /* play ends at the first */
    double excess;
    col_vec from, to; /* of the last claim */
    int64_t total_work, most_work;
    int reloads, saves, empty_saves;
    int uses[GIFT_KINDS];
    double deepest; /* that the client ever lay in a level that has no one-way bodies */
} play_report;

play_report play_honestly(variant kind, uint64_t seed, double seconds);

#endif
