/* The shapes that a shooter has lately had, each turned as it was, and ready to be put anywhere. */
#ifndef CORE_REFEREE_SHOTS_STANCE_H
#define CORE_REFEREE_SHOTS_STANCE_H

#include "core/referee/shots/shooter.h"

enum { MAX_STANCES = 24 };

typedef struct stance {
    const definition *defined;
    operand shape;  /* for a body at zero */
    col_vec center; /* the same */
} stance;

typedef struct stances {
    stance items[MAX_STANCES];
    size_t count;
} stances;

stance stance_of(const definition *defined, col_quat rotation);
operand stance_at(const stance *held, col_vec position);
bool stances_share_center(const stance *first, const stance *second);

/* Adds those of a mover's last `burst` seconds that differ from the ones listed, newest first. */
void stances_add_recent(stances *list, const shooter_view *mover);

#endif
