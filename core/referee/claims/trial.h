/* Judges a claim's path from one start, by the rules in their order: too fast, blocked, airborne.
 */
#ifndef CORE_REFEREE_CLAIMS_TRIAL_H
#define CORE_REFEREE_CLAIMS_TRIAL_H

#include "core/referee/claims/verifier.h"

typedef struct trial {
    col_reason reason;
    double excess;
    const char *blocker;
    progress book;         /* after the path that was taken */
    path taken;            /* after a refusal, as far toward the claim as was legal */
    col_evidence evidence; /* means nothing if it is accepted */
} trial;

void trial_run(trial *judged, const verifier *judge, const col_claim *claim, col_vec start);

void path_of_claim(path *way, const col_claim *claim, col_vec start);

/* A mover that is only watched goes where it claims, and keeps the footing that it has there. */
void trial_grant(trial *judged, const verifier *judge, const col_claim *claim, col_vec start);

/* How far above the air rule's ceiling a mover is; 0 if by no more than rounding. */
double height_excess(const character *self, const altitude *air, col_vec position);

#endif
