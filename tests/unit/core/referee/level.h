/* Seeded random levels, and the kinds of world and mover to play them with. */
#ifndef TESTS_UNIT_CORE_REFEREE_LEVEL_H
#define TESTS_UNIT_CORE_REFEREE_LEVEL_H

#include "tests/unit/core/referee/scenery.h"

typedef struct dice {
    uint64_t state;
} dice;

double roll(dice *chance, double low, double high);
bool roll_chance(dice *chance, double likelihood);
col_vec roll_vec(dice *chance, double most);

typedef enum game_kind { IN_3D, SIDE_ON, TOP_DOWN, GAME_KINDS } game_kind;
typedef enum figure_kind {
    CAPSULE,
    SPHERE,
    BOX,
    HULL,
    FIGURE_KINDS, /* Only the seeds from CURVED_SEEDS on choose these, and only in 3D. */
    CYLINDER = FIGURE_KINDS,
    CONE
} figure_kind;

typedef struct variant {
    game_kind game;
    figure_kind figure;
    bool thin;
    bool moving;       /* the level is a machine, and the client gives `at` */
    bool pushed;       /* the server knocks the player about */
    bool gifted;       /* the player has abilities, and the level has ladders and pads */
    bool reloaded;     /* the world is saved and loaded again now and then */
    int terrain_cells; /* along each side of a thin level, which is 24 long */
    arena_frame frame;
    bool one_way; /* the level has one-way decks too, or its machine is one */
    bool curved;  /* a 3D level has round pillars, logs and cones too */
    double metre; /* in the world's units; 0 is 1 */
} variant;

/* Consecutive seeds go through every variant in turn. */
enum { VARIANTS = GAME_KINDS * FIGURE_KINDS * 2 * ARENA_FRAMES };
/* The next this many seeds have a cylinder in 3D, and the rest a cone. */
enum { CURVED_SEEDS = VARIANTS * 1000000 };
variant variant_of(uint64_t seed);
arena variant_open(variant kind);

/* A mover 0.8 wide, whose position is at its feet. Only the sphere is less than 1.8 tall. */
void add_figure(arena *place, const char *id, figure_kind figure, col_vec position,
                const col_mover *settings);

/* A walled yard full of obstacles. Returns a clear place in it. */
col_vec build_level(arena *place, variant kind, dice *chance);

#endif
