/* It finds walls and zones by plain queries, and uses whatever it has at random. */
#include "tests/unit/core/referee/gifts.h"

#include <stdio.h>

enum { LADDERS = 6, PADS = 4 };

static col_body zone_between(const char *id, col_vec min, col_vec max) {
    static const char *const sensed[] = {"players"};
    col_body zone = col_body_default(id, col_box(vec_scale(vec_sub(max, min), 0.5)));
    zone.position = vec_middle(min, max);
    zone.layer = "zones";
    zone.trigger = true;
    zone.senses = (col_layer_names){true, sensed, 1};
    return zone;
}

void add_ladder(arena *place, const char *id, col_vec min, col_vec max, double speed) {
    col_body zone = zone_between(id, min, max);
    zone.has_climb = true;
    zone.climb = speed;
    arena_put(place, zone, false);
}

void add_pad(arena *place, const char *id, col_vec min, col_vec max, col_launch launch) {
    col_body zone = zone_between(id, min, max);
    launch.velocity = arena_direction(place, launch.velocity);
    zone.launch = &launch;
    arena_put(place, zone, false);
}

static void scatter_zones(arena *place, dice *chance) {
    int stride = place->dimensions == 2 ? 3 : 1;
    double speed = roll(chance, 1, 6);
    for (int i = 0; i < LADDERS + PADS; i += stride) {
        char id[24];
        snprintf(id, sizeof id, "zone %d", i);
        col_vec corner = roll_vec(chance, 10);
        corner.y = -1;
        double width = roll(chance, 0.1, 3);
        if (i < LADDERS) {
            add_ladder(place, id, corner, vec_add(corner, vec(width, roll(chance, 4, 14), 4)),
                       speed);
        } else {
            col_launch launch = {roll_vec(chance, 3), roll(chance, 0.6, 1.5)};
            launch.velocity.y = roll(chance, 6, 16);
            add_pad(place, id, corner, vec_add(corner, vec(width, 1.2, 3)), launch);
        }
    }
}

void gifts_roll(arena *place, col_mover *settings, dice *chance) {
    settings->air_jumps = (uint32_t)roll(chance, 0, 3);
    settings->wall_jumps = roll_chance(chance, 0.6) ? (uint32_t)roll(chance, 1, 6) : 0;
    settings->has_wall_slide_speed = roll_chance(chance, 0.5);
    settings->wall_slide_speed = greater(roll(chance, -1, 3), 0);
    if (roll_chance(chance, 0.7)) {
        scatter_zones(place, chance);
    }
}

static bool touches_wall(const gifts *self) {
    col_filter filter = col_filter_default();
    filter.layers = col_world_layer(self->place->world, "default");
    col_contacts near = {0};
    require_ok(col_world_contact(self->place->world, (col_probe){.body = self->client}, 0.01,
                                 SIZE_MAX, &filter, NULL, &near));
    col_vec up = arena_direction(self->place, vec(0, 1, 0));
    bool touches = false;
    for (size_t i = 0; i < near.count; i++) {
        touches |= fabs(vec_dot(near.items[i].normal, up)) < 0.1;
    }
    col_free(near.items);
    return touches;
}

/* One body that has the `climb` and the `launch` of those that the client is in. */
static col_body zones_met(const gifts *self) {
    col_filter filter = col_filter_default();
    filter.layers = col_world_layer(self->place->world, "zones");
    filter.triggers = true;
    col_ids inside = {0};
    require_ok(col_world_collide(self->place->world, (col_probe){.body = self->client}, &filter,
                                 NULL, &inside));
    col_body met = {0};
    for (size_t i = 0; i < inside.count; i++) {
        col_body zone;
        require_ok(col_world_get(self->place->world, inside.items[i], &zone));
        met.climb = greater(met.climb, zone.climb);
        met.launch = zone.launch ? zone.launch : met.launch;
    }
    col_free(inside.items);
    return met;
}

static double take_off(const gifts *self) {
    return sqrt(2 * GRAVITY * self->settings->jump_height);
}

static void regain_jumps(gifts *self) {
    self->air_jumps = 0;
    self->wall_jumps = 0;
}

static void launch_off(gifts *self, const col_launch *launch, double *rising) {
    col_vec velocity =
        pose_inward(&(col_pose){vec_all(0), self->place->frame.rotation}, launch->velocity);
    *rising = velocity.y;
    self->boost = vec(velocity.x, 0, velocity.z);
    self->boosted_until = self->place->time + launch->seconds;
    self->holds_ladder = false;
    self->uses[LAUNCH]++;
}

/* It jumps off only where climbing alone could have brought it, as the manual asks of a game. */
static bool climb(gifts *self, double height, double speed, double seconds, double *rising) {
    if (roll_chance(self->chance, self->holds_ladder ? 0.02 : 0.2)) {
        self->holds_ladder = true;
        self->effort = clamp(roll(self->chance, -1, 4), -1, 1);
    }
    if (!self->holds_ladder) {
        return false;
    }
    self->rung = lesser(height, self->rung + speed * seconds);
    if (self->rung >= height - 0.01) {
        regain_jumps(self);
        self->holds_ladder = !roll_chance(self->chance, 0.02);
    }
    *rising = self->holds_ladder ? speed * self->effort : take_off(self);
    self->uses[CLIMB]++;
    return self->holds_ladder;
}

static bool use_air_and_walls(gifts *self, double seconds, double *rising) {
    const col_mover *settings = self->settings;
    bool by_wall = touches_wall(self);
    if (by_wall && self->wall_jumps < settings->wall_jumps && roll_chance(self->chance, 0.04)) {
        self->wall_jumps++;
        self->uses[WALL_JUMP]++;
        *rising = take_off(self);
    } else if (self->air_jumps < settings->air_jumps && roll_chance(self->chance, 0.025)) {
        self->air_jumps++;
        self->uses[AIR_JUMP]++;
        *rising = take_off(self);
    }
    bool slides = by_wall && settings->has_wall_slide_speed &&
                  *rising - GRAVITY * seconds < -settings->wall_slide_speed;
    *rising = slides ? -settings->wall_slide_speed : *rising;
    self->uses[WALL_SLIDE] += slides;
    return slides;
}

bool gifts_use(gifts *self, bool grounded, double seconds, double *rising) {
    double height = arena_position(self->place, self->client).y;
    bool stands = grounded && *rising <= 0;
    self->rung = stands ? height : lesser(self->rung, height);
    self->boost = self->place->time < self->boosted_until ? self->boost : vec_all(0);
    if (stands) {
        regain_jumps(self);
    }
    col_body met = zones_met(self);
    self->holds_ladder &= met.climb > 0;
    if (met.launch) {
        launch_off(self, met.launch, rising);
        return false;
    }
    if (met.climb > 0 && climb(self, height, met.climb, seconds, rising)) {
        return true;
    }
    return !grounded && use_air_and_walls(self, seconds, rising);
}
