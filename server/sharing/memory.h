/*
 * The cap on the process's memory, and each party's share of what is free under it. What lasts
 * between requests has shares of its own, in api/hosting/holdings.h. Any thread may call these.
 */
#ifndef SERVER_SHARING_MEMORY_H
#define SERVER_SHARING_MEMORY_H

#include "server/sharing/party.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Start it zeroed but for `cap`. What is in use is `allocated` and `overhead`. */
typedef struct memory_budget {
    size_t cap;
    atomic_ptrdiff_t allocated; /* by this program's own code: see meter.h */
    atomic_size_t overhead;     /* the rest of the resident size, when it was last measured */
    atomic_size_t resident;
    atomic_size_t awaited; /* by ticks that have found too little */
    atomic_bool ran_short;

    /* What requests in flight hold. */
    atomic_size_t kinds[PARTY_KINDS], groups[PARTY_PLACES], members[PARTY_PLACES];

    size_t least_overhead, trimmed_overhead; /* these two are memory_measure's own */
} memory_budget;

/* What one request holds. One thread uses it at a time. */
typedef struct memory_account {
    memory_budget *budget;
    party who;
    size_t held;
    size_t refused_at; /* what it would have held when it was last refused, or 0 */
} memory_account;

/* Has malloc give large pieces back to the system once they are freed. */
void memory_tune_allocator(void);
/* One thread calls it, first when the server is at its smallest, and then now and then. */
void memory_measure(memory_budget *budget);

/* What all requests in flight hold. */
size_t memory_held(const memory_budget *budget);

/* Whether it may hold `more`, which has yet to be allocated. The second also counts it as held. */
bool memory_allows(memory_account *account, size_t more);
bool memory_take(memory_account *account, size_t more);
/* Whether its party holds so much already that it may not even begin. */
bool memory_is_overdrawn(memory_account *account);
/* Counts exactly this much as held, whatever its share. Every account must end at 0. */
void memory_hold(memory_account *account, size_t bytes);

/*
 * For a tick that was refused: keeps others from taking more until there is room to try again.
 * False if what other requests hold would not make room, or they keep it for too long.
 */
bool memory_await(memory_account *account);

#endif
