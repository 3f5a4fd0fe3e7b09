/*
 * The one place where a path is accepted: each leg must be clear of the surroundings, paid for, and
 * no higher than the ledger allows after the footing that came before it.
 */
#ifndef CORE_REFEREE_CLAIMS_VERIFIER_H
#define CORE_REFEREE_CLAIMS_VERIFIER_H

#include "core/referee/ride.h"

/* The part of the ledger that a path uses up and adds to. Each path is tried on a copy. */
typedef struct progress {
    allowance funds;
    altitude air;
} progress;

/* What stays the same along one claim. */
typedef struct verifier {
    const move *next; /* its ledger is as it was before the claim was paid for */
    const ride *taken;
    col_vec end; /* as claimed */
    const footing *under_end;
    col_vec downhill; /* of the steep ground that the claim goes down, or zero */
    col_vec velocity; /* the mover's own across gravity, at a guess */
    bool uses_holds;  /* its abilities need more than the ground looked for */
} verifier;

/* The least that the air rule must allow there. A jump may start wherever a mover is grounded. */
static inline double least_height(const character *self, col_vec position) {
    return height_of(&self->rule, position) - 3 * self->form.skin;
}

/* `help` is the part of the way that other bodies may have carried it. */
void verifier_init(verifier *judge, const move *next, const ride *taken, col_vec end,
                   const footing *under_end, col_vec help);

/* That at the end is known already; any other is put in `room`. */
const footing *verifier_footing(const verifier *judge, col_vec position, footing *room);

/* The air rule as the claim begins, with the ground that the mover was left on or over. */
void verifier_resume(const verifier *judge, altitude *air);

/* The allowances after paying for a path from its first point, to which the mover was carried. */
void verifier_price(const verifier *judge, const col_vec *points, size_t count, allowance *funds);

/* The least time that a straight leg can take. */
double verifier_least_seconds(const verifier *judge, col_vec from, col_vec to);

/* Tells the air rule what there is at one point, reached in at least `seconds`. */
void verifier_visit(const verifier *judge, altitude *air, col_vec point, double seconds);

/* Tells it that the path ends there. */
void verifier_arrive(const verifier *judge, altitude *air, col_vec end);

typedef enum leg_outcome { LEG_PASSES, LEG_BLOCKED, LEG_TOO_HIGH } leg_outcome;

/* A straight leg that has been paid for. One that is blocked changes nothing; see `blocking`. */
leg_outcome verify_leg(const verifier *judge, altitude *air, path *taken, col_vec to,
                       cast_hit *blocking);

/* Goes as far toward that obstacle as is legal. */
void verify_approach(const verifier *judge, altitude *air, path *taken, col_vec to,
                     const cast_hit *blocking);

/* Another way between the ends of a leg that has been paid for. If it fails, `book` is spoilt. */
bool verify_way_round(const verifier *judge, progress *book, const col_vec *points, size_t count);

#endif
