/*
 * The shrunk shape, which no legal position lets overlap anything, is cast down first, and settles
 * most cases. The widened one then finds edges and slopes beside it. If one of those is no footing,
 * the whole shape is let fall, to see whether it would come to rest in a wedge.
 */
#include "core/referee/geometry/footing.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/fall.h"
#include "core/referee/geometry/one_way.h"
#include "core/world/inner_hull.h"

/* The cosine of 80 degrees. A steeper face turns no speed into rise. */
#define STEEPEST_BANK 0.17364817766

enum {
    /* The nearest touches of the widened shape are classified; the rest would lie under them. */
    MAX_CANDIDATES = 12,
    MAX_CLEARING_ROUNDS = 4
};

typedef struct candidate {
    double gap, drop;
    cast_hit found;
} candidate;

typedef struct wide_search {
    obstacle_search base;
    const character *self;
    col_vec position;
    convex shape;
    double widening, raised, length;
    double least_gap; /* of the footing that is known already */
    int count;
    candidate *nearest[MAX_CANDIDATES + 1]; /* in order, and then the room that is free */
    candidate room[MAX_CANDIDATES + 1];
} wide_search;

/* Where the whole shape comes to rest, which is worked out at most once. */
typedef struct resting_place {
    bool is_known;
    double gap;
    landing rest;
} resting_place;

static void cast_shrunk(const character *self, col_vec position, footing *best) {
    const rules *rule = &self->rule;
    double margin = CLEAR_OF_WALLS * self->form.sink;
    double length = footing_reach(self) + 2 * margin / greater(rule->slope_cosine, 0.5);
    cast_hit found;
    character_cast_down(self, margin, position, length, &found);
    if (!found.hit || !slope_is_walkable(self, found.normal)) {
        return;
    }
    double sunk =
        mover_shape_shrinkage(&self->form, margin, found.normal) / height_of(rule, found.normal);
    double gap = found.fraction * length - sunk;
    ground on = ground_classify(self, vec_along(position, rule->up, -gap), &found);
    if (on.kind == GROUND_WALKABLE) {
        best->gap = gap;
        best->on = on;
    }
}

static bool is_nearer(const candidate *first, const candidate *second) {
    double lead = second->drop - first->drop;
    return fabs(lead) > CLEAR_BANDS * TOUCHING_BAND
               ? lead > 0
               : obstacle_precedes(&first->found.met, &second->found.met);
}

static bool is_carried_by(const wide_search *state, const candidate *next) {
    col_vec lowered = vec_along(state->position, state->self->rule.up, -greater(next->drop, 0));
    const cast_hit *found = &next->found;
    return one_way_carries(state->self, &(one_way_touch){&found->met, found->point, found->normal,
                                                         state->position, lowered});
}

static void add_candidate(wide_search *state, candidate *next) {
    int place = state->count;
    for (; place > 0 && is_nearer(next, state->nearest[place - 1]); place--) {
        state->nearest[place] = state->nearest[place - 1];
    }
    state->nearest[place] = next;
    if (state->count < MAX_CANDIDATES) {
        state->count++;
        state->nearest[state->count] = &state->room[state->count];
    }
    if (state->count == MAX_CANDIDATES) {
        double last = state->nearest[MAX_CANDIDATES - 1]->drop + state->self->form.skin;
        state->base.limit = lesser(state->base.limit, (last + state->raised) / state->length);
    }
}

static void visit_wide(obstacle_search *search, const obstacle *met) {
    wide_search *state = (wide_search *)search;
    const rules *rule = &state->self->rule;
    passage touch;
    if (!obstacle_sweep(met, &state->shape, search->motion, search->limit, search, &touch)) {
        return;
    }
    double upward = height_of(rule, touch.touch.normal);
    double drop = touch.fraction * state->length - state->raised;
    double gap = drop + state->widening / greater(upward, rule->slope_cosine);
    if (upward < LEAST_UPWARD || gap >= state->least_gap - state->self->form.skin) {
        return;
    }
    candidate *next = state->nearest[state->count];
    next->gap = gap;
    next->drop = drop;
    next->found = (cast_hit){true, touch.fraction, vec_add(met->shape.center, touch.touch.on_b),
                             touch.touch.normal, *met};
    if (!met->is_one_way || is_carried_by(state, next)) {
        add_candidate(state, next);
    }
}

static void find_candidates(const character *self, col_vec position, double least_gap,
                            wide_search *state) {
    state->self = self;
    state->position = position;
    state->widening = self->rule.settings->tolerance + self->form.skin;
    state->raised = state->widening + CLEAR_OF_WALLS * self->form.sink;
    state->length = state->raised + footing_reach(self);
    state->least_gap = least_gap;
    state->count = 0;
    state->nearest[0] = state->room;
    state->shape = mover_shape_at(&self->form, -state->widening,
                                  vec_along(position, self->rule.up, state->raised));
    keep_landing_part(self, &state->shape);
    double limit = lesser((least_gap + state->raised - state->widening) / state->length, 1);
    state->base =
        (obstacle_search){vec_scale(self->rule.up, -state->length), limit, .shape = &state->shape};
    surroundings_search(self->near, &state->base, visit_wide);
}

/* A touch on an edge may have a gentle normal, but nothing is slid down that could be stood on. */
static col_vec run_for_drop(const rules *rule, col_vec fall) {
    double drop = -height_of(rule, fall);
    if (drop <= LEAST_UPWARD * vec_length(fall)) {
        return vec_all(0);
    }
    col_vec run = vec_across(fall, rule->up);
    return vec_scale(run, 1 / greater(drop, vec_length(run) * rule->slope_tangent));
}

static void note_steep(const rules *rule, const ground *on, double drop, footing *best) {
    if (best->steep_gap == INFINITY) {
        col_vec normal = vec_is_zero(on->face) ? on->touch.normal : on->face;
        best->steep_gap = greater(drop, 0);
        best->downhill = run_for_drop(rule, vec_across(vec_negate(rule->up), normal));
    }
    best->is_bank |= height_of(rule, on->face) >= STEEPEST_BANK;
}

/* Several triangles of a wall meet at one point, and each would be judged alike. */
static bool repeats(const character *self, const cast_hit *found, const cast_hit *earlier) {
    return found->met.is_flat &&
           fabs(height_of(&self->rule, found->met.face)) < self->rule.slope_cosine &&
           vec_distance(found->point, earlier->point) <= self->form.skin;
}

/* Only the nearest steep ground is noted, and of the rest only whether any is a bank. */
static edge_search still_wanted(const footing *best) {
    if (best->steep_gap == INFINITY) {
        return FOR_RIDGES;
    }
    return best->is_bank ? FOR_FOOTING : FOR_STEEP_FACES;
}

/* The nearest place where the whole shape is clear, if a claim's tolerance explains the way there.
 */
static bool find_clear_place(const character *self, col_vec *position) {
    const mover_shape *form = &self->form;
    planes limits = {0};
    col_vec shift = vec_all(0);
    for (int round = 0; round <= MAX_CLEARING_ROUNDS; round++) {
        convex shape = mover_shape_at(form, 0, vec_add(*position, shift));
        deepest_contact deepest = contacts_deepest_ground(self, *position, &shape, form->skin);
        if (deepest.depth == 0) {
            *position = vec_add(*position, shift);
            return true;
        }
        planes_add(&limits, deepest.normal, vec_dot(deepest.normal, shift) + deepest.depth);
        if (deepest.depth > 2 * form->sink + form->skin ||
            !planes_solve(&limits, vec_all(0), &shift) ||
            vec_length(shift) > form->inner_radius + 2 * form->sink) {
            return false;
        }
    }
    return false;
}

static void let_fall(const character *self, col_vec position, resting_place *found) {
    if (found->is_known) {
        return;
    }
    *found = (resting_place){.is_known = true};
    character unsunk = *self;
    unsunk.sunk = NULL;
    one_way_hold_fast(&unsunk);
    traveller faller = traveller_trying(&unsunk, position);
    if (find_clear_place(self, &faller.position)) {
        double above = height_of(&self->rule, vec_sub(faller.position, position));
        found->rest = traveller_fall(&faller, 2 * greater(footing_reach(self) + above, 0));
        found->gap = height_of(&self->rule, vec_sub(position, faller.position));
    }
}

static void note_rest(const character *self, const resting_place *found, footing *best) {
    const landing *rest = &found->rest;
    if (landing_is_footing(rest) && found->gap < best->gap) {
        best->gap = found->gap;
        best->on = rest->on;
    } else if (rest->kind == LANDING_JAMMED && found->gap <= footing_reach(self)) {
        best->steep_gap = lesser(best->steep_gap, greater(found->gap, 0));
    } else if (rest->kind == LANDING_NONE && !vec_is_zero(rest->crease)) {
        best->downhill = run_for_drop(&self->rule, rest->crease);
    }
}

/* Beside a bank the fall is needed anyway, and it spares the proof of any lower footing. */
static bool is_below_rest(const character *self, col_vec position, const candidate *next,
                          const footing *best, resting_place *fallen) {
    if (still_wanted(best) != FOR_FOOTING || next->gap <= underfoot_gap(self)) {
        return false;
    }
    let_fall(self, position, fallen);
    return landing_is_footing(&fallen->rest) && next->gap >= fallen->gap - 2 * self->form.skin;
}

NOT_INLINED static void cast_widened(const character *self, col_vec position, footing *best) {
    wide_search search;
    find_candidates(self, position, best->gap, &search);
    bool meets_other = false;
    resting_place fallen;
    fallen.is_known = false;
    for (int i = 0; i < search.count; i++) {
        const candidate *next = search.nearest[i];
        if (next->gap >= best->gap - self->form.skin ||
            (i > 0 && repeats(self, &next->found, &search.nearest[i - 1]->found)) ||
            is_below_rest(self, position, next, best, &fallen)) {
            continue;
        }
        col_vec lowered = vec_along(position, self->rule.up, -next->drop);
        ground on = ground_classify_edge(self, lowered, &next->found, still_wanted(best));
        if (on.kind == GROUND_WALKABLE) {
            best->gap = next->gap;
            best->on = on;
        } else if (on.kind == GROUND_STEEP) {
            note_steep(&self->rule, &on, next->drop, best);
        }
        meets_other |= on.kind == GROUND_STEEP || on.kind == GROUND_TRIM;
    }
    if (meets_other && !footing_is_underfoot(self, best)) {
        let_fall(self, position, &fallen);
        note_rest(self, &fallen, best);
    }
}

void footing_find(const character *self, col_vec position, footing *best) {
    *best = (footing){.gap = INFINITY, .steep_gap = INFINITY};
    if (self->rule.gravity == 0) {
        return;
    }
    cast_shrunk(self, position, best);
    if (!footing_is_underfoot(self, best)) {
        cast_widened(self, position, best);
    }
    if (best->gap > footing_reach(self)) {
        best->gap = INFINITY;
        best->on.owner = NULL;
    }
    if (best->steep_gap >= best->gap) {
        best->steep_gap = INFINITY;
    }
    best->gap = greater(best->gap, -self->form.sink);
}

NOT_INLINED footing footing_under(const character *self, col_vec position) {
    footing found;
    footing_find(self, position, &found);
    return found;
}
