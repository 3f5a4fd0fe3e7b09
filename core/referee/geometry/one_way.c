/* A touch counts by its normal, by the depth that the mover began at, and by what lies round it. */
#include "core/referee/geometry/one_way.h"

#include "core/pair/seams.h"
#include "core/ray/convex_ray.h"
#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/underside.h"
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

static bool reaches_behind(const character *self, const convex *shape, col_vec point,
                           col_vec face) {
    return convex_reach(shape, vec_negate(face)) - vec_dot(vec_sub(shape->center, point), face) >
           self->form.skin;
}

/*
 * Whether the touch is on the floor that the mover came along: the same body, or the same plane,
 * which may be of many tiles. One that has only just been placed came along what it rests on.
 */
static bool continues_floor(const character *self, const one_way_touch *touch,
                            const obstacle *passed) {
    const last_ground *stood = self->stood;
    if (!stood || (stood->is_known && !stood->owner)) {
        return false;
    }
    if (touch->met->owner == stood->owner && passed->owner != stood->owner) {
        return true;
    }
    col_vec face = face_at(self, touch);
    double level = vec_dot(vec_sub(stood->point, touch->point), face);
    if (!stood->is_known) {
        convex whole = mover_shape_at(&self->form, 0, self->began.position);
        level = vec_dot(vec_sub(whole.center, touch->point), face) -
                convex_reach(&whole, vec_negate(face));
    }
    return fabs(level) <= self->form.sink + 2 * self->form.skin;
}

/* As the top of a thick platform's lower row of tiles is, but not the floor under a crate. */
static bool lies_under(const passage_search *search, const obstacle *passed) {
    const character *self = search->self;
    const one_way_touch *touch = search->touch;
    convex above = point_at(self, vec_along(touch->point, touch->normal, self->form.sink));
    return vec_dot(touch->normal, one_way_direction(self, passed->owner)) > SAME_FACING &&
           obstacle_contact(self->near, passed, &above).distance <= self->form.skin &&
           !continues_floor(self, touch, passed);
}

/* As the rim of the next tile is. A floor that the mover is wholly above is not, at a ramp's foot.
 */
static bool lies_beside(const passage_search *search, const obstacle *passed) {
    const character *self = search->self;
    const one_way_touch *touch = search->touch;
    col_vec face = face_at(self, touch);
    if (!reaches_behind(self, &search->shape, touch->point, face)) {
        return false;
    }
    convex point = point_at(self, touch->point);
    contact nearest = obstacle_contact(self->near, passed, &point);
    return nearest.distance <= self->form.inner_radius + self->form.sink &&
           nearest.distance * fabs(vec_dot(nearest.normal, face)) <= self->form.sink;
}

/* As the edge between two triangles of a mesh's upright side does. */
static bool lies_on_seam(const passage_search *search, const obstacle *passed) {
    const character *self = search->self;
    const obstacle *met = search->touch->met;
    if (!met->is_flat ||
        fabs(vec_dot(met->face, one_way_direction(self, met->owner))) > LEAST_FACING) {
        return false;
    }
    convex point = point_at(self, search->touch->point);
    return obstacle_contact(self->near, passed, &point).distance <= self->form.skin;
}

static void visit_passed(obstacle_search *base, const obstacle *met) {
    passage_search *search = (passage_search *)base;
    if (!search->is_found && met->is_one_way && is_too_deep(search->self, met, &search->shape)) {
        search->is_found =
            lies_beside(search, met) || lies_under(search, met) || lies_on_seam(search, met);
    }
}

static bool is_by_a_passed_piece(const character *self, const one_way_touch *touch) {
    passage_search search = {.self = self, .touch = touch};
    search.shape = mover_shape_at(&self->form, self->form.sink, touch->at);
    /* Ground is looked for with a smaller shape, which touches later. */
    double depth = -obstacle_contact(self->near, touch->met, &search.shape).distance;
    search.shape.center = vec_along(search.shape.center, touch->normal, greater(depth, 0));
    search.base.shape = &search.shape;
    surroundings_search(self->near, &search.base, visit_passed);
    return search.is_found;
}

/* As the top of a lower tile is, for a mover that has only just come in by a thick platform's side.
 */
static bool is_within_platform(const character *self, const one_way_touch *touch) {
    const obstacle *met = touch->met;
    return met->shape.hidden_sides && met->shape.kind != CORE_SEGMENT &&
           !touches_open_side(&met->shape, touch->normal, one_way_direction(self, met->owner),
                              LEAST_FACING) &&
           !continues_floor(self, touch, met);
}

NOT_INLINED bool one_way_carries(const character *self, const one_way_touch *touch) {
    return faces(self, touch->met, touch->normal) &&
           !one_way_is_open(self, touch->met, touch->from) && !is_within_platform(self, touch) &&
           !is_by_a_passed_piece(self, touch) &&
           !is_underside(self, touch->met, one_way_direction(self, touch->met->owner));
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

/* The mover as its last move left it, but moved along with a body since. False if that is still. */
static bool recall_beside(const character *self, const body *owner, character *then) {
    col_pose from;
    col_pose to;
    if (!one_way_has_moved(self, owner, &from, &to)) {
        return false;
    }
    *then = *self;
    then->began = pose_carried(&from, &to, &self->began);
    character_set_rotation(then, then->began.rotation);
    then->sunk = NULL;
    then->only = owner;
    one_way_hold_fast(then);
    return true;
}

bool one_way_was_above(const character *self, const one_way_touch *touch) {
    character then;
    if (!recall_beside(self, touch->met->owner, &then)) {
        return false;
    }
    convex shrunk = mover_shape_at(&then.form, then.form.sink, then.began.position);
    return !reaches_behind(self, &shrunk, touch->point, face_at(self, touch));
}

/* Whether the mover was in the piece, or the piece has come onto it from behind since. */
static bool was_passing_through(const character *self, const character *then,
                                const one_way_touch *touch) {
    const obstacle *met = touch->met;
    convex shrunk = mover_shape_at(&then->form, then->form.sink, then->began.position);
    if (is_too_deep(self, met, &shrunk)) {
        return true;
    }
    if (!reaches_behind(self, &shrunk, touch->point, face_at(self, touch))) {
        return false; /* the next tile of a lift is met by its side, but from above all the same */
    }
    obstacle_search work = {.work = self->near->through->work};
    passage entry;
    col_vec motion = vec_sub(self->began.position, then->began.position);
    bool enters = obstacle_sweep(met, &shrunk, motion, 1, &work, &entry) &&
                  !runs_along(&entry, motion, INFINITY);
    surroundings_spend(self->near, work.effort, work.status);
    return enters && !faces(self, met, entry.touch.normal);
}

/* A client that was not over a body may have come in by its side, wherever that was just then. */
static bool may_have_come_by_side(const character *self, const character *then, const body *owner) {
    col_pose pose;
    const definition *defined = body_state_at(owner, self->near->through->at, &pose)->defined;
    if (!self->is_claimed || owner == self->last_move->carrier || defined->endless) {
        return false;
    }
    double farthest =
        vec_distance(then->began.position, pose.position) + defined->reach + self->defined->reach;
    cast_hit below;
    character_cast(then, then->form.sink, then->began.position,
                   vec_scale(one_way_direction(self, owner), -farthest), &below);
    return !below.hit;
}

NOT_INLINED bool one_way_blocks(const character *self, const one_way_touch *touch) {
    const obstacle *met = touch->met;
    bool may_drop = self->is_claimed && self->rule.settings->drop_through;
    if ((may_drop && can_be_dropped_through(self, met)) || !one_way_carries(self, touch)) {
        return false;
    }
    character then;
    return !recall_beside(self, met->owner, &then) ||
           !(was_passing_through(self, &then, touch) ||
             may_have_come_by_side(self, &then, met->owner));
}
