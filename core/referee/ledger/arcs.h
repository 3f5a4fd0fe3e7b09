/* The jumps that a mover may be in, each as the highest that it can be by now. */
#ifndef CORE_REFEREE_LEDGER_ARCS_H
#define CORE_REFEREE_LEDGER_ARCS_H

#include "core/referee/rules.h"

enum { MAX_ARCS = 6 };

/* A jump, by its top. Whichever of two clocks has run further says how long it has been falling. */
typedef struct arc {
    double apex;
    double falls_at;   /* the time, with `burst` seconds of slack */
    double least_fall; /* the seconds past the apex that the distance crossed since proves */
    double spare;      /* the height that steep ground may still add to it */
} arc;

/* Oldest first. None of them outdoes another. */
typedef struct arcs {
    int count;
    arc items[MAX_ARCS];
} arcs;

static inline void arcs_copy(arcs *copy, const arcs *jumps) {
    copy->count = jumps->count;
    if (jumps->count == 1) {
        copy->items[0] = jumps->items[0];
    } else if (jumps->count > 1) {
        *copy = *jumps;
    }
}

/* A jump that starts now, from `height`, at the upward `speed`, with nothing to spare. */
arc arc_from(const rules *rule, double height, double speed);

/* A jump from footing, which has all of the height that running into a bank can be worth. */
arc arc_of_jump(const rules *rule, double height, double added_speed);

/* Both include the mover's tolerance. */
double arc_ceiling(const arc *jump, const rules *rule);
double arcs_ceiling(const arcs *jumps, const rules *rule);

/* Whether one jump allows as much as another from now on. */
bool arc_outdoes(const arc *better, const arc *worse, const rules *rule);

/* One that is no lower than either, and a measure of how much it would add. */
arc arc_joined(const arc *first, const arc *second);
double arc_difference(const arc *first, const arc *second, const rules *rule);

void arcs_add(arcs *jumps, const rules *rule, arc added);

/* Drops those of `jumps` that one of `others` outdoes. */
void arcs_forget_outdone(arcs *jumps, const rules *rule, const arcs *others);

/* The mover has crossed a distance that takes at least `seconds`. */
void arcs_advance(arcs *jumps, double seconds);

#endif
