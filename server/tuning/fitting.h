/* Finds tight settings that pass the focus. */
#ifndef SERVER_TUNING_FITTING_H
#define SERVER_TUNING_FITTING_H

#include "server/tuning/trial.h"

/* Starts from `chosen`, which fitted a smaller focus. False, with no change, if none passes. */
bool fit_focus(trials *tried, settings *chosen);

/* Trades one setting for another while that makes them tighter. `chosen` passes the focus. */
void refine(trials *tried, settings *chosen);

/* With each coarse knob before `end` as loose as it may be. */
settings opened_up(const trials *tried, settings chosen, knob end);

#endif
