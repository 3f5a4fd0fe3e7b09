/* Short rays among the surroundings. */
#include "core/referee/geometry/look.h"

#include "core/ray/convex_ray.h"
#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/one_way.h"

typedef struct look_search {
    obstacle_search base;
    const character *self;
    col_vec position;
    convex origin;
    col_vec direction;
    double length;
    bool hit;
    strike first;
    obstacle struck;
} look_search;

/* Whether the line keeps clear of a flat obstacle's plane. */
static bool keeps_to_one_side(const look_search *state, const obstacle *met, double clearance) {
    double start = vec_dot(met->face, vec_sub(state->origin.center, met->shape.center));
    double end = start + vec_dot(met->face, state->base.motion);
    return lesser(start, end) > clearance || greater(start, end) < -clearance;
}

static void visit_look(obstacle_search *search, const obstacle *met) {
    look_search *state = (look_search *)search;
    convex_pair pair = pair_within(&state->origin, &met->shape, search->work);
    if (keeps_to_one_side(state, met, CLEAR_BANDS * pair.band)) {
        search->effort++;
        return;
    }
    strike found;
    bool hit = convex_raycast(&pair, state->direction, &found) && found.distance <= state->length;
    search_count(search, &pair);
    if (!hit || (met->is_one_way && one_way_is_open(state->self, met, state->position))) {
        return;
    }
    double lead = state->first.distance - found.distance;
    bool ties = fabs(lead) <= CULLING_BANDS * pair.band;
    if (!state->hit || (ties ? obstacle_precedes(met, &state->struck) : lead > 0)) {
        state->hit = true;
        state->first = found;
        state->struck.owner = met->owner;
        state->struck.order = met->order;
    }
}

FOR_EACH_CPU static sight look_along(const character *self, col_vec position, col_vec from,
                                     col_vec motion) {
    look_search state;
    state.self = self;
    state.position = position;
    state.base = (obstacle_search){.motion = motion, .limit = 1, .shape = &state.origin};
    state.length = vec_length(motion);
    state.hit = false;
    state.first = (strike){0};
    if (state.length <= NEGLIGIBLE_LENGTH) {
        return (sight){.point = from};
    }
    state.direction = vec_scale(motion, 1 / state.length);
    convex_sphere(&state.origin, from, 0, self->form.whole.planar);
    surroundings_search(self->near, &state.base, visit_look);
    return (sight){state.hit, state.first.inside,
                   vec_along(from, state.direction, state.first.distance), state.first.normal};
}

sight character_look(const character *self, col_vec position, col_vec from, col_vec to) {
    return look_along(self, position, from, vec_sub(to, from));
}
