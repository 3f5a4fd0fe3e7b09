/* First the push of a body that has moved, then a lift's drop, and then any overlap that is left.
 */
#include "core/referee/motion/release.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/one_way.h"
#include "core/referee/shove.h"

enum { ESCAPES_TRIED = 4 };

typedef struct lift_search {
    contact_search base;
    col_vec motion;
    col_vec lift; /* the longest */
} lift_search;

/* What is within rounding of being done is done, or a lift's own rise would be a jump. */
static col_vec motion_left(const traveller *mover, col_vec from, col_vec motion) {
    col_vec shift = vec_sub(mover->position, from);
    double length = vec_length(shift);
    if (length <= 2 * mover->self->form.skin) {
        return motion;
    }
    col_vec direction = vec_scale(shift, 1 / length);
    double along = greater(vec_dot(motion, direction), 0);
    bool is_done = along <= length + 2 * mover->self->form.skin;
    return vec_along(motion, direction, is_done ? -along : -length);
}

static void follow_push(move *next, traveller *mover) {
    shove pushed = shove_since_last_move(next, mover->position, NULL);
    if (pushed.pusher) {
        next->self.ignored = pushed.pusher;
        next->self.ignored_since = next->seen_at;
        traveller_slide(mover, pushed.shift);
        next->self.ignored = NULL;
        next->self.ignored_since = INFINITY;
    }
    if (next->through.world->has_had_one_way) {
        traveller_move_to(mover, shove_onto_one_way(next, mover->position));
    }
}

static void follow_drop(const move *next, const ride *taken, traveller *mover, col_vec motion) {
    const rules *rule = &next->self.rule;
    double drop = -climb_of(rule, taken->carry);
    if (drop > 0 && next->known.under.underfoot && climb_of(rule, motion) <= next->self.form.skin) {
        cast_hit lift;
        traveller_go(mover, vec_scale(rule->up, -drop), &lift);
    }
}

/* Its centre is on the wrong side of something, perhaps of many layers, which it must pass. */
static bool dig_out(move *next, traveller *mover) {
    const overlap *sunk = &next->sunk;
    if (sunk->guards_center || sunk->ways.count != 1) {
        return false;
    }
    col_vec direction = sunk->ways.items[0].direction;
    convex shape = mover_shape_at(&next->self.form, next->self.form.skin, mover->position);
    double length = contacts_exit(&next->near, &shape, direction, COL_MAX_COORDINATE);
    if (length == INFINITY) {
        return false;
    }
    col_vec outside = vec_along(mover->position, direction, length + next->self.form.skin);
    character earlier = next->self;
    earlier.sunk = NULL;
    earlier.unchanged_since = sunk->former_time;
    if (sunk->witness == WITNESS_FORMER &&
        !character_can_pass(&earlier, mover->position, outside)) {
        return false;
    }
    traveller_move_to(mover, outside);
    return true;
}

/* Ways that are opposed leave it where it is, to move along what pinches it. */
static void come_out(move *next, traveller *mover) {
    const escapes *ways = &next->sunk.ways;
    planes limits = {0};
    double total = 0;
    for (int i = 0; i < ways->count; i++) {
        planes_add(&limits, ways->items[i].direction, ways->items[i].length);
        total += ways->items[i].length;
    }
    col_vec shift;
    if (!dig_out(next, mover) && planes_solve(&limits, vec_all(0), &shift) &&
        vec_length(shift) <= 2 * total + next->self.form.inner_radius) {
        traveller_slide(mover, shift);
    }
}

static void escape_overlap(move *next, traveller *mover) {
    double skin = next->self.form.skin;
    move_start_at(next, skin, mover->position);
    for (int i = 0; i < ESCAPES_TRIED && next->self.sunk; i++) {
        col_vec from = mover->position;
        come_out(next, mover);
        if (vec_distance(from, mover->position) <= skin / 2) {
            return;
        }
        move_keep_sides(next, mover->position);
        move_start_at(next, skin, mover->position);
    }
}

static void visit_lifting(contact_search *base, const contact *found) {
    lift_search *search = (lift_search *)base;
    const character *self = base->carried;
    if (!found->met->is_one_way || vec_dot(search->motion, found->normal) > self->form.skin) {
        return;
    }
    col_vec facing = one_way_direction(self, found->met->owner);
    double squareness = vec_dot(found->normal, facing);
    one_way_touch touch = {found->met, found->point, found->normal, base->position, base->position};
    if (squareness >= LEAST_LIFTING && -found->distance / squareness > vec_length(search->lift) &&
        one_way_blocks(self, &touch)) {
        search->lift = vec_scale(facing, -found->distance / squareness);
    }
}

/* A mover that has risen to within `tolerance` of the top, and no farther, stands on it. */
NOT_INLINED static void rise_onto_one_way(traveller *mover, col_vec motion) {
    const character *self = mover->self;
    convex shape = mover_shape_at(&self->form, 0, mover->position);
    lift_search search = {.base.visit = visit_lifting, .motion = motion};
    contacts_visit_ground(self, mover->position, &shape, -self->form.skin, &search.base);
    traveller_slide(mover, search.lift);
}

col_vec release_mover(move *next, const ride *taken, traveller *mover, col_vec motion) {
    col_vec from = mover->position;
    follow_push(next, mover);
    follow_drop(next, taken, mover, motion);
    escape_overlap(next, mover);
    if (next->through.world->has_had_one_way) {
        rise_onto_one_way(mover, motion_left(mover, from, motion));
    }
    return vec_equal(from, mover->position) ? motion : motion_left(mover, from, motion);
}
