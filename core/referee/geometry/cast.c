/* Sweeps a shape against each obstacle near its way, and keeps the first that it meets. */
#include "core/referee/geometry/cast.h"

#include "core/referee/geometry/one_way.h"
#include "core/referee/geometry/overlap.h"
#include "core/referee/geometry/round_sweep.h"
#include "core/world/history.h"

/* A motion within this angle of a surface runs along it. It covers the error in a slid motion. */
#define ALONG 1e-9

/* Faces with a cosine above this may both be met within rounding. */
#define NEARLY_PARALLEL (1 - 1e-6)

typedef enum cast_purpose { TO_MOVE, TO_FIND_FOOTING } cast_purpose;

typedef struct cast_search {
    obstacle_search base;
    const character *self;
    const overlap *sunk;
    const convex *shape;
    col_vec from;
    cast_purpose purpose;
    double band;
    cast_hit *found;
    double distance; /* from the obstacle that was found, at that moment */
    bool is_on_face; /* a round shape met that square on its flat face */
} cast_search;

bool stays_apart(const convex *shape, const obstacle *met, col_vec motion, col_vec axis,
                 double clearance) {
    double apart = vec_dot(axis, vec_sub(shape->center, met->shape.center));
    axis = vec_scale(axis, copysign(1, apart));
    return fabs(apart) + lesser(vec_dot(axis, motion), 0) - convex_reach(shape, vec_negate(axis)) -
               convex_reach(&met->shape, axis) >
           clearance;
}

static inline outcome sweep_quickly(const obstacle *met, const convex *shape, const col_vec *motion,
                                    double limit, passage *found) {
    if (round_sweep_applies(shape, met)) {
        return round_sweep(shape, shape->radius, met, motion, limit, found);
    }
    /* Most triangles near a mover lie in a surface that it only runs along. */
    bool misses = met->is_flat && stays_apart(shape, met, vec_scale(*motion, limit), met->face, 0);
    return misses ? MISSES : DECLINED;
}

static bool sweep_fully(const obstacle *met, const convex *shape, col_vec motion, double limit,
                        obstacle_search *search, passage *found) {
    convex_pair pair = pair_within(shape, &met->shape, search->work);
    bool meets = pair_sweep(&pair, motion, limit, found) && found->fraction <= limit;
    search_count(search, &pair);
    return meets;
}

bool obstacle_sweep(const obstacle *met, const convex *shape, col_vec motion, double limit,
                    obstacle_search *search, passage *found) {
    search->effort++;
    outcome quick = sweep_quickly(met, shape, &motion, limit, found);
    return quick == DECLINED ? sweep_fully(met, shape, motion, limit, search, found)
                             : quick == HITS;
}

static bool meets_face(const cast_search *state, const obstacle *met, const passage *found) {
    return !state->sunk && round_sweep_applies(state->shape, met) && !found->started_overlapping &&
           fabs(vec_dot(found->touch.normal, met->face)) >= 1 - PARALLEL;
}

/*
 * Obstacles met within rounding of each other tie. The deepest of them counts, and then the one
 * that precedes, so that nothing depends on the order in which they are visited.
 */
static bool comes_first(const cast_search *state, const obstacle *met, const passage *found) {
    const cast_hit *best = state->found;
    if (!best->hit) {
        return true;
    }
    double closing = greater(-vec_dot(found->touch.normal, state->base.motion),
                             -vec_dot(best->normal, state->base.motion));
    double lead = (best->fraction - found->fraction) * closing;
    if (fabs(lead) > state->band) {
        return lead > 0;
    }
    double deeper = state->distance - found->touch.distance;
    if (fabs(deeper) > state->band) {
        return deeper > 0;
    }
    bool is_on_face = meets_face(state, met, found);
    return is_on_face != state->is_on_face ? is_on_face : obstacle_precedes(met, &best->met);
}

static bool is_parallel_to_best(const cast_search *state, const obstacle *met) {
    return fabs(vec_dot(met->face, state->found->normal)) > NEARLY_PARALLEL;
}

/* Whether it lies behind the plane of what was met already, and could not win a tie with that. */
static bool is_hidden(const cast_search *state, const obstacle *met) {
    const cast_hit *best = state->found;
    if (!best->hit || convex_is_endless(&met->shape)) {
        return false;
    }
    bool may_win =
        state->is_on_face
            ? is_parallel_to_best(state, met) && obstacle_precedes(met, &best->met)
            : round_sweep_applies(state->shape, met) || obstacle_precedes(met, &best->met);
    double clearance = may_win ? state->band : -state->band / 2;
    return stays_apart(state->shape, met, vec_scale(state->base.motion, best->fraction),
                       best->normal, clearance);
}

/* As the ends and sides of a wall's blocks do, for a mover that slides along it. */
static bool lies_aside(const cast_search *state, const obstacle *met) {
    col_vec aside = vec_cross(state->base.motion, state->self->rule.up);
    return !state->shape->planar && !convex_is_endless(&met->shape) &&
           col_vec_normalize(&aside) == COL_OK &&
           stays_apart(state->shape, met, state->base.motion, aside, state->band);
}

/* For an obstacle that no quick test has settled. */
NOT_INLINED static bool blocks(cast_search *state, const obstacle *met, passage *found) {
    obstacle_search *search = &state->base;
    if (state->sunk && !met->is_one_way) {
        return overlap_blocks(state->sunk, met, state->from, search, found);
    }
    return !is_hidden(state, met) && !lies_aside(state, met) &&
           sweep_fully(met, state->shape, search->motion, search->limit, search, found) &&
           !runs_along(found, search->motion, INFINITY);
}

bool runs_along(const passage *found, col_vec motion, double most_depth) {
    return found->started_overlapping && found->touch.distance >= -most_depth &&
           vec_dot(found->touch.normal, motion) >= -ALONG * vec_length(motion);
}

/* As the other bodies of one lift do. */
NOT_INLINED static bool moves_with_ignored(const character *self, const body *owner) {
    const view *through = self->near->through;
    double since = self->ignored_since;
    col_vec place = self->began.position;
    return vec_distance(body_carry(through->world, owner, since, through->at, place),
                        body_carry(through->world, self->ignored, since, through->at, place)) <=
           self->form.skin;
}

static bool is_heeded(const character *self, const body *owner) {
    return owner != self->ignored && (!self->only || owner == self->only) &&
           owner->since <= self->unchanged_since &&
           (owner->since <= self->ignored_since || !moves_with_ignored(self, owner));
}

NOT_INLINED static bool one_way_counts(const cast_search *state, const obstacle *met,
                                       const passage *found) {
    one_way_touch touch = {met, vec_add(met->shape.center, found->touch.on_b), found->touch.normal,
                           state->from,
                           vec_along(state->from, state->base.motion, found->fraction)};
    return state->purpose == TO_MOVE ? one_way_blocks(state->self, &touch)
                                     : one_way_carries(state->self, &touch);
}

static void keep_if_first(cast_search *state, const obstacle *met, const passage *found) {
    if (!is_heeded(state->self, met->owner) || !comes_first(state, met, found) ||
        (met->is_one_way && !one_way_counts(state, met, found))) {
        return;
    }
    cast_hit *best = state->found;
    best->hit = true;
    best->fraction = found->fraction;
    best->point = vec_add(met->shape.center, found->touch.on_b);
    best->normal = found->touch.normal;
    best->met = *met;
    state->distance = found->touch.distance;
    state->is_on_face = meets_face(state, met, found);
    double closing = -vec_dot(found->touch.normal, state->base.motion);
    if (closing > 0) {
        state->base.limit = lesser(found->fraction + 2 * state->band / closing, 1);
    }
}

/*
 * Whether a triangle slopes away behind a face that a round shape has met, as half of the
 * neighbours in uneven ground do. Only its rim could tie with that face, and a face wins such a
 * tie.
 */
static bool falls_away(const cast_search *state, const obstacle *met) {
    const cast_hit *best = state->found;
    if (!state->is_on_face || is_parallel_to_best(state, met)) {
        return false;
    }
    const col_vec *corners = met->shape.corners;
    double highest =
        greater(vec_dot(corners[0], best->normal),
                greater(vec_dot(corners[1], best->normal), vec_dot(corners[2], best->normal)));
    return vec_dot(vec_sub(met->shape.center, best->point), best->normal) + highest <=
           state->band / 2;
}

__attribute__((always_inline)) static inline void visit_cast(obstacle_search *search,
                                                             const obstacle *met) {
    cast_search *state = (cast_search *)search;
    passage found;
    search->effort++;
    outcome quick = MISSES;
    near_end end;
    if (!round_sweep_applies(state->shape, met)) {
        quick = sweep_quickly(met, state->shape, &search->motion, search->limit, &found);
    } else if (round_sweep_reaches(state->shape, state->shape->radius, met, &search->motion,
                                   search->limit, &end) &&
               !falls_away(state, met)) {
        quick = round_sweep_closely(&end, met, &search->motion, search->limit, &found);
    }
    if (quick == MISSES) {
        return;
    }
    if ((quick == HITS && !state->sunk) || blocks(state, met, &found)) {
        keep_if_first(state, met, &found);
    }
}

FOR_EACH_CPU static void cast_shape(const character *self, const overlap *sunk, const convex *shape,
                                    col_vec from, col_vec motion, cast_purpose purpose,
                                    cast_hit *found) {
    cast_search state = {
        .base =
            {.motion = motion, .limit = 1, .shape = shape, .by_bounds = sunk, .wants_first = !sunk},
        .self = self,
        .sunk = sunk,
        .shape = shape,
        .from = from,
        .purpose = purpose,
        .band = CULLING_BANDS * touching_band(convex_magnitude(shape)),
        .found = found,
    };
    found->hit = false;
    found->fraction = 1;
    surroundings_search(self->near, &state.base, visit_cast);
}

void character_cast(const character *self, double margin, col_vec from, col_vec motion,
                    cast_hit *found) {
    convex shape;
    mover_shape_place(&self->form, margin, from, &shape);
    cast_shape(self, self->sunk, &shape, from, motion, TO_MOVE, found);
    if (self->sunk && self->sunk->witness == WITNESS_FREED) {
        col_vec start = overlap_freed_position(self->sunk, from);
        col_vec end = overlap_freed_position(self->sunk, vec_add(from, motion));
        mover_shape_place(&self->form, margin, start, &shape);
        cast_hit freed;
        cast_shape(self, NULL, &shape, start, vec_sub(end, start), TO_MOVE, &freed);
        if (freed.hit && freed.fraction < found->fraction) {
            *found = freed;
        }
    }
}

static void cast_down(const character *self, double margin, col_vec from, double length,
                      cast_purpose purpose, cast_hit *found) {
    convex shape;
    mover_shape_place(&self->form, margin, from, &shape);
    keep_landing_part(self, &shape);
    cast_shape(self, NULL, &shape, from, vec_scale(self->rule.up, -length), purpose, found);
}

void character_cast_down(const character *self, double margin, col_vec from, double length,
                         cast_hit *found) {
    cast_down(self, margin, from, length, TO_FIND_FOOTING, found);
}

bool character_can_pass(const character *self, col_vec from, col_vec to) {
    cast_hit found;
    character_cast(self, self->form.sink, from, vec_sub(to, from), &found);
    return !found.hit;
}

col_vec cast_stop(const cast_hit *found, col_vec from, col_vec motion, double clearance) {
    if (!found->hit) {
        return vec_add(from, motion);
    }
    double closing = -vec_dot(found->normal, motion);
    double fraction = closing > 0 ? found->fraction - clearance / closing : 0;
    return vec_along(from, motion, greater(fraction, 0));
}

void character_advance(const character *self, col_vec *position, col_vec motion, cast_hit *found) {
    const mover_shape *form = &self->form;
    double climb = height_of(&self->rule, motion);
    if (!self->sunk && climb < 0 && vec_equal(motion, vec_scale(self->rule.up, climb))) {
        cast_down(self, form->skin, *position, -climb, TO_MOVE, found);
    } else {
        character_cast(self, form->skin, *position, motion, found);
    }
    double clearance = found->hit ? mover_shape_shrinkage(form, form->skin, found->normal) : 0;
    *position = cast_stop(found, *position, motion, clearance);
}
