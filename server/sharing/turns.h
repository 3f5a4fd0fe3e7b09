/*
 * Shares out an event loop's time. The loop works in rounds, and looks at its sockets between them.
 * A party that has had its share of one round waits for the next, so a round is always short.
 */
#ifndef SERVER_SHARING_TURNS_H
#define SERVER_SHARING_TURNS_H

#include "server/sharing/party.h"

#include <stdbool.h>
#include <stdint.h>

/* Fewer than there are parties: those that meet in one place share its time for that round. */
enum { TURN_PLACES = 1024 };

typedef struct time_used {
    uint64_t round;
    uint64_t nanoseconds;
} time_used;

/* Start it zeroed. It is one loop's own. */
typedef struct loop_turns {
    uint64_t round;
    time_used kinds[PARTY_KINDS], groups[TURN_PLACES], members[TURN_PLACES];
} loop_turns;

void turns_begin_round(loop_turns *turns);
bool turns_allow(const loop_turns *turns, party who);
void turns_count(loop_turns *turns, party who, uint64_t nanoseconds);

#endif
