/* Which bodies have been reported inside which triggers. Each body knows its own part of it. */
#ifndef CORE_WORLD_OCCUPANCY_H
#define CORE_WORLD_OCCUPANCY_H

#include "core/base/chains.h"

#include "collide.h"

typedef struct body body;

typedef struct occupancy {
    body *trigger, *inside;
} occupancy;

typedef enum stay_role { AS_TRIGGER, AS_OCCUPANT, STAY_ROLES } stay_role;

/* What the open transaction has done to a stay. */
typedef enum stay_state { STAY_LASTS, STAY_BEGINS, STAY_ENDS } stay_state;

/* One body's time in one trigger. It holds both, and is in a list of each. */
typedef struct stay {
    chain_link link;
    occupancy pair;
    struct stay *next[STAY_ROLES], **leading_here[STAY_ROLES];
    stay_state state;
    struct stay *next_changed;
} stay;

/* Start from zero. */
typedef struct stays {
    chains table;
    stay *changed; /* those that begin or end */
} stays;

stay *stay_find(const stays *all, occupancy pair);

/* Both take effect at the commit. The first returns false if memory ran out. */
bool stay_begin(stays *all, occupancy pair);
void stay_end(stays *all, stay *ending);

void stays_commit(col_world *world);
void stays_roll_back(col_world *world);
/* For a world that is being destroyed. */
void stays_free(col_world *world);

#endif
