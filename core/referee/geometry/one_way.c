/* A touch counts by its normal, by the depth that the mover began at, and by what lies round it. */
#include "core/referee/geometry/one_way.h"

#include "core/ray/convex_ray.h"
#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"
#include "core/world/history.h"

/* The cosine of 89 degrees. */
#define LEAST_FACING 0.01745240643728351

/* Faces with a cosine above this are layers of one platform, where one lies in the other. */
#define SAME_FACING 0.99

/* How far in from a touch a solid's top is looked for, in skins. */
#define INSIDE_RIM 20

/* Looks for a piece that the mover is passing through, on or beside which a touch lies. */
typedef struct passage_search {
    obstacle_search base;
    const character *self;
    const one_way_touch *touch;
    convex shape; /* as claims are judged, at the touch */
    bool is_found;
} passage_search;

col_vec one_way_direction(const character *self, const body *owner) {
    col_pose pose;
    const body_state *state = body_state_at(owner, self->near->through->at, &pose);
    return state ? quat_rotate(pose.rotation, state->defined->facing) : vec_all(0);
}

static bool faces(const character *self, const obstacle *met, col_vec normal) {
    return vec_dot(normal, one_way_direction(self, met->owner)) > LEAST_FACING;
}

/* A gate that faces sideways has no way down through it. */
static bool can_be_dropped_through(const character *self, const obstacle *met) {
    return self->rule.gravity == 0 || faces(self, met, self->rule.up);
}

static bool is_too_deep(const character *self, const obstacle *met, const convex *shrunk) {
    return obstacle_overlaps(self->near, met, shrunk, self->form.skin);
}

bool one_way_is_open(const character *self, const obstacle *met, col_vec position) {
    convex shrunk = mover_shape_at(&self->form, self->form.sink, position);
    return (self->drops && can_be_dropped_through(self, met)) || is_too_deep(self, met, &shrunk);
}

static convex point_at(const character *self, col_vec place) {
    convex point = {0};
    convex_sphere(&point, place, 0, self->form.whole.planar);
    return point;
}

/* The normal of the face that is touched, or on whose rim the touch is. */
static col_vec face_at(const character *self, const one_way_touch *touch) {
    const obstacle *met = touch->met;
    col_vec facing = one_way_direction(self, met->owner);
    if (met->is_flat) {
        double squareness = vec_dot(met->face, facing);
        return fabs(squareness) > LEAST_FACING ? vec_scale(met->face, copysign(1, squareness))
                                               : facing;
    }
    col_vec inward = vec_across(vec_sub(met->shape.center, touch->point), facing);
    col_vec inside =
        vec_along(touch->point, vec_unit_or(inward, vec_all(0)), INSIDE_RIM * self->form.skin);
    convex above = point_at(self, vec_along(inside, facing, self->form.inner_radius));
    convex_pair pair = pair_of(&above, &met->shape);
    strike top;
    bool is_struck = convex_raycast(&pair, vec_negate(facing), &top) && !top.inside;
    surroundings_count(self->near, &pair);
    return is_struck ? top.normal : facing;
}

/* As the top of a thick platform's lower row of tiles is. */
static bool lies_under(const passage_search *search, const obstacle *passed) {
    const character *self = search->self;
    const one_way_touch *touch = search->touch;
    convex above = point_at(self, vec_along(touch->point, touch->normal, self->form.sink));
    return vec_dot(touch->normal, one_way_direction(self, passed->owner)) > SAME_FACING &&
           obstacle_contact(self->near, passed, &above).distance <= self->form.skin;
}

/* As the rim of the next tile is. A floor that the mover is wholly above is not, at a ramp's foot.
 */
static bool lies_beside(const passage_search *search, const obstacle *passed) {
    const character *self = search->self;
    const one_way_touch *touch = search->touch;
    col_vec face = face_at(self, touch);
    double above_face = vec_dot(vec_sub(search->shape.center, touch->point), face) -
                        convex_reach(&search->shape, vec_negate(face));
    if (above_face >= -self->form.skin) {
        return false;
    }
    convex point = point_at(self, touch->point);
    contact nearest = obstacle_contact(self->near, passed, &point);
    return nearest.distance <= self->form.inner_radius + self->form.sink &&
           nearest.distance * fabs(vec_dot(nearest.normal, face)) <= self->form.sink;
}

static void visit_passed(obstacle_search *base, const obstacle *met) {
    passage_search *search = (passage_search *)base;
    if (!search->is_found && met->is_one_way && is_too_deep(search->self, met, &search->shape)) {
        search->is_found = lies_beside(search, met) || lies_under(search, met);
    }
}

static bool is_by_a_passed_piece(const character *self, const one_way_touch *touch) {
    passage_search search = {.self = self, .touch = touch};
    search.shape = mover_shape_at(&self->form, self->form.sink, touch->at);
    search.base.shape = &search.shape;
    surroundings_search(self->near, mover_part_bounds(&search.shape), &search.base, visit_passed);
    return search.is_found;
}

NOT_INLINED bool one_way_carries(const character *self, const one_way_touch *touch) {
    return faces(self, touch->met, touch->normal) &&
           !one_way_is_open(self, touch->met, touch->from) && !is_by_a_passed_piece(self, touch);
}

bool one_way_has_moved(const character *self, const body *owner, col_pose *from, col_pose *to) {
    const view *through = self->near->through;
    const last_view *last = self->last_move;
    if (!last || owner->since <= last->at) {
        return false;
    }
    const body_state *state = body_state_at(owner, through->at, to);
    if (!state || !state->defined->is_one_way) {
        return false;
    }
    if (owner == last->carrier && state->epoch == last->carrier_epoch) {
        *from = *last->carrier_pose; /* which the history may have forgotten */
    } else {
        body_poses_between(through->world, owner, last->at, through->at, from, to);
    }
    return !pose_equal(from, to);
}

/*
 * Whether the mover was in a piece at its last move, or the piece has come onto it from behind
 * since. Its pose of then is moved along with the body, which keeps the depth that it had.
 */
static bool was_passing_through(const character *self, const obstacle *met) {
    col_pose from;
    col_pose to;
    if (!one_way_has_moved(self, met->owner, &from, &to)) {
        return false;
    }
    col_pose carried = pose_carried(&from, &to, &self->began);
    mover_shape form;
    mover_shape_init(&form, self->defined, &carried);
    convex shrunk = mover_shape_at(&form, form.sink, carried.position);
    if (is_too_deep(self, met, &shrunk)) {
        return true;
    }
    obstacle_search work = {0};
    passage entry;
    col_vec motion = vec_sub(self->began.position, carried.position);
    bool enters = obstacle_sweep(met, &shrunk, motion, 1, &work, &entry) &&
                  !runs_along(&entry, motion, INFINITY);
    surroundings_spend(self->near, work.effort, work.failure);
    return enters && !faces(self, met, entry.touch.normal);
}

NOT_INLINED bool one_way_blocks(const character *self, const one_way_touch *touch) {
    return !(self->may_drop && can_be_dropped_through(self, touch->met)) &&
           one_way_carries(self, touch) && !was_passing_through(self, touch->met);
}
