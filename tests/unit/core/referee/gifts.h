/* What an honest client does with further jumps, walls, ladders and pads. */
#ifndef TESTS_UNIT_CORE_REFEREE_GIFTS_H
#define TESTS_UNIT_CORE_REFEREE_GIFTS_H

#include "tests/unit/core/referee/level.h"

typedef enum gift { AIR_JUMP, WALL_JUMP, WALL_SLIDE, CLIMB, LAUNCH, GIFT_KINDS } gift;

typedef struct gifts {
    const arena *place;
    const char *client;
    const col_mover *settings;
    dice *chance;
    uint32_t air_jumps, wall_jumps; /* used */
    bool holds_ladder;
    double effort; /* the share of the ladder's speed at which it climbs */
    double rung;   /* as high as climbing alone would have taken it */
    col_vec boost; /* a pad's, on the level */
    double boosted_until;
    int uses[GIFT_KINDS];
} gifts;

/* Gives the settings some abilities, and scatters ladders and pads that sense the players. */
void gifts_roll(arena *place, col_mover *settings, dice *chance);

/*
 * For a step of `seconds`: changes the speed at which the client rises, and its boost. Returns
 * whether something holds it to that speed, against gravity.
 */
bool gifts_use(gifts *self, bool grounded, double seconds, double *rising);

/* Triggers that sense the players. */
void add_ladder(arena *place, const char *id, col_vec min, col_vec max, double speed);
void add_pad(arena *place, const char *id, col_vec min, col_vec max, col_launch launch);

#endif
