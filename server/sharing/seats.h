/*
 * Shares out the connections that the server may have. While there are enough, anyone may take
 * any number. After that, a newcomer takes the seat of one of the largest group's.
 */
#ifndef SERVER_SHARING_SEATS_H
#define SERVER_SHARING_SEATS_H

#include "server/sharing/party.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Start it zeroed but for `limit`. Any thread may call the functions. */
typedef struct seats {
    size_t limit;
    atomic_size_t taken; /* a little past the limit, until those who are displaced have gone */
    atomic_uint groups[PARTY_PLACES];
} seats;

/* Takes a seat if one is free. */
bool seats_take(seats *all, unsigned group);
/* Takes one even if none is, provided that a larger group can give one up. */
bool seats_claim(seats *all, unsigned group);
void seats_move(seats *all, unsigned from_group, unsigned to_group);
void seats_leave(seats *all, unsigned group);

/* True while too many are taken, and then `group` is the one that must give one up. */
bool seats_are_overbooked(const seats *all, unsigned *group);

#endif
