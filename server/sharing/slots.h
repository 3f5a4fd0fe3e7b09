/*
 * Shares out the connections that the server may have. While there are enough, anyone may take
 * any number. After that, a newcomer takes the slot of one of the largest group's.
 */
#ifndef SERVER_SHARING_SLOTS_H
#define SERVER_SHARING_SLOTS_H

#include "server/sharing/party.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Start it zeroed but for `limit`. Any thread may call the functions. */
typedef struct connection_slots {
    size_t limit;
    atomic_size_t taken; /* a little past the limit, until those who are displaced have gone */
    atomic_uint groups[PARTY_PLACES];
} connection_slots;

/* Takes a slot if one is free. */
bool slots_take(connection_slots *all, unsigned group);
/* Takes one even if none is, provided that a larger group can give one up. */
bool slots_claim(connection_slots *all, unsigned group);
void slots_move(connection_slots *all, unsigned from_group, unsigned to_group);
void slots_leave(connection_slots *all, unsigned group);

/* True while too many are taken, and then `group` is the one that must give one up. */
bool slots_are_overbooked(const connection_slots *all, unsigned *group);

#endif
