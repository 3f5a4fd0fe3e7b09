/*
 * Casts use the shape less its skin, and stop where the whole shape touches. So a mover rests
 * exactly on a surface, yet slides clear of it, and no seam can catch it. Each surface met adds a
 * plane, and the mover heads for the point nearest to its target that the planes leave open.
 */
#include "core/referee/geometry/slide.h"

#include "core/base/array.h"

void traveller_move_to(traveller *mover, col_vec position) {
    mover->position = position;
    if (mover->taken) {
        path_add(mover->taken, position);
    }
}

void traveller_note(const traveller *mover, const col_touch *touch) {
    col_touches *list = mover->contacts;
    if (!list) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].piece.body == touch->piece.body &&
            vec_distance(list->items[i].normal, touch->normal) < WELL_CONDITIONED) {
            return;
        }
    }
    if (array_reserve(&list->items, &list->capacity, list->count + 1, sizeof(col_touch))) {
        list->items[list->count++] = *touch;
    } else {
        view_fail(mover->self->near->through, COL_NO_MEMORY);
    }
}

void traveller_go(traveller *mover, col_vec motion, cast_hit *found) {
    col_vec position = mover->position;
    character_advance(mover->self, &position, motion, found);
    traveller_move_to(mover, position);
    if (found->hit && mover->contacts) {
        col_touch touch = cast_touch(found);
        traveller_note(mover, &touch);
    }
}

void slide_block(slide *way, col_vec position, col_vec normal) {
    planes_add(&way->met, normal, vec_dot(normal, vec_sub(position, way->start)));
}

/* However short a motion is asked for, it is made; what is left of a slid one may be only rounding.
 */
static bool is_worth_going(const slide *way, const traveller *mover, col_vec motion) {
    double rounding = way->met.count > 0 ? mover->self->form.skin / CLEAR_BANDS : 0;
    return vec_square(motion) > square(rounding);
}

bool slide_next(const slide *way, const traveller *mover, col_vec *motion) {
    col_vec goal;
    if (character_has_failed(mover->self) || !planes_solve(&way->met, way->motion, &goal)) {
        return false;
    }
    *motion = vec_sub(goal, vec_sub(mover->position, way->start));
    return is_worth_going(way, mover, *motion);
}

void slide_block_level(slide *way, const traveller *mover, col_vec normal) {
    col_vec wall = level_direction(&mover->self->rule, normal);
    if (!vec_is_zero(wall)) {
        slide_block(way, mover->position, wall);
    }
}

bool slide_next_level(const slide *way, const traveller *mover, col_vec *motion) {
    if (!slide_next(way, mover, motion)) {
        return false;
    }
    *motion = vec_across(*motion, mover->self->rule.up);
    return is_worth_going(way, mover, *motion);
}

void traveller_slide(traveller *mover, col_vec motion) {
    slide way;
    slide_begin(&way, mover->position, motion);
    for (int i = 0; i < MAX_SLIDES && slide_next(&way, mover, &motion); i++) {
        cast_hit found;
        traveller_go(mover, motion, &found);
        if (!found.hit) {
            return;
        }
        slide_block(&way, mover->position, found.normal);
    }
}
