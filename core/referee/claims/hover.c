/* Asks the air rule alone, with the footing that a claim to stay would have. */
#include "core/referee/claims/hover.h"

#include "core/referee/claims/foothold.h"
#include "core/referee/claims/pads.h"

static bool is_too_high(const move *next, const verifier *judge) {
    altitude air;
    verifier_resume(judge, &air);
    verifier_visit(judge, &air, next->position, 0);
    verifier_arrive(judge, &air, next->position);
    return height_excess(&next->self, &air, next->position) > 0;
}

bool mover_is_hovering(view *through, const body *mover) {
    const definition *defined = mover->now.defined;
    if (!defined->is_mover || !defined->mover.enforce || !mover->record->now.has_claimed) {
        return false;
    }
    const col_world *world = through->world;
    move next;
    next.through =
        view_at(world, world_rewound_time(world, mover->record->now.seen_at), through->work);
    move_open(&next, mover);
    if (height_excess(&next.self, &next.known.book.air, next.position) == 0) {
        return false;
    }
    ride taken = ride_since_last_move(&next);
    next.is_near_zones = claim_is_near_zones(&next, &(col_claim){.to = next.position});
    verifier judge;
    footing under = footing_under(&next.self, next.position);
    verifier_init(&judge, &next, &taken, next.position, &under, vec_all(0));
    bool hovers =
        is_too_high(&next, &judge) && (!foothold_find(&next) || is_too_high(&next, &judge));
    view_fail(through, next.through.status);
    return hovers;
}
