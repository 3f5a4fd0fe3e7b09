/*
 * The velocities that a mover may have taken from moving bodies. A client never says when it
 * jumped, so each that was within its reach is kept for as long as a jump from there can last.
 */
#ifndef CORE_REFEREE_LEDGER_MOMENTUM_H
#define CORE_REFEREE_LEDGER_MOMENTUM_H

#include "core/referee/ledger/arcs.h"

enum { MAX_MOMENTA = 8 };

typedef struct momentum {
    col_vec velocity;
    arc jump;
} momentum;

typedef struct momenta {
    int count;
    momentum items[MAX_MOMENTA];
} momenta;

/* It could have jumped from `height` off a body with this velocity. */
void momenta_add(momenta *kept, const rules *rule, col_vec velocity, double height);

/* A launch keeps them for its own flight, which is no higher than `apex`. */
void momenta_prolong(momenta *kept, double apex, double falls_at);

/* Drops those whose jump must have ended, for a mover at `height`. */
void momenta_expire(momenta *kept, const rules *rule, double height);

/*
 * Of `carry` and what each momentum would have done in `seconds`, the one that explains most of a
 * displacement. Only one counts at a time; the part along gravity is chosen apart from the rest.
 */
col_vec momenta_choose(const momenta *kept, const rules *rule, col_vec carry, double seconds,
                       col_vec displacement);

#endif
