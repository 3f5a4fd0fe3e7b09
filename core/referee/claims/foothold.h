/*
 * A player can swerve onto a step, jump from it and swerve back, all between two samples. So before
 * a claim is refused for its height, footing is looked for beside the path as well.
 */
#ifndef CORE_REFEREE_CLAIMS_FOOTHOLD_H
#define CORE_REFEREE_CLAIMS_FOOTHOLD_H

#include "core/referee/move.h"

/* Notes a judged move, which may be the one in which a jump began. */
void foothold_note_move(take_off *noted, const rules *rule, sample from, sample to, bool grounded);

/* Gives the ledger the footing near the last take-off and the mover. False if none is any higher.
 */
bool foothold_find(move *next);

#endif
