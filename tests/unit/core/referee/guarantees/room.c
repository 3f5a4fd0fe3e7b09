/* Depth is measured from the planes of the sides, so neither seams nor thinness hide it. */
#include "tests/unit/core/referee/guarantees/room.h"

#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define HALF_WIDTH 1.5
#define HEIGHT 3.0

/* Each side reaches so far past its neighbours that a sunk figure meets it as a whole plane. */
#define OVERLAP 2.0

/* The radius of the ball that a player is before it grows. */
#define CROUCHED 0.12

static const room SPACIOUS = {{-HALF_WIDTH, 0, -HALF_WIDTH}, {HALF_WIDTH, HEIGHT, HALF_WIDTH}};

static col_vec unit_axis(int axis) {
    return vec(axis == 0, axis == 1, axis == 2);
}

/* Four tiles, or two in 2D. */
static void build_side(trial *self, const room *inside, col_vec outward, double gap) {
    double thickness = self->kind.thin ? 0 : 0.02;
    col_vec axis = vec_abs(outward);
    col_vec half_room = vec_scale(vec_sub(inside->max, inside->min), 0.5);
    col_vec middle = vec_along(vec_middle(inside->min, inside->max), outward,
                               vec_dot(half_room, axis) + thickness);
    col_vec across = vec_across(vec_add(half_room, vec_all(OVERLAP)), axis);
    col_vec half_tile = vec_along(vec_scale(across, 0.5), axis, thickness);
    col_vec offset = vec_across(vec_add(half_tile, vec_all(gap / 2)), axis);
    for (int corner = 0; corner < 1 << self->place.dimensions; corner++) {
        col_vec sign = vec(corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1);
        if (vec_dot(sign, axis) > 0) {
            col_vec shift = vec(sign.x * offset.x, sign.y * offset.y, sign.z * offset.z);
            scenery_box(&self->built, pose_at(vec_add(middle, shift)), half_tile);
        }
    }
}

static void build_room(trial *self, const room *inside, double gap) {
    for (int axis = 0; axis < self->place.dimensions; axis++) {
        build_side(self, inside, unit_axis(axis), gap);
        build_side(self, inside, vec_negate(unit_axis(axis)), gap);
    }
    trial_finish_level(self);
}

room enter_room(trial *self, double gap) {
    build_room(self, &SPACIOUS, gap);
    trial_enter(self, vec_all(0));
    return SPACIOUS;
}

/* On the floor, and on or near the seam that runs up the wall at +x. */
static col_vec place_by_wall(trial *self, double distance) {
    double z = trial_is_3d(self) && trial_chance(self, 0.7) ? trial_roll(self, -0.3, 0.3) : 0;
    return vec(HALF_WIDTH - distance, 0, z);
}

static room grow(trial *self, room inside, col_vec position) {
    build_room(self, &inside, 0);
    col_shape crouched = col_sphere(CROUCHED);
    crouched.pose.position.y = CROUCHED;
    arena_mover(&self->place, PLAYER, crouched, position, &self->settings);
    trial_wait(self, 0.1);
    trial_enter(self, position);
    return inside;
}

static room grow_under_ceiling(trial *self) {
    room inside = SPACIOUS;
    inside.max.y = trial_roll(self, 0.35, 0.8) * figure_extent(self, vec(0, 1, 0));
    return grow(self, inside, place_by_wall(self, HALF_WIDTH + trial_roll(self, 0, 0.3)));
}

static room grow_in_corridor(trial *self) {
    room inside = SPACIOUS;
    double half_width = trial_roll(self, CROUCHED + 0.01, 0.3);
    inside.min.x = HALF_WIDTH - 2 * half_width;
    return grow(self, inside, place_by_wall(self, half_width));
}

/* It leans over from its feet. Its centre may pass the wall. */
static room turn_into_wall(trial *self) {
    build_room(self, &SPACIOUS, 0);
    trial_enter(self, place_by_wall(self, 0.41));
    trial_wait(self, 0.1);
    col_pose lean = {vec_all(0), turn_about(vec(0, 0, 1), -trial_roll(self, 15, 45) * DEGREE)};
    arena_place(&self->place, PLAYER, (col_pose){self->position, lean.rotation}, false);
    self->figure.pose = pose_compose(&lean, &self->figure.pose);
    return SPACIOUS;
}

/* The wall may pass its centre, but does not pass wholly over it. */
static room close_on(trial *self) {
    build_room(self, &SPACIOUS, 0);
    trial_enter(self, place_by_wall(self, 0.41));
    col_vec shift = vec(-trial_roll(self, 0.15, 0.58), 0, 0);
    int ticks = (int)trial_roll(self, 1, 5);
    for (int i = 0; i < ticks; i++) {
        trial_wait(self, 0.05);
        shift_level(self, vec_scale(shift, 1.0 / ticks));
    }
    return (room){vec_add(SPACIOUS.min, shift), vec_add(SPACIOUS.max, shift)};
}

/* Its centre is in the room, so the nearest way out of the wall leads into the room. */
static room appear_in_wall(trial *self, sinking how) {
    col_vec position = place_by_wall(self, trial_roll(self, 0.03, 0.28));
    if (how == BUILT_OVER) {
        trial_enter(self, position);
        trial_wait(self, 0.1);
    }
    build_room(self, &SPACIOUS, 0);
    if (how == CREATED_INSIDE) {
        trial_enter(self, position);
    } else if (how == TELEPORTED_INSIDE) {
        trial_enter(self, vec(HALF_WIDTH + 0.6, 0, 0));
        trial_wait(self, 0.1);
        arena_place(&self->place, PLAYER, pose_at(position), true);
        self->position = position;
    }
    return SPACIOUS;
}

room enter_room_sunk(trial *self, sinking how) {
    switch (how) {
    case GROWN_UNDER_CEILING:
        return grow_under_ceiling(self);
    case GROWN_IN_CORRIDOR:
        return grow_in_corridor(self);
    case GROWN_BY_WALL:
        return grow(self, SPACIOUS, place_by_wall(self, trial_roll(self, CROUCHED, 0.28)));
    case TURNED_INTO_WALL:
        return turn_into_wall(self);
    case CLOSED_ON:
        return close_on(self);
    default:
        return appear_in_wall(self, how);
    }
}

sinking roll_sinking(trial *self, sinking first) {
    return (sinking)trial_roll(self, first, SINKINGS);
}

const char *sinking_name(sinking how) {
    static const char *const names[SINKINGS] = {"grown under a ceiling", "grown in a corridor",
                                                "grown by a wall",       "turned into a wall",
                                                "closed on by a wall",   "built over",
                                                "created in a wall",     "teleported into a wall"};
    return names[how];
}

double room_overreach(const trial *self, const room *inside, double forgiven) {
    double total = 0;
    for (int axis = 0; axis < self->place.dimensions; axis++) {
        col_vec along = unit_axis(axis);
        double past_max =
            vec_dot(vec_sub(self->position, inside->max), along) + figure_extent(self, along);
        double past_min = vec_dot(vec_sub(inside->min, self->position), along) +
                          figure_extent(self, vec_negate(along));
        total += greater(past_max - forgiven, 0) + greater(past_min - forgiven, 0);
    }
    return total;
}
