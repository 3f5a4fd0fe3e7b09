/* Builds surfaces from the scenery's boxes. */
#include "tests/unit/core/referee/guarantees/surfaces.h"

enum { SLAB_PIECES = 4 };

void build_slab(trial *self, col_pose pose, double from, double to) {
    double thickness = self->kind.thin ? 0 : 0.04;
    double length = (to - from) / SLAB_PIECES;
    col_vec half = vec(length / 2, thickness / 2, SURFACE_REACH / 2);
    for (int piece = 0; piece < SLAB_PIECES; piece++) {
        for (int side = 0; side < (trial_is_3d(self) ? 2 : 1); side++) {
            double z = side == 0 ? half.z : -half.z;
            col_pose middle = pose_at(vec(from + (piece + 0.5) * length, -half.y, z));
            scenery_box(&self->built, pose_compose(&pose, &middle), half);
        }
    }
}

void build_floor(trial *self) {
    build_slope(self, 0, -SURFACE_REACH, SURFACE_REACH);
}

void build_slope(trial *self, double angle, double from, double to) {
    build_slab(self, (col_pose){vec_all(0), turn_about(vec(0, 0, 1), angle)}, from, to);
}

col_vec slope_normal(double angle) {
    return vec(-sin(angle), cos(angle), 0);
}

double roll_steep_angle(trial *self, double most_degrees) {
    return trial_roll(self, self->settings.max_slope + 2, most_degrees) * DEGREE;
}

void build_beam(trial *self, double left, double bottom, double right, double top) {
    scenery_tiles(&self->built, vec(left, bottom, -SURFACE_REACH), vec(right, top, SURFACE_REACH),
                  vec(1, 1, 2));
}

void build_trimmed_wall(trial *self, double height, double most) {
    double bottom = 0;
    bool is_trim = false;
    while (bottom < height) {
        double top = bottom + (is_trim ? trial_roll(self, 0.05, 0.3) : trial_roll(self, 0.3, 0.7));
        build_beam(self, is_trim ? -most * trial_roll(self, 0.5, 1) : 0, bottom, 1, top);
        bottom = top;
        is_trim = !is_trim;
    }
}

void shift_level(trial *self, col_vec offset) {
    col_world *world = self->place.world;
    col_ids ids = {0};
    require_ok(col_world_ids(world, &ids));
    for (size_t i = 0; i < ids.count; i++) {
        col_body body;
        require_ok(col_world_get(world, ids.items[i], &body));
        if (!body.mover) {
            col_vec position = vec_add(body.position, arena_direction(&self->place, offset));
            require_ok(
                col_world_place(world, body.id, &position, &body.rotation, body.angle, false));
        }
    }
    col_free(ids.items);
}
