/*
 * An underside faces down, under a top that faces up and between sides. Winding alone would not do,
 * since the sheets of one mesh may be wound either way.
 */
#include "core/referee/geometry/underside.h"

#include "core/ray/convex_ray.h"
#include "core/world/history.h"

/* How far above the triangle the rays start, in skins. */
#define ABOVE_FACE 2

typedef struct shell_search {
    obstacle_search base;
    const body *owner;
    convex origin;
    col_vec direction;
    double farthest;
    col_vec face; /* of the farthest triangle that is struck; zero if none is */
} shell_search;

static void visit_shell(obstacle_search *base, const obstacle *met) {
    shell_search *search = (shell_search *)base;
    if (met->owner != search->owner || !met->is_flat) {
        return;
    }
    convex_pair pair = pair_of(&search->origin, &met->shape);
    strike struck;
    if (convex_raycast(&pair, search->direction, &struck) && struck.distance > search->farthest) {
        search->farthest = struck.distance;
        search->face = met->face;
    }
    search_count(base, &pair);
}

/* The face by which a ray from within a body's reach leaves it for good; zero if it meets none. */
static col_vec outermost_face(const character *self, const body *owner, col_vec from,
                              col_vec direction) {
    col_pose pose;
    const definition *defined = body_state_at(owner, self->near->through->at, &pose)->defined;
    double reach = lesser(defined->reach, COL_MAX_COORDINATE); /* a compound may be endless */
    shell_search search = {
        .base = {.motion = vec_scale(direction, 2 * reach), .limit = 1, .shape = &search.origin},
        .owner = owner,
        .direction = direction};
    convex_sphere(&search.origin, from, 0, false);
    surroundings_search(self->near, &search.base, visit_shell);
    return search.face;
}

bool is_underside(const character *self, const obstacle *met, col_vec upward) {
    if (!met->is_flat || met->shape.planar || vec_dot(met->face, upward) > -LEAST_UPWARD) {
        return false;
    }
    col_vec inside = vec_along(met->shape.center, met->face, -ABOVE_FACE * self->form.skin);
    if (vec_dot(outermost_face(self, met->owner, inside, upward), upward) <= 0) {
        return false;
    }
    col_vec across = vec_perpendicular(upward);
    for (int side = 0; side < 4; side++) {
        if (vec_is_zero(outermost_face(self, met->owner, inside, across))) {
            return false;
        }
        across = vec_cross(upward, across);
    }
    return true;
}
