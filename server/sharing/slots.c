/* The largest group is searched for only when the slots have run out. */
#include "server/sharing/slots.h"

/* A displaced connection may be another loop's, which finds out only at its next patrol. */
enum { MOST_OVERBOOKED = 64 };

static bool take_within(connection_slots *all, unsigned group, size_t limit) {
    if (++all->taken > limit) {
        all->taken--;
        return false;
    }
    all->groups[group]++;
    return true;
}

static unsigned largest_group(const connection_slots *all) {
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

bool slots_take(connection_slots *all, unsigned group) {
    return take_within(all, group, all->limit);
}

bool slots_claim(connection_slots *all, unsigned group) {
    return slots_take(all, group) || (all->groups[largest_group(all)] > all->groups[group] + 1 &&
                                      take_within(all, group, all->limit + MOST_OVERBOOKED));
}

void slots_move(connection_slots *all, unsigned from_group, unsigned to_group) {
    if (from_group != to_group) {
        all->groups[from_group]--;
        all->groups[to_group]++;
    }
}

void slots_leave(connection_slots *all, unsigned group) {
    all->groups[group]--;
    all->taken--;
}

bool slots_are_overbooked(const connection_slots *all, unsigned *group) {
    bool overbooked = all->taken > all->limit;
    *group = overbooked ? largest_group(all) : 0;
    return overbooked;
}
