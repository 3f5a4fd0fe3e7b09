/* Reads the ledger at the moment of a refusal, before the correction changes it. */
#include "core/referee/claims/evidence.h"

/* Of the allowance that is most overspent, which is the one that `excess` is about. */
static col_evidence speed_evidence(const allowance *before, const allowance *after) {
    const double had[] = {before->distance, before->rise, before->fall};
    const double left[] = {after->distance, after->rise, after->fall};
    col_allowance worst = COL_DISTANCE;
    worst = left[COL_RISING] < left[worst] ? COL_RISING : worst;
    worst = left[COL_FALLING] < left[worst] ? COL_FALLING : worst;
    return (col_evidence){
        .allowance = worst, .had = had[worst], .needed = had[worst] - left[worst]};
}

static col_evidence height_evidence(const move *next, const altitude *air, col_vec position) {
    const rules *rule = &next->self.rule;
    past_footing best = air->footings.count > 0 ? past_footings_best(&air->footings, rule, position)
                                                : (past_footing){next->position, air->settled_at};
    return (col_evidence){
        .footing = best.place, .time = best.time, .limit = altitude_ceiling(air, rule)};
}

NOT_INLINED void trial_refuse(trial *judged, const move *next, col_reason reason, double excess,
                              const col_touch *struck) {
    if (judged->reason != COL_ACCEPTED) {
        return;
    }
    judged->reason = reason;
    judged->excess = excess;
    if (reason == COL_TOO_FAST) {
        judged->evidence = speed_evidence(&next->known.book.funds, &judged->book.funds);
    } else if (reason == COL_AIRBORNE) {
        judged->evidence = height_evidence(next, &judged->book.air, path_end(&judged->taken));
    } else {
        judged->evidence =
            (col_evidence){.struck = struck != NULL,
                           .touch = struck ? *struck : (col_touch){.piece.triangle = -1}};
    }
    judged->evidence.from = next->position;
}
