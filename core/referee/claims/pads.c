/* Walks a path in steps too short to pass a pad. No pad pays for the way to itself. */
#include "core/referee/claims/pads.h"

#include "core/referee/geometry/zones.h"

enum { MOST_STEPS = 64 };

NOT_INLINED bool claim_is_near_zones(const move *next, const col_claim *claim) {
    bounds places = bounds_with((bounds){next->position, next->position}, claim->to);
    for (size_t i = 0; i < claim->via_count; i++) {
        places = bounds_with(places, claim->via[i]);
    }
    places = bounds_grown(places, next->self.form.inner_radius); /* for a way round something */
    return zones_are_near(&next->self, &places);
}

static bool can_pay_for(const verifier *judge, const path *walked) {
    allowance funds;
    verifier_price(judge, walked->points, walked->count, &funds);
    return allowance_excess(&funds) == 0;
}

static bool credit_at(move *next, col_vec point) {
    zones found;
    zones_find(&next->self, point, 0, &found);
    allowance *funds = &next->known.book.funds;
    funds->climb_speed = greater(funds->climb_speed, found.climb_speed);
    for (int i = 0; i < found.pad_count && i < MAX_PAD_CREDITS; i++) {
        allowance_pad(funds, &next->self.rule, &found.pads[i].launch);
    }
    return found.pad_count > 0;
}

NOT_INLINED bool pads_credit(move *next, const verifier *judge, const path *way) {
    const character *self = &next->self;
    double stride =
        self->form.inner_radius + self->form.skin + self->rule.settings->max_speed * UNSEEN_SECONDS;
    bool is_pushed = credit_at(next, way->points[0]);
    path walked = *way;
    for (size_t leg = 1; leg < way->count; leg++) {
        col_vec from = way->points[leg - 1];
        col_vec to = way->points[leg];
        int steps = (int)clamp(ceil(vec_distance(from, to) / stride), 1, MOST_STEPS);
        walked.count = leg + 1;
        for (int i = 1; i <= steps; i++) {
            walked.points[leg] = vec_between(from, to, (double)i / steps);
            if (!can_pay_for(judge, &walked)) {
                return is_pushed;
            }
            is_pushed |= credit_at(next, walked.points[leg]);
        }
    }
    return is_pushed;
}
