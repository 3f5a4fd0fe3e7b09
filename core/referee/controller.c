/*
 * Collide and slide. Casts use the shape less its skin, and stop where the whole shape touches. So
 * a mover rests exactly on a surface, yet slides clear of it, and no seam can catch it.
 */
#include "core/referee/controller.h"

#include "core/base/array.h"

enum { MAX_SLIDES = 5, MAX_STRIDES = 512, ESCAPES_TRIED = 4 };

typedef struct controller {
    const walker *mover;
    const rules *rule;
    path *taken;
    col_touches *contacts;
    bool standing;
    double ground_height; /* of the point that it stands on */
} controller;

typedef struct deepest_search {
    walker_search base;
    separation deepest;
} deepest_search;

static col_vec position_of(const controller *self) {
    return path_end(self->taken);
}

static void note_contact(const controller *self, const col_touch *touch) {
    col_touches *list = self->contacts;
    if (!list) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].piece.body == touch->piece.body &&
            vec_distance(list->items[i].normal, touch->normal) < WELL_CONDITIONED) {
            return;
        }
    }
    if (array_reserve(&list->items, &list->capacity, list->count + 1, sizeof *touch)) {
        list->items[list->count++] = *touch;
    } else {
        view_fail(self->mover->through, COL_NO_MEMORY);
    }
}

/* Casts from `position`, and moves it to where the shape stops. */
static bump reach_out(const walker *mover, col_vec *position, col_vec motion) {
    bump found = walker_cast(mover, mover->skin, *position, motion);
    double clearance = found.hit ? walker_shrinkage(mover, mover->skin, found.touch.normal) : 0;
    *position = bump_stop(&found, *position, motion, clearance);
    return found;
}

/* Goes until something stops it, and leaves in `motion` what remains. */
static bump go(const controller *self, col_vec *motion) {
    col_vec from = position_of(self);
    col_vec position = from;
    bump found = reach_out(self->mover, &position, *motion);
    path_add(self->taken, position);
    *motion = found.hit ? vec_sub(*motion, vec_sub(position, from)) : vec_all(0);
    if (found.hit) {
        note_contact(self, &found.touch);
    }
    return found;
}

static bool is_spent(const controller *self, col_vec motion) {
    return vec_length(motion) <= self->mover->skin / CLEAR_BANDS ||
           self->mover->through->status != COL_OK;
}

static bool gives_footing(const walker *mover, bump *found) {
    return found->hit &&
           (slope_is_walkable(mover, found->touch.normal) ||
            touch_is_ledge(mover, &found->touch, found->piece_center, found->own_center));
}

/* Slides along all that it meets, unless `lands` and that is ground to stand on. */
static void slide_freely(const controller *self, col_vec motion, bool lands) {
    col_vec normals[MAX_SLIDES];
    col_vec heading = motion;
    for (int count = 0; count < MAX_SLIDES && !is_spent(self, motion);) {
        bump found = go(self, &motion);
        normals[count++] = found.touch.normal;
        if (!found.hit || (lands && gives_footing(self->mover, &found))) {
            return;
        }
        motion = slide_along(motion, normals, count);
        if (vec_dot(motion, heading) <= 0) {
            return;
        }
    }
}

static void visit_deepest(piece_search *search, convex_pair *pair, const operand *piece) {
    (void)piece;
    deepest_search *state = (deepest_search *)search;
    separation found;
    if (pair_contact(pair, 0, &found) && found.distance < state->deepest.distance) {
        state->deepest = found;
    }
}

/* A claim may have left it sunk, or something may have moved into it. */
static void escape(const controller *self) {
    for (int i = 0; i < ESCAPES_TRIED; i++) {
        deepest_search state = {.base.search.visit = visit_deepest};
        walker_visit(self->mover, 0, position_of(self), &state.base);
        if (state.deepest.distance >= -2 * self->mover->skin) {
            return;
        }
        slide_freely(self, vec_scale(state.deepest.normal, -state.deepest.distance), false);
    }
}

static double sole_height(const controller *self, col_vec position) {
    const convex *shape = &self->mover->shape;
    return height_of(self->rule, vec_add(position, shape->center)) -
           convex_reach(shape, vec_negate(self->rule->up));
}

/* Sets it down on ground at most `depth` under its own, if there is any. */
static void keep_to_ground(controller *self, double depth) {
    col_vec position = position_of(self);
    double lowest = self->ground_height - depth - 2 * self->mover->skin;
    double length = greater(sole_height(self, position) - lowest, 0) + self->mover->inner_radius;
    bump found = reach_out(self->mover, &position, vec_scale(self->rule->up, -length));
    double height = height_of(self->rule, found.touch.point);
    self->standing = gives_footing(self->mover, &found) && height >= lowest;
    if (self->standing) {
        self->ground_height = height;
        path_add(self->taken, position);
    }
}

static bool is_standing(controller *self) {
    col_vec position = position_of(self);
    double within = self->rule->settings->tolerance + 2 * self->mover->skin;
    bump found = reach_out(self->mover, &position, vec_scale(self->rule->up, -within));
    self->ground_height = height_of(self->rule, found.touch.point);
    return gives_footing(self->mover, &found);
}

/* Up, across and down, if that ends on ground no more than a step above the present one. */
static bool step_up(controller *self, col_vec *motion) {
    const walker *mover = self->mover;
    col_vec start = position_of(self);
    double base = greater(self->ground_height, sole_height(self, start));
    double highest = base + self->rule->settings->step_height + 2 * mover->skin;
    col_vec top = start;
    reach_out(mover, &top, vec_scale(self->rule->up, highest - sole_height(self, start)));
    col_vec across = top;
    reach_out(mover, &across, *motion);
    col_vec end = across;
    bump floor = reach_out(mover, &end, vec_sub(start, top));
    double height = height_of(self->rule, floor.touch.point);
    bool gains = vec_distance(top, across) > lesser(4 * mover->skin, vec_length(*motion) / 2);
    if (!gains || (floor.hit && (height > highest || !gives_footing(mover, &floor)))) {
        return false;
    }
    path_add(self->taken, top);
    path_add(self->taken, across);
    path_add(self->taken, end);
    self->ground_height = floor.hit ? height : self->ground_height;
    *motion = vec_sub(*motion, vec_sub(across, top));
    return true;
}

/* Level motion that keeps its heading and pace on slopes, and takes steep ones as walls. */
static void stride(controller *self, col_vec motion) {
    col_vec up = self->rule->up;
    col_vec heading = motion;
    col_vec walls[MAX_SLIDES];
    int wall_count = 0;
    col_vec slope = up;
    for (int i = 0; i < MAX_SLIDES && !is_spent(self, motion); i++) {
        motion = vec_along(motion, up, greater(-vec_dot(motion, slope) / vec_dot(up, slope), 0));
        bump found = go(self, &motion);
        motion = vec_across(motion, up);
        if (!found.hit) {
            return;
        }
        if (slope_is_walkable(self->mover, found.touch.normal)) {
            slope = found.touch.normal;
            self->ground_height = height_of(self->rule, found.touch.point);
        } else if (!self->standing || !step_up(self, &motion)) {
            col_vec back = vec_unit_or(vec_negate(motion), up);
            walls[wall_count++] = vec_unit_or(vec_across(found.touch.normal, up), back);
            motion = slide_along(motion, walls, wall_count);
            motion = vec_dot(motion, heading) > 0 ? motion : vec_all(0);
        }
    }
}

static bool go_if_clear(const controller *self, col_vec motion) {
    col_vec position = position_of(self);
    bool clear = !reach_out(self->mover, &position, motion).hit;
    if (clear) {
        path_add(self->taken, position);
    }
    return clear;
}

/*
 * In strides no longer than the shape is thick, so that it meets each stair in turn, and does not
 * go on climbing past the top of a ramp.
 */
static void walk(controller *self, col_vec motion) {
    double length = vec_length(motion);
    int strides = (int)clamp(ceil(length / self->mover->inner_radius), 1, MAX_STRIDES);
    double depth = self->rule->settings->step_height + length / strides * self->rule->slope_tangent;
    for (int i = 0; i < strides && self->mover->through->status == COL_OK; i++) {
        if (!self->standing &&
            go_if_clear(self, vec_scale(motion, (double)(strides - i) / strides))) {
            return;
        }
        stride(self, vec_scale(motion, 1.0 / strides));
        if (self->standing) {
            keep_to_ground(self, depth);
        }
    }
}

static void move_under_gravity(controller *self, col_vec motion) {
    double climb = climb_of(self->rule, motion);
    bool rises = climb > self->mover->skin / CLEAR_BANDS;
    self->standing = !rises && is_standing(self);
    if (!self->standing && go_if_clear(self, motion)) {
        return;
    }
    col_vec vertical = vec_scale(self->rule->up, climb);
    if (rises) {
        go(self, &vertical);
    }
    walk(self, travel_of(self->rule, motion));
    if (!rises) {
        slide_freely(self, vertical, true);
    }
}

void controller_move(const walker *mover, col_vec motion, path *taken, col_touches *contacts) {
    controller self = {mover, &mover->rule, taken, contacts, false, 0};
    escape(&self);
    if (mover->rule.falls) {
        move_under_gravity(&self, motion);
    } else {
        slide_freely(&self, motion, false);
    }
}
