/*
 * A wall is what the mover would run into. The seams of a level floor or ceiling also lie to its
 * side, so each thing that is near is only a heading to try.
 */
#include "core/referee/geometry/walls.h"

#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"

/* A face that overhangs by more than 30 degrees is a ceiling. */
#define MOST_OVERHANG 0.5

/* Headings with a cosine above this meet the same wall. */
#define SAME_HEADING 0.99

enum { MAX_HEADINGS = 12 };

typedef struct lead {
    col_vec heading; /* unit, and level */
    double gap;
    double run; /* the most along `heading` that it can be from a wall within reach */
} lead;

typedef struct wall_search {
    contact_search base;
    const character *self;
    int count;
    lead leads[MAX_HEADINGS];
} wall_search;

static bool is_wall(const character *self, col_vec normal) {
    return !slope_is_walkable(self, normal) && height_of(&self->rule, normal) >= -MOST_OVERHANG;
}

/* The one with this heading, or a free one, or else the farthest. */
static lead *place_for(wall_search *state, col_vec heading) {
    lead *farthest = state->leads;
    for (lead *known = state->leads; known < state->leads + state->count; known++) {
        if (vec_dot(known->heading, heading) > SAME_HEADING) {
            return known;
        }
        farthest = known->gap > farthest->gap ? known : farthest;
    }
    if (state->count == MAX_HEADINGS) {
        return farthest;
    }
    state->leads[state->count].gap = INFINITY;
    return &state->leads[state->count++];
}

static void visit_near(contact_search *search, const contact *found) {
    wall_search *state = (wall_search *)search;
    const character *self = state->self;
    col_vec heading = level_direction(&self->rule, vec_negate(found->normal));
    if (!is_wall(self, found->normal) || vec_is_zero(heading)) {
        return;
    }
    lead *place = place_for(state, heading);
    if (found->distance < place->gap) {
        double run = (search->base.within + 2 * self->form.sink) / -vec_dot(heading, found->normal);
        *place = (lead){heading, found->distance, run};
    }
}

/* INFINITY if there is no wall that way. */
static double gap_along(const character *self, col_vec position, const lead *tried) {
    cast_hit found;
    character_cast(self, self->form.sink, position, vec_scale(tried->heading, tried->run), &found);
    if (!found.hit || !is_wall(self, found.normal)) {
        return INFINITY;
    }
    double closed = found.fraction * tried->run * -vec_dot(tried->heading, found.normal);
    return greater(closed - mover_shape_shrinkage(&self->form, self->form.sink, found.normal),
                   tried->gap);
}

NOT_INLINED double wall_gap(const character *self, col_vec position, double within) {
    wall_search search = {.base.visit = visit_near, .self = self};
    convex shape = mover_shape_at(&self->form, 0, position);
    contacts_visit_ground(self, position, &shape, within, &search.base);
    double least = INFINITY;
    for (const lead *next = search.leads; next < search.leads + search.count; next++) {
        least = next->gap < least ? lesser(least, gap_along(self, position, next)) : least;
    }
    return least <= within ? least : INFINITY;
}
