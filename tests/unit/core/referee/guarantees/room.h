/* A sealed room of tiled sheets, and the ways in which a player comes to be sunk in its sides. */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_ROOM_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_ROOM_H

#include "tests/unit/core/referee/guarantees/trial.h"

/* The space inside. */
typedef struct room {
    col_vec min, max;
} room;

/* The first two leave the player no place where it fits. The rest sink it in the wall at +x. */
typedef enum sinking {
    GROWN_UNDER_CEILING,
    GROWN_IN_CORRIDOR,
    GROWN_BY_WALL,
    TURNED_INTO_WALL,
    CLOSED_ON,
    BUILT_OVER,
    CREATED_INSIDE,
    TELEPORTED_INSIDE,
    SINKINGS
} sinking;

/* The player stands clear in its middle. Slots of width `gap` part the tiles. */
room enter_room(trial *self, double gap);

room enter_room_sunk(trial *self, sinking how);
sinking roll_sinking(trial *self, sinking first);
const char *sinking_name(sinking how);

/* How far the player reaches past the planes of all sides, when `forgiven` is taken off each. */
double room_overreach(const trial *self, const room *inside, double forgiven);

#endif
