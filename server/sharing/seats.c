/* The largest group is searched for only when the seats have run out. */
#include "server/sharing/seats.h"

/* A displaced connection may be another loop's, which finds out only at its next patrol. */
enum { MOST_OVERBOOKED = 64 };

static bool take_within(seats *all, unsigned group, size_t limit) {
    if (++all->taken > limit) {
        all->taken--;
        return false;
    }
    all->groups[group]++;
    return true;
}

static unsigned largest_group(const seats *all) {
    unsigned largest = 0;
    unsigned most = 0;
    for (unsigned group = 0; group < PARTY_PLACES; group++) {
        unsigned count = atomic_load_explicit(&all->groups[group], memory_order_relaxed);
        if (count > most) {
            largest = group;
            most = count;
        }
    }
    return largest;
}

bool seats_take(seats *all, unsigned group) {
    return take_within(all, group, all->limit);
}

bool seats_claim(seats *all, unsigned group) {
    return seats_take(all, group) || (all->groups[largest_group(all)] > all->groups[group] + 1 &&
                                      take_within(all, group, all->limit + MOST_OVERBOOKED));
}

void seats_move(seats *all, unsigned from_group, unsigned to_group) {
    if (from_group != to_group) {
        all->groups[from_group]--;
        all->groups[to_group]++;
    }
}

void seats_leave(seats *all, unsigned group) {
    all->groups[group]--;
    all->taken--;
}

bool seats_are_overbooked(const seats *all, unsigned *group) {
    bool overbooked = all->taken > all->limit;
    *group = overbooked ? largest_group(all) : 0;
    return overbooked;
}
