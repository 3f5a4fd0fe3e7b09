/* The event of the air rule that takes height away: a mover that has landed cannot fly on. */
#ifndef CORE_REFEREE_LEDGER_TOUCHDOWN_H
#define CORE_REFEREE_LEDGER_TOUCHDOWN_H

#include "core/referee/ledger/altitude.h"

/*
 * A claim has ended `climb` higher than it began. Returns whether the mover has come down by more
 * than `noise`, and has not risen as much since. One that brushes footing on its way up has not.
 */
bool altitude_note_climb(altitude *air, double climb, double noise);

/*
 * It has come down on footing, so a jump from there is all that it has left. Its claims may be
 * `delay` seconds later than `burst` covers. Returns whether that ended its earlier jumps.
 */
bool altitude_touch_down(altitude *air, const rules *rule, double delay);

#endif
