/* Reads the distinct shapes off a trail. A round shape that turns about its axis stays the same. */
#include "core/referee/shots/stance.h"

#include <string.h>

/* A mover that turns in every tick must leave room for its other shapes. */
enum { MAX_TURNED_STANCES = 16 };

stance stance_of(const definition *defined, col_quat rotation) {
    stance made;
    made.defined = defined;
    placed_shape turned = shape_within(&defined->shape, &(col_pose){vec_all(0), rotation});
    operand_place(&made.shape, turned.shape, &turned.pose);
    if (made.shape.composite) {
        bounds box = operand_bounds(&made.shape);
        made.center = bounds_center(&box);
    } else {
        made.center = made.shape.convex.center;
    }
    return made;
}

operand stance_at(const stance *held, col_vec position) {
    operand placed = held->shape;
    col_vec *anchor = placed.composite ? &placed.pose.position : &placed.convex.center;
    *anchor = vec_add(*anchor, position);
    return placed;
}

static bool are_near(col_vec first, col_vec second) {
    return vec_magnitude(vec_sub(first, second)) <= clearance_at(first);
}

bool stances_share_center(const stance *first, const stance *second) {
    return are_near(first->center, second->center);
}

/* For two stances of one convex shape. */
static bool are_turned_alike(const convex *first, const convex *second) {
    switch (first->kind) {
    case CORE_POINT:
        return true;
    case CORE_SEGMENT:
        return are_near(first->half_axis, second->half_axis);
    case CORE_TRIANGLE:
        return are_near(first->corners[0], second->corners[0]) &&
               are_near(first->corners[1], second->corners[1]);
    case CORE_CYLINDER:
    case CORE_CONE:
        return are_near(first->axes.axis[1], second->axes.axis[1]);
    default:
        return are_near(first->axes.axis[0], second->axes.axis[0]) &&
               are_near(first->axes.axis[1], second->axes.axis[1]);
    }
}

/* Definitions differ by a body's `data` too. A shape has no padding. */
static bool have_same_shape(const definition *first, const definition *second) {
    const unsigned char *first_bytes = (const unsigned char *)&first->shape;
    const unsigned char *second_bytes = (const unsigned char *)&second->shape;
    return first == second || memcmp(first_bytes, second_bytes, sizeof(col_shape)) == 0;
}

static void add_if_new(stances *list, const trail_point *point) {
    stance found = stance_of(point->defined, point->pose.rotation);
    size_t room = MAX_STANCES;
    for (size_t i = 0; i < list->count; i++) {
        const stance *known = &list->items[i];
        if (!have_same_shape(known->defined, found.defined)) {
            continue;
        }
        if (stances_share_center(known, &found) &&
            are_turned_alike(&known->shape.convex, &found.shape.convex)) {
            return;
        }
        room = MAX_TURNED_STANCES;
    }
    if (list->count < room) {
        list->items[list->count++] = found;
    }
}

void stances_add_recent(stances *list, const shooter_view *mover) {
    const definition *defined = mover->firing->now.defined;
    col_quat rotation = mover->firing->now.pose.rotation;
    trail_reader reader = shooter_trail(mover, WALKED_LINES);
    trail_line line;
    while (trail_previous_line(&reader, &line)) {
        if (line.from->defined != defined || !quat_equal(line.from->pose.rotation, rotation)) {
            add_if_new(list, line.from);
            defined = line.from->defined;
            rotation = line.from->pose.rotation;
        }
    }
}
