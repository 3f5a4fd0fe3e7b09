/* An honest client whose path is worked out by plain formulas. Every claim must be accepted. */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_FAIR_CLIENT_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_FAIR_CLIENT_H

#include "tests/unit/core/referee/guarantees/trial.h"

/* One claim, an interval after the last. `doing` names the play in a failure's message. */
col_verdict claim_fairly(trial *self, col_vec to, const char *doing);

/* Returns whether it was grounded all the way. */
bool walk_fairly(trial *self, col_vec velocity, double seconds, const char *doing);

/* Flies under gravity, for as many whole intervals as fit in `seconds`. */
void fly_fairly(trial *self, col_vec velocity, double seconds, const char *doing);

/* Walks for longer than any jump lasts, jumps, and walks on. It must be grounded as it walks. */
void expect_footing(trial *self, col_vec velocity, const char *doing);

#endif
