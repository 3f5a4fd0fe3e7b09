/* Judges a shot in the world as its shooter saw it. */
#include "core/pair/queries.h"
#include "core/ray/ray.h"
#include "core/referee/moving.h"
#include "core/world/rays.h"

col_shot col_shot_default(const char *shooter, col_vec origin, col_vec direction) {
    col_vec_normalize(&direction);
    return (col_shot){.shooter = shooter,
                      .ray = {origin, direction, INFINITY},
                      .reach = 0.3,
                      .layers = COL_ALL_LAYERS};
}

typedef struct muzzle {
    view walls; /* what may stand between a shooter and its origin */
    const body *shooter;
    const col_shot *shot;
} muzzle;

static operand shooter_at(const muzzle *check, col_vec position, col_vec *center) {
    const body *shooter = check->shooter;
    operand placed;
    sighting_place(&(sighting){shooter, &shooter->now, {position, shooter->now.pose.rotation}},
                   &placed);
    if (placed.composite) {
        bounds box = operand_bounds(&placed);
        *center = bounds_center(&box);
    } else {
        *center = placed.convex.center;
    }
    return placed;
}

static double distance_to(view *through, const col_shape *probe, const operand *shape,
                          double reach) {
    operand placed;
    operand_place(&placed, probe, &probe->pose);
    col_contact_result gap;
    view_fail(through, shapes_contact(&placed, shape, reach, through->work, &gap));
    return gap.distance;
}

static bool can_fire_from(muzzle *check, col_vec position) {
    col_vec origin = check->shot->ray.origin;
    col_vec center;
    operand shooter = shooter_at(check, position, &center);
    col_shape point = col_point(origin);
    point.dimensions = check->walls.world->options.dimensions;
    if (distance_to(&check->walls, &point, &shooter, check->shot->reach) == INFINITY) {
        return false;
    }
    col_ray line = {center, vec_sub(origin, center), vec_distance(center, origin)};
    return col_vec_normalize(&line.direction) != COL_OK ||
           !beam_is_stopped(&check->walls, &(beam){.ray = &line, .hitboxes = true});
}

/* From the start of a leg that it walked, or from the point of it that is nearest the origin. */
static bool can_fire_along(muzzle *check, col_vec from, col_vec to) {
    col_vec center;
    shooter_at(check, from, &center);
    col_vec leg = vec_sub(to, from);
    col_vec level = vec_across(leg, check->walls.world->up);
    col_vec offset = vec_sub(check->shot->ray.origin, center);
    double share = vec_dot(offset, level) / vec_square(level);
    return (share > 0 && share < 1 && can_fire_from(check, vec_along(from, leg, share))) ||
           can_fire_from(check, from);
}

static bool mover_could_fire(muzzle *check) {
    const mover_state *state = check->shooter->mover;
    double oldest = check->walls.world->options.time - check->shooter->now.defined->mover.burst;
    for (size_t i = state->place_count - 1; i > 0 && check->walls.status == COL_OK; i--) {
        const place *arrival = &state->places[i];
        col_vec left = arrival[-1].position;
        if (arrival->time < oldest - TIME_MARGIN) {
            break;
        }
        if (can_fire_along(check, left, arrival->jumped ? left : arrival->position)) {
            return true;
        }
    }
    return false;
}

static bool origin_is_good(muzzle *check) {
    const body *shooter = check->shooter;
    col_vec position = shooter->now.pose.position;
    if (can_fire_from(check, position)) {
        return true;
    }
    if (shooter->mover) {
        return mover_could_fire(check);
    }
    if (shooter->change == TREE_NONE) {
        return false;
    }
    const change *moved = &check->walls.world->open.changes[shooter->change];
    col_vec left = moved->before.pose.position;
    return moved->before.defined && can_fire_along(check, left, moved->jumped ? left : position);
}

static double miss_distance(view *through, const beam *cast, const sighting *target) {
    placed_shape shape = beam_shape_of(cast, target);
    col_shape line =
        col_segment(vec_all(0), vec_scale(cast->ray->direction, beam_range(cast, &shape)));
    line.dimensions = shape.shape->dimensions;
    line.pose.position = cast->ray->origin;
    operand placed;
    operand_place(&placed, shape.shape, &shape.pose);
    return greater(distance_to(through, &line, &placed, INFINITY) - cast->radius, 0);
}

static void judge_target(view *through, const beam *cast, const sighting *target,
                         col_shot_result *result) {
    if (!target->state) {
        result->reason = COL_MISSED;
    } else if (result->first.piece.body == target->seen->id) {
        result->reason = COL_ACCEPTED;
    } else if (view_shows(through, target) &&
               beam_strike(through, cast, target, cast->ray->max_distance).hit) {
        result->reason = COL_OCCLUDED;
    } else {
        result->reason = COL_MISSED;
        result->has_miss_distance = true;
        result->miss_distance = miss_distance(through, cast, target);
    }
}

static void fire(view *through, const col_shot *shot, col_shot_result *result, col_ray_hits *all) {
    sighting target = {0};
    view_find(through, shot->target, &target);
    beam cast = {
        .ray = &shot->ray, .hitboxes = true, .radius = shot->radius, .target = target.seen};
    result->first = beam_first(through, &cast);
    sighting struck;
    if (result->first.hit && view_find(through, result->first.piece.body, &struck)) {
        result->epoch = struck.state->epoch;
    }
    if (all) {
        beam_all(through, &cast, all);
    }
    if (shot->target) {
        judge_target(through, &cast, &target, result);
    }
}

col_status col_world_shoot(const col_world *world, const col_shot *shot, col_work *work,
                           col_shot_result *result, col_ray_hits *all) {
    const body *shooter = body_find_present(world, shot->shooter);
    if (!shooter) {
        return COL_NOT_FOUND;
    }
    double asked = shot->has_at ? shot->at : world->options.time;
    if (!isfinite(asked) || !length_is_valid(shot->radius) || !length_is_valid(shot->reach) ||
        !ray_is_valid(&shot->ray, world->options.dimensions)) {
        return COL_INVALID;
    }
    view through = view_at(world, rewound_time(world, asked), work);
    through.self = shooter;
    through.layers = shot->layers;
    *result = (col_shot_result){.at = through.at,
                                .clamped = fabs(through.at - asked) > TIME_MARGIN,
                                .first.piece.triangle = -1};
    if (all) {
        all->count = 0;
    }
    muzzle check = {through, shooter, shot};
    check.walls.movers = false;
    if (origin_is_good(&check)) {
        fire(&through, shot, result, all);
    } else {
        result->reason = COL_BAD_ORIGIN;
    }
    return check.walls.status != COL_OK ? check.walls.status : through.status;
}
