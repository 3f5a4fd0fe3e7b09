/*
 * Goes through a turn in stages. A stage is clear of an obstacle if one plane parts the two all the
 * way. Each point of the shape moves on a circle, so the shape's reach toward a plane exceeds that
 * at the stage's ends by no more than the sag of the arc. A stage that is in doubt is halved.
 */
#include "core/referee/geometry/turn.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/one_way.h"
#include "core/referee/geometry/overlap.h"

#include <string.h>

/*
 * Shares of the skin: the depth that the shrunk shape may reach, and the doubt that is let pass.
 * Together they stay below 1, so that no turn leaves a mover sunk.
 */
#define SHRUNK_DEPTH 0.25
#define PRECISION 0.125

/* A cylinder or cone whose axis is within this angle of the turn's is moved only with that axis. */
#define SPINS_IN_PLACE 1e-6

typedef struct turn {
    const character *self;
    col_vec position;
    col_quat end;
    col_vec axis;
    double angle;
    double arm;        /* no point of the shape's core is farther from the axis */
    double margin;     /* by which the shape is shrunk */
    double most_depth; /* of that shape */
} turn;

typedef struct stage {
    obstacle_search base;
    const turn *whole;
    character starting; /* turned as the stage begins */
    convex first, middle, last;
    double angle;
    double travel; /* of any point, from the middle to either end */
    bool is_in_doubt;
    const body *blocker;
    col_touch struck;
} stage;

static col_quat rotation_at(const turn *whole, double share) {
    col_pose from = {whole->position, whole->self->began.rotation};
    return pose_between(&from, &(col_pose){whole->position, whole->end}, share).rotation;
}

static convex shape_at(const turn *whole, double share) {
    const character *self = whole->self;
    mover_shape form;
    mover_shape_init(&form, self->defined,
                     &(col_pose){self->began.position, rotation_at(whole, share)});
    return mover_shape_at(&form, whole->margin, whole->position);
}

static double arm_about(const convex *shape, col_vec axis) {
    if (convex_is_curved(shape) &&
        vec_square(vec_cross(shape->axes.axis[1], axis)) <= square(SPINS_IN_PLACE)) {
        return vec_length(vec_across(shape->center, axis)) + SPINS_IN_PLACE * shape->size;
    }
    col_vec ahead = vec_perpendicular(axis);
    const col_vec across[] = {ahead, vec_cross(axis, ahead)};
    double squared = 0;
    for (int i = 0; i < 2; i++) {
        double center = vec_dot(shape->center, across[i]);
        double outward = vec_dot(convex_support(shape, across[i]), across[i]);
        double inward = vec_dot(convex_support(shape, vec_negate(across[i])), across[i]);
        squared += square(greater(center + outward, -(center + inward)));
    }
    return sqrt(squared);
}

/* How far the shape reaches past the obstacle's front, along a normal that points out of that. */
static double depth_along(const convex *shape, const obstacle *met, col_vec normal) {
    double front = convex_is_endless(&met->shape) ? 0 : convex_reach(&met->shape, normal);
    return front + convex_reach(shape, vec_negate(normal)) -
           vec_dot(vec_sub(shape->center, met->shape.center), normal);
}

/* For the shape moved by `shift`. */
static bool plane_parts(const stage *now, const obstacle *met, col_vec normal, col_vec shift) {
    const turn *whole = now->whole;
    double sag = whole->arm * vec_length(vec_cross(whole->axis, normal)) * square(now->angle) / 8;
    double deepest =
        greater(depth_along(&now->first, met, normal), depth_along(&now->last, met, normal));
    return deepest + sag - vec_dot(shift, normal) <=
           whole->most_depth + PRECISION * whole->self->form.skin;
}

/* A floor's own plane, or the one that the turn is in, often serves for all of a long turn. */
static bool is_plainly_clear(const stage *now, const obstacle *met, col_vec shift) {
    col_vec outward = vec_sub(vec_add(now->middle.center, shift), met->shape.center);
    col_vec face = vec_scale(met->face, copysign(1, vec_dot(met->face, outward)));
    col_vec axis = vec_scale(now->whole->axis, copysign(1, vec_dot(now->whole->axis, outward)));
    return (met->is_flat && plane_parts(now, met, face, shift)) ||
           (!met->shape.planar && !convex_is_endless(&met->shape) &&
            plane_parts(now, met, axis, shift));
}

typedef enum clearance { IS_CLEAR, IS_IN_DOUBT, IS_TOO_DEEP } clearance;

/* Only a short stage tells from which side the shape comes into a `one_way` piece. */
static clearance one_way_clearance(const stage *now, const contact *found, clearance if_solid) {
    col_vec position = now->whole->position;
    if (one_way_is_open(&now->starting, found->met, position)) {
        return IS_CLEAR;
    }
    if (now->travel > now->starting.form.inner_radius / 8) {
        return IS_IN_DOUBT;
    }
    one_way_touch touch = {found->met, found->point, found->normal, position, position};
    return one_way_blocks(&now->starting, &touch) ? if_solid : IS_CLEAR;
}

static clearance clearance_of(const stage *now, const obstacle *met, col_vec shift) {
    const character *self = now->whole->self;
    if (is_plainly_clear(now, met, shift)) {
        return IS_CLEAR;
    }
    convex shape = now->middle;
    shape.center = vec_add(shape.center, shift);
    contact found = obstacle_contact(self->near, met, &shape);
    clearance result = IS_IN_DOUBT;
    if (-found.distance > now->whole->most_depth) {
        result = IS_TOO_DEEP;
    } else if (now->travel <= PRECISION * self->form.skin ||
               plane_parts(now, met, found.normal, shift)) {
        return IS_CLEAR;
    }
    return met->is_one_way ? one_way_clearance(now, &found, result) : result;
}

/* A mover that is sunk may turn for as long as one of its ways out still clears the obstacle. */
static clearance best_clearance(const stage *now, const obstacle *met) {
    const overlap *sunk = met->is_one_way ? NULL : now->whole->self->sunk;
    clearance best = clearance_of(now, met, vec_all(0));
    for (int i = 0; sunk && i < sunk->ways.count && best != IS_CLEAR; i++) {
        const escape *way = &sunk->ways.items[i];
        if (overlap_way_covers(sunk, way, met)) {
            clearance shifted = clearance_of(now, met, vec_scale(way->direction, way->length));
            best = shifted < best ? shifted : best;
        }
    }
    return best;
}

static void visit_stage(obstacle_search *search, const obstacle *met) {
    stage *now = (stage *)search;
    search->effort++;
    clearance found = best_clearance(now, met);
    now->is_in_doubt |= found == IS_IN_DOUBT;
    if (found == IS_TOO_DEEP && (!now->blocker || strcmp(met->owner->id, now->blocker->id) < 0)) {
        contact touch = obstacle_contact(now->whole->self->near, met, &now->middle);
        now->blocker = met->owner;
        now->struck = (col_touch){met->piece, touch.point, touch.normal};
    }
}

static void try_stage(stage *now, const turn *whole, double from, double to) {
    *now = (stage){.whole = whole, .starting = *whole->self, .angle = whole->angle * (to - from)};
    character_set_rotation(&now->starting, rotation_at(whole, from));
    now->first = mover_shape_at(&now->starting.form, whole->margin, whole->position);
    now->middle = shape_at(whole, (from + to) / 2);
    now->last = shape_at(whole, to);
    now->travel = whole->arm * now->angle / 2;
    now->base.shape = &now->middle;
    now->base.within = now->travel;
    surroundings_search(whole->self->near, &now->base, visit_stage);
}

static const body *first_blocker(const turn *whole, col_touch *struck) {
    double done = 0;
    double length = 1;
    while (done < 1 && !character_has_failed(whole->self)) {
        length = lesser(length, 1 - done);
        stage now;
        try_stage(&now, whole, done, done + length);
        if (now.blocker) {
            *struck = now.struck;
            return now.blocker;
        }
        done += now.is_in_doubt ? 0 : length;
        length *= now.is_in_doubt ? 0.5 : 2;
    }
    return NULL;
}

/* Claims let a corner go deeper than the tolerance, and it need not come out to turn. */
static double allowed_depth(const character *self, col_vec position) {
    convex shape = mover_shape_at(&self->form, 0, position);
    double depth = contacts_deepest_ground(self, position, &shape, self->form.sink).depth;
    return greater(depth, self->form.sink) + SHRUNK_DEPTH * self->form.skin;
}

const body *character_turn_blocker(const character *self, col_vec position, col_quat rotation,
                                   col_touch *struck) {
    col_quat relative = quat_multiply(rotation, quat_inverse(self->began.rotation));
    turn whole = {self, position, rotation, .axis = vec(relative.x, relative.y, relative.z),
                  .angle = quat_angle_between(self->began.rotation, rotation)};
    if (col_vec_normalize(&whole.axis) != COL_OK) {
        return NULL;
    }
    whole.arm = arm_about(&self->form.whole, whole.axis);
    whole.margin = self->form.sink;
    whole.most_depth = SHRUNK_DEPTH * self->form.skin;
    const body *blocker = first_blocker(&whole, struck);
    if (blocker || self->sunk || is_sphere_or_capsule(&self->form.whole)) {
        return blocker;
    }
    whole.margin = 0;
    whole.most_depth = allowed_depth(self, position);
    return first_blocker(&whole, struck);
}
