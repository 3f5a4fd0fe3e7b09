/* Says what a refusal rests on. Accepted claims never come here. */
#ifndef CORE_REFEREE_CLAIMS_EVIDENCE_H
#define CORE_REFEREE_CLAIMS_EVIDENCE_H

#include "core/referee/claims/trial.h"

/*
 * Gives a trial its reason, unless it has one, and the evidence from its ledger as that is now.
 * `struck` is what blocked it, or NULL.
 */
void trial_refuse(trial *judged, const move *next, col_reason reason, double excess,
                  const col_touch *struck);

#endif
