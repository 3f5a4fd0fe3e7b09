/* One-way platforms, made in each of the ways that a level may have them. */
#ifndef TESTS_UNIT_CORE_REFEREE_DECKS_H
#define TESTS_UNIT_CORE_REFEREE_DECKS_H

#include "tests/unit/core/referee/level.h"

typedef enum deck_kind {
    ONE_SLAB,
    SLABS_IN_A_COMPOUND,
    TILED_SHEET, /* a mesh, or in 2D segments */
    SEPARATE_SLABS,
    DECK_KINDS
} deck_kind;

/* Its top is the plane y = 0 of its pose, which it blocks from. */
typedef struct deck {
    deck_kind kind;
    double half_width, thickness;
    int tiles; /* along each side */
} deck;

/* If it `is_one_body`, it can be moved by its id. */
deck roll_deck(dice *chance, double half_width, bool is_one_body);

void add_deck(arena *place, const char *id, deck made, col_pose pose);

#endif
