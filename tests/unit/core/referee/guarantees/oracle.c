/* The figure's geometry, and the arithmetic of jumps and allowances. */
#include "tests/unit/core/referee/guarantees/oracle.h"

double figure_extent(const trial *self, col_vec direction) {
    col_shape beyond = col_halfspace(vec_negate(direction), 0);
    if (!trial_is_3d(self)) {
        beyond = col_2d(beyond);
    }
    col_contact_result contact;
    require_ok(col_contact(&self->figure, &beyond, NULL, &contact));
    return -contact.distance;
}

col_vec figure_on_plane(const trial *self, col_vec normal, col_vec position) {
    double gap = vec_dot(position, normal) - figure_extent(self, vec_negate(normal));
    position.y -= gap / normal.y;
    return position;
}

static col_shape figure_in_world(const trial *self, col_vec position) {
    col_pose feet = {arena_outward(&self->place, position), self->place.frame.rotation};
    col_shape placed = self->figure;
    placed.pose = pose_compose(&feet, &self->figure.pose);
    return placed;
}

static col_filter level_only(const trial *self) {
    col_filter filter = col_filter_default();
    filter.layers = col_world_layer(self->place.world, "default");
    return filter;
}

bool figure_fits(const trial *self, col_vec position) {
    col_shape placed = figure_in_world(self, position);
    col_filter filter = level_only(self);
    col_ids met = {0};
    require_ok(
        col_world_collide(self->place.world, (col_probe){.shape = &placed}, &filter, NULL, &met));
    col_free(met.items);
    return met.count == 0;
}

col_vec figure_lowered(const trial *self, col_vec position, double most) {
    col_shape placed = figure_in_world(self, position);
    col_filter filter = level_only(self);
    col_vec motion = arena_direction(&self->place, vec(0, -most, 0));
    col_sweep_hit found;
    require_ok(col_world_sweep(self->place.world, (col_probe){.shape = &placed}, &motion, &filter,
                               NULL, &found));
    position.y -= found.hit ? most * found.fraction : most;
    return position;
}

double least_ledge(const trial *self) {
    if (self->settings.has_min_ledge) {
        return self->settings.min_ledge;
    }
    /* Every figure is narrowest along z, if it has a z. */
    return figure_extent(self, trial_is_3d(self) ? vec(0, 0, 1) : vec(1, 0, 0)) / 8;
}

double take_off_speed(const trial *self) {
    return sqrt(2 * GRAVITY * self->settings.jump_height);
}

double height_of_launch(double speed) {
    return square(speed) / (2 * GRAVITY);
}

double air_ceiling(const trial *self, double seconds) {
    const col_mover *settings = &self->settings;
    double fastest =
        settings->has_glide_fall_speed ? settings->glide_fall_speed : settings->max_fall_speed;
    double falling = greater(seconds - settings->burst - take_off_speed(self) / GRAVITY, 0);
    double speeding_up = lesser(falling, fastest / GRAVITY);
    double drop = GRAVITY * square(speeding_up) / 2 + fastest * (falling - speeding_up);
    return settings->jump_height + settings->tolerance - drop;
}

double saved_distance(const trial *self) {
    return self->settings.max_speed * self->settings.burst + self->settings.tolerance;
}

double level_distance(const trial *self, col_vec displacement) {
    return hypot(displacement.x, self->kind.game == TOP_DOWN ? displacement.y : displacement.z);
}
