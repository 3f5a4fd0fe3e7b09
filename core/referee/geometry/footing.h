/* Finds what a mover could stand on, or is sliding down. */
#ifndef CORE_REFEREE_GEOMETRY_FOOTING_H
#define CORE_REFEREE_GEOMETRY_FOOTING_H

#include "core/referee/geometry/ground.h"

/* Gaps are how far the mover would have to drop; INFINITY where nothing was found. */
typedef struct footing {
    double gap; /* a little below zero if the mover has sunk into it */
    ground on;  /* its owner is NULL if there is none */
    /* Ground that is too steep, if that comes first. */
    double steep_gap;
    col_vec downhill; /* the way across gravity that it takes a mover, for each unit of drop */
    bool is_bank;     /* a face that can turn a run into a rise */
} footing;

/* Looks under all of the shape, widened by the tolerance, as far down as a jump is high. */
void footing_find(const character *self, col_vec position, footing *best);

/* The same as a value, off the path that most claims take. */
footing footing_under(const character *self, col_vec position);

/* For a mover that is known to rest on this ground. */
static inline footing footing_on(const ground *on) {
    return (footing){.gap = 0, .on = *on, .steep_gap = INFINITY};
}

static inline double underfoot_gap(const character *self) {
    return self->rule.settings->tolerance + 2 * self->form.skin;
}

static inline bool footing_is_underfoot(const character *self, const footing *found) {
    return found->gap <= underfoot_gap(self);
}

#endif
