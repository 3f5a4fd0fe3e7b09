/*
 * A slide straight down. After each touch that is no footing by itself, it asks whether all that
 * the shape touches there makes a wedge: whether the way that is left free is gentle enough to
 * stand on.
 */
#include "core/referee/geometry/fall.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/ledge.h"

/* Surfaces within this many skins touch a shape that has come to rest. */
#define TOUCHING_SKINS 8

typedef struct wedge_search {
    contact_search base;
    int count;
    cast_hit touches[MAX_PLANES]; /* in order of precedence, each with a normal of its own */
} wedge_search;

static void visit_wedge(contact_search *search, const contact *found) {
    wedge_search *state = (wedge_search *)search;
    int place = state->count;
    for (int i = 0; i < state->count; i++) {
        if (vec_distance(state->touches[i].normal, found->normal) < WELL_CONDITIONED) {
            place = obstacle_precedes(found->met, &state->touches[i].met) ? i : MAX_PLANES;
        }
    }
    if (place < MAX_PLANES) {
        state->touches[place] = (cast_hit){true, 0, found->point, found->normal, *found->met};
        state->count += place == state->count;
    }
}

static bool can_stand_on_way(const character *self, col_vec fall) {
    return vec_square(fall) <= 1 - square(self->rule.slope_cosine) + TOUCHING_BAND;
}

/* A trim or a seam bears no weight, but is still a wall to lean on. */
static void judge_wedge(const character *self, col_vec position, const wedge_search *wedge,
                        landing *result) {
    col_vec all[MAX_PLANES];
    col_vec bearing[MAX_PLANES];
    for (int i = 0; i < wedge->count; i++) {
        all[i] = bearing[i] = wedge->touches[i].normal;
    }
    col_vec fall = free_fall_among(self, all, wedge->count);
    if (!can_stand_on_way(self, fall)) {
        result->crease = fall;
        return;
    }
    ground best = {.kind = GROUND_WALL};
    for (int i = 0; i < wedge->count; i++) {
        ground touched = ground_classify(self, position, &wedge->touches[i]);
        if (touched.kind < GROUND_STEEP && height_of(&self->rule, all[i]) > 0) {
            bearing[i] = level_direction(&self->rule, all[i]);
        } else if (touched.kind == GROUND_STEEP) {
            bearing[i] = touched.touch.normal;
        }
        bool is_first =
            touched.kind == best.kind && best.owner &&
            height_of(&self->rule, vec_sub(touched.touch.normal, best.touch.normal)) > 0;
        best = touched.kind > best.kind || is_first ? touched : best;
    }
    if (best.kind == GROUND_WALKABLE) {
        *result = (landing){LANDING_GROUND, best, vec_all(0)};
    } else if (can_stand_on_way(self, free_fall_among(self, bearing, wedge->count))) {
        *result = (landing){LANDING_WEDGED, best, vec_all(0)};
        result->on.face = vec_all(0);
    } else {
        result->kind = LANDING_JAMMED;
    }
}

static void look_for_wedge(const character *self, col_vec position, landing *result) {
    wedge_search wedge;
    wedge.base.visit = visit_wedge;
    wedge.count = 0;
    convex shape = mover_shape_at(&self->form, 0, position);
    contacts_visit_ground(self, position, &shape, TOUCHING_SKINS * self->form.skin, &wedge.base);
    if (wedge.count > 1) {
        judge_wedge(self, position, &wedge, result);
    }
}

/* A flat sole does not slide off a trim by itself. False if there is no room beside it. */
static bool slip_off(traveller *mover, const cast_hit *trim) {
    col_vec from = mover->position;
    col_vec away = ledge_way_off(mover->self, 0, from, trim);
    traveller_slide(mover, away);
    return vec_dot(vec_sub(mover->position, from), away) > vec_square(away) / 2;
}

landing traveller_fall(traveller *mover, double length) {
    const character *self = mover->self;
    landing result = {.kind = LANDING_NONE};
    col_vec motion = vec_scale(self->rule.up, -length);
    slide way;
    slide_begin(&way, mover->position, motion);
    for (int i = 0; i < MAX_SLIDES && slide_next(&way, mover, &motion); i++) {
        cast_hit found;
        traveller_go(mover, motion, &found);
        if (!found.hit) {
            result.kind = LANDING_NONE;
            return result;
        }
        result.on = ground_classify(self, mover->position, &found);
        result.kind = result.on.kind == GROUND_WALKABLE ? LANDING_GROUND : LANDING_NONE;
        if (result.kind == LANDING_NONE) {
            look_for_wedge(self, mover->position, &result);
        }
        if (landing_is_footing(&result)) {
            return result;
        }
        if (!slope_is_walkable(self, found.normal)) {
            slide_block(&way, mover->position, found.normal);
        } else if (slip_off(mover, &found)) {
            double left = length + height_of(&self->rule, vec_sub(mover->position, way.start));
            length = greater(left, 0);
            slide_begin(&way, mover->position, vec_scale(self->rule.up, -length));
            result.kind = LANDING_NONE;
        } else {
            result.kind = LANDING_JAMMED;
            return result;
        }
    }
    return result;
}
