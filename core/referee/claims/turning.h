/* The turn that a claim asks for, which is made where its path ends. */
#ifndef CORE_REFEREE_CLAIMS_TURNING_H
#define CORE_REFEREE_CLAIMS_TURNING_H

#include "core/referee/claims/trial.h"

static inline bool claim_turns(const col_claim *claim) {
    return claim->rotation || claim->has_angle;
}

/* Checks the turn of a claim that has one, and notes it in `next->turn`. */
col_status turning_read(move *next, const col_claim *claim);

/* Makes that turn if it is legal, or else refuses a claim that had passed. True if it was made. */
bool turning_judge(move *next, trial *judged);

#endif
