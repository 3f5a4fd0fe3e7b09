/*
 * A touch is footing if it is walkable, or is the edge of a walkable face, and is wide enough.
 * Short rays settle most cases, and a search for a pose that proves the width settles the rest.
 */
#include "core/referee/geometry/ground.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/ledge.h"
#include "core/referee/geometry/look.h"
#include "core/referee/geometry/planes.h"

/* How far beside an edge its face is looked for, in skins. */
#define BESIDE 20

/* Normals with a cosine above this belong to one slope. */
#define SAME_SLOPE 0.9

/* The radius of the ball that feels for a seam, in skins. It tells normals 4 degrees apart. */
#define SEAM_BALL 100

typedef struct seam_search {
    contact_search base;
    const rules *rule;
    double deepest;
    col_vec normal;
} seam_search;

typedef struct top_search {
    obstacle_search base;
    const character *self;
    bool is_found;
} top_search;

static col_vec center_at(const character *self, col_vec position) {
    return vec_add(position, self->form.whole.center);
}

/* Straight down through a point, from as far above it as below. */
static sight look_down(const character *self, col_vec position, col_vec point, double range) {
    col_vec up = self->rule.up;
    sight found =
        character_look(self, position, vec_along(point, up, range), vec_along(point, up, -range));
    found.hit &= !found.inside;
    return found;
}

/* A widened shape reaches into walls, and through them. */
static bool is_in_the_open(const character *self, col_vec position, col_vec point) {
    return !character_look(self, position, center_at(self, position), point).hit;
}

static double beside_range(const character *self) {
    return BESIDE * self->form.skin * (1 + 2 * self->rule.slope_tangent);
}

/* A walkable face just beyond a point, in the open; zero if there is none. */
static col_vec face_beside(const character *self, col_vec position, col_vec point, col_vec toward) {
    col_vec inward = level_direction(&self->rule, toward);
    if (vec_is_zero(inward)) {
        return inward;
    }
    col_vec beyond = vec_along(point, inward, lesser(BESIDE * self->form.skin, ledge_width(self)));
    double range = beside_range(self);
    sight face = look_down(self, position, beyond, range);
    bool counts = face.hit && slope_is_walkable(self, face.normal) &&
                  is_in_the_open(self, position, vec_along(beyond, self->rule.up, range));
    return counts ? face.normal : vec_all(0);
}

/* An upright one is not: a ray that runs down it meets its rim, which may pass for a face. */
static bool is_steep_face(const character *self, const obstacle *met) {
    double upward = fabs(height_of(&self->rule, met->face));
    return upward >= LEAST_UPWARD && upward < self->rule.slope_cosine - WELL_CONDITIONED;
}

static void visit_top(obstacle_search *search, const obstacle *met) {
    top_search *state = (top_search *)search;
    state->is_found |= !is_steep_face(state->self, met);
}

/* False if all that lies beside a point is steep triangles, so that no ray need look there. */
static bool may_have_face_beside(const character *self, col_vec point) {
    convex center;
    convex_sphere(&center, point, 0, self->form.whole.planar);
    top_search search = {
        {.shape = &center, .within = BESIDE * self->form.skin + beside_range(self)}, self, false};
    surroundings_search(self->near, &search.base, visit_top);
    return search.is_found;
}

/* An edge's own normal does not tell whether it can be stood on. */
static col_vec walkable_face_at(const character *self, col_vec position, const cast_hit *found) {
    col_vec point = found->point;
    const obstacle *met = &found->met;
    if (is_steep_face(self, met) && !may_have_face_beside(self, point)) {
        return vec_all(0);
    }
    col_vec face = face_beside(self, position, point, vec_sub(met->shape.center, point));
    return vec_is_zero(face) ? face_beside(self, position, point, vec_negate(found->normal)) : face;
}

/* Whatever lies this near to its middle is well inside even the outline of the shrunk shape. */
static double core_radius(const character *self) {
    return greater(self->form.inner_radius - self->form.sink - self->min_ledge, 0);
}

/* Whether the same walkable ground goes on to under its middle. */
static bool reaches_core(const character *self, col_vec position, const cast_hit *found) {
    col_vec outward = vec_across(vec_sub(found->point, center_at(self, position)), self->rule.up);
    if (vec_square(outward) <= square(core_radius(self))) {
        return true;
    }
    double beyond = vec_length(outward) - core_radius(self);
    double range = beyond * self->rule.slope_tangent + BESIDE * self->form.skin;
    col_vec inside = vec_along(found->point, vec_unit(outward), -beyond);
    sight there = look_down(self, position, inside, lesser(range, self->form.inner_radius));
    return there.hit && slope_is_walkable(self, there.normal) &&
           vec_dot(there.normal, vec_sub(found->point, there.point)) <= BESIDE * self->form.skin;
}

static void visit_seam(contact_search *search, const contact *found) {
    seam_search *state = (seam_search *)search;
    if (-found->distance > state->deepest &&
        height_of(state->rule, found->normal) >= LEAST_UPWARD) {
        state->deepest = -found->distance;
        state->normal = found->normal;
    }
}

/*
 * A sharp corner that lies on a seam touches a piece's edge, by a normal that the ground as a whole
 * does not have. A small ball set there on that normal sinks in, and shows the true one.
 */
NOT_INLINED static col_vec seamless_normal(const character *self, col_vec position,
                                           const cast_hit *found) {
    const mover_shape *form = &self->form;
    if (is_sphere_or_capsule(&form->whole) ||
        fabs(vec_dot(found->met.face, found->normal)) >= 1 - PARALLEL) {
        return found->normal;
    }
    double radius = SEAM_BALL * form->skin;
    convex ball = {0};
    convex_sphere(&ball, vec_along(found->point, found->normal, radius), radius,
                  form->whole.planar);
    seam_search search = {.base.visit = visit_seam, .rule = &self->rule, .normal = found->normal};
    contacts_visit_ground(self, position, &ball, -form->skin / 4, &search.base);
    return search.normal;
}

/* The obstacle's own face, if it has one that can be walked on; a solid's is the touch's normal. */
static col_vec own_face(const character *self, col_vec position, const cast_hit *found) {
    const obstacle *met = &found->met;
    if (met->is_flat) {
        col_vec face = vec_scale(met->face, copysign(1, height_of(&self->rule, met->face)));
        return slope_is_walkable(self, face) ? face : vec_all(0);
    }
    if (is_sphere_or_capsule(&self->form.whole) &&
        vec_square(vec_sub(found->normal, self->rule.up)) <= TOUCHING_BAND) {
        return found->normal;
    }
    col_vec inward = level_direction(&self->rule, vec_sub(met->shape.center, found->point));
    sight face =
        look_down(self, position, vec_along(found->point, inward, BESIDE * self->form.skin),
                  beside_range(self));
    return face.hit && slope_is_walkable(self, face.normal) ? face.normal : vec_all(0);
}

/* Twice its area, over a length that no side of it exceeds. */
static double breadth_of(const obstacle *met) {
    const convex *shape = &met->shape;
    if (!met->is_flat || shape->planar) {
        return met->is_flat ? 2 * vec_length(shape->half_axis) : 0;
    }
    return 1.5 * vec_dot(vec_cross(shape->corners[0], shape->corners[1]), met->face) / shape->size;
}

/* A steep face that goes on for `min_ledge` across gravity, downhill or uphill; or zero. */
static col_vec steep_face_at(const character *self, col_vec position, const cast_hit *found) {
    col_vec level = vec_across(found->normal, self->rule.up);
    double width = ledge_width(self);
    double drop = width * vec_length(level) / height_of(&self->rule, found->normal);
    col_vec downhill =
        vec_along(vec_scale(level_direction(&self->rule, level), width), self->rule.up, -drop);
    for (int side = 1; side >= -1; side -= 2) {
        sight face = look_down(self, position, vec_along(found->point, downhill, side), drop);
        if (face.hit && vec_dot(face.normal, found->normal) > SAME_SLOPE &&
            height_of(&self->rule, face.normal) >= LEAST_UPWARD &&
            !slope_is_walkable(self, face.normal)) {
            return face.normal;
        }
    }
    return vec_all(0);
}

/* Whether a ridge or a slope, which has no walkable face, can be seen from the mover. */
static bool is_exposed(const character *self, col_vec position, const cast_hit *found) {
    return is_in_the_open(self, position,
                          vec_along(found->point, found->normal, BESIDE * self->form.skin));
}

/* A round shape can rest on the least notch in a bank, but that is no more footing than the bank.
 */
static bool rises_steeply_beyond(const character *self, col_vec position, col_vec point) {
    col_vec up = self->rule.up;
    col_vec outward = vec_across(vec_sub(point, center_at(self, position)), up);
    if (vec_length(outward) <= self->form.skin) {
        return false;
    }
    double width = ledge_width(self) - 2 * self->form.skin;
    col_vec start = vec_along(point, up, self->form.skin);
    col_vec slope = vec_along(vec_unit(outward), up, lesser(self->rule.slope_tangent, CLEAR_BANDS));
    return character_look(self, position, start, vec_along(start, slope, width)).hit;
}

/* The walkable face that an edge belongs to, or zero. `inner` is the touch that it was found at. */
static col_vec face_of_edge(const character *self, col_vec position, const cast_hit *found,
                            cast_hit *inner) {
    *inner = ledge_inner_touch(self, position, found);
    col_vec face = walkable_face_at(self, position, inner);
    if (vec_is_zero(face) && !vec_equal(inner->point, found->point)) { /* down a round side */
        face = walkable_face_at(self, position, found);
        *inner = vec_is_zero(face) ? *inner : *found;
    }
    return face;
}

/* One ray rules out the upright foot of a bank, where the search for a face would take two slow
 * ones. */
static bool is_foot_of_bank(const character *self, col_vec position, const cast_hit *found) {
    return mover_shape_is_round_below(&self->form, self->rule.up) &&
           fabs(height_of(&self->rule, found->met.face)) < LEAST_UPWARD &&
           rises_steeply_beyond(self, position, found->point);
}

NOT_INLINED ground ground_classify_edge(const character *self, col_vec position,
                                        const cast_hit *found, edge_search wanted) {
    ground result = {GROUND_TRIM, cast_touch(found), .owner = found->met.owner};
    if (wanted == FOR_FOOTING && is_foot_of_bank(self, position, found)) {
        return result;
    }
    cast_hit inner;
    col_vec face = face_of_edge(self, position, found, &inner);
    bool is_on_face = vec_dot(face, vec_sub(found->point, inner.point)) <= BESIDE * self->form.skin;
    if (!vec_is_zero(face) && is_on_face && !rises_steeply_beyond(self, position, inner.point) &&
        ledge_holds(self, position, &inner.met, inner.point)) {
        result.kind = GROUND_WALKABLE;
        result.touch.normal = result.face = face;
        return result;
    }
    if (wanted == FOR_FOOTING) {
        return result;
    }
    if (vec_is_zero(face) && !is_exposed(self, position, found)) {
        result.kind = GROUND_WALL;
        return result;
    }
    bool may_perch = wanted == FOR_PERCHES;
    cast_hit seamless = *found;
    if (may_perch && vec_is_zero(face)) {
        result.touch.normal = seamless.normal = seamless_normal(self, position, found);
    }
    result.face = steep_face_at(self, position, &seamless);
    if (!vec_is_zero(result.face)) {
        result.kind = GROUND_STEEP;
    } else if (wanted >= FOR_RIDGES && vec_is_zero(face) &&
               ledge_holds(self, position, &inner.met, inner.point)) {
        bool perches = may_perch && slope_is_walkable(self, seamless.normal);
        result.kind = perches ? GROUND_WALKABLE : GROUND_STEEP;
    }
    return result;
}

ground ground_classify(const character *self, col_vec position, const cast_hit *found) {
    ground result = {GROUND_WALL, cast_touch(found), .owner = found->met.owner};
    if (!slope_is_walkable(self, found->normal)) {
        bool is_wall = height_of(&self->rule, found->normal) < LEAST_UPWARD;
        return is_wall ? result : ground_classify_edge(self, position, found, FOR_PERCHES);
    }
    if (self->min_ledge > self->half_width || !reaches_core(self, position, found)) {
        return ground_classify_edge(self, position, found, FOR_PERCHES);
    }
    result.kind = GROUND_WALKABLE;
    result.face = own_face(self, position, found);
    result.breadth = breadth_of(&found->met);
    if (vec_is_zero(result.face) &&
        !slope_is_walkable(self, seamless_normal(self, position, found))) {
        return ground_classify_edge(self, position, found, FOR_PERCHES);
    }
    return result;
}

static double rise_along(const rules *rule, col_vec face, col_vec run) {
    double against = -vec_dot(face, run);
    return against > 0 ? against / height_of(rule, face) : 0;
}

/* Behind the touch or ahead of it, to where the ground still slopes that way. */
NOT_INLINED static double measured_rise(const character *self, col_vec position, col_vec point,
                                        col_vec run) {
    const rules *rule = &self->rule;
    double range = vec_length(run) * rule->slope_tangent + BESIDE * self->form.skin;
    double most = 0;
    for (int side = -1; side <= 1; side += 2) {
        sight there = look_down(self, position, vec_along(point, run, side), range);
        if (there.hit && slope_is_walkable(self, there.normal)) {
            double rise = side * height_of(rule, vec_sub(there.point, point));
            most = greater(most, lesser(rise, rise_along(rule, there.normal, run)));
        }
    }
    return most;
}

double ground_rise(const character *self, col_vec position, const ground *on, col_vec run) {
    double rise = rise_along(&self->rule, on->face, run);
    if (rise == 0 || square(on->breadth) >= vec_square(run)) {
        return rise;
    }
    return lesser(rise, measured_rise(self, position, on->touch.point, run));
}

col_vec free_fall_among(const character *self, const col_vec *normals, int count) {
    planes limits = {0};
    for (int i = 0; i < count; i++) {
        planes_add(&limits, normals[i], 0);
    }
    col_vec fall;
    return planes_solve(&limits, vec_negate(self->rule.up), &fall) ? fall : vec_all(0);
}
