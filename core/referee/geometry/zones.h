/* Finds the triggers that help a mover which they sense: those with a `climb` or a `launch`. */
#ifndef CORE_REFEREE_GEOMETRY_ZONES_H
#define CORE_REFEREE_GEOMETRY_ZONES_H

#include "core/referee/geometry/character.h"

enum { MAX_PADS_NEAR = 4 };

typedef struct pad {
    const body *owner;
    col_launch launch;
    double gap;
    double height; /* the most at which the mover could touch it, just before or after */
} pad;

typedef struct zones {
    bool climbs;
    double climb_speed; /* of the fastest that the mover is in */
    const body *ladder; /* the one of those that changed last, so one that moves if any does */
    int pad_count;
    pad pads[MAX_PADS_NEAR]; /* the nearest first */
} zones;

/* Whether any may matter to a mover whose position stays within `places`. */
bool zones_are_near(const character *self, const bounds *places);

/*
 * A zone counts if the mover may have touched it unseen: a `climb` within `swerve`, with nothing in
 * the way, and a pad by the mover's own run and the pad's flight.
 */
void zones_find(const character *self, col_vec position, double swerve, zones *found);

#endif
