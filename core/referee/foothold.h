/*
 * A player can swerve onto a step, jump from it and swerve back, all between two samples. So before
 * a claim is refused for its height, footing is looked for beside the path as well.
 */
#ifndef CORE_REFEREE_FOOTHOLD_H
#define CORE_REFEREE_FOOTHOLD_H

#include "core/referee/mover_state.h"
#include "core/referee/walker.h"

/* Notes a judged move, which may be the one in which a jump began. */
void foothold_note_move(take_off *noted, const rules *rule, vantage from, vantage to,
                        bool grounded);

/* Adds the footing near the last take-off, and near `position`. False if none is higher than its
 * own. */
bool foothold_find(const walker *mover, mover_state *state, col_vec position);

#endif
