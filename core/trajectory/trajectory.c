/* Follows a projectile from one impact to the next, until it stops or its time is up. */
#include "core/base/array.h"
#include "core/trajectory/first_impact.h"

/* In seconds. A hop shorter than this ends the bouncing, which would otherwise never end. */
#define SHORTEST_HOP 0.01

/* A wall that gravity presses on by less than this share is upright, but for rounding. */
#define UPRIGHT 1e-3

/* In seconds. Nothing rests on such a wall: it hops at least this long, and so falls past it. */
#define SHORTEST_HOP_OFF_WALL 2.0

typedef struct projectile_run {
    view through;
    const col_projectile *projectile;
    parabola path; /* from the last bounce to the end of the time asked about */
    double began;  /* the time of that bounce */
    uint32_t bounce_count;
    col_bounces *bounces; /* or NULL */
} projectile_run;

col_projectile col_projectile_default(col_vec origin, col_vec velocity, double seconds) {
    return (col_projectile){
        .origin = origin, .velocity = velocity, .seconds = seconds, .restitution = 0.5};
}

static bool is_share(double value) {
    return value >= 0 && value <= 1;
}

static bool run_is_valid(const projectile_run *self) {
    const col_projectile *given = self->projectile;
    int dimensions = self->through.world->options.dimensions;
    return vec_is_valid(given->origin, dimensions) && vec_is_valid(given->velocity, dimensions) &&
           vec_is_valid(self->path.gravity, dimensions) && length_is_valid(given->seconds) &&
           length_is_valid(given->radius) && is_share(given->restitution) &&
           is_share(given->friction) && given->max_bounces <= COL_MAX_BOUNCES;
}

static double time_of(const projectile_run *self, const impact *met) {
    return lesser(self->began + met->time, self->projectile->seconds);
}

static void list_bounce(projectile_run *self, const impact *met) {
    col_bounces *list = self->bounces;
    if (!list) {
        return;
    }
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items)) {
        view_fail(&self->through, COL_NO_MEMORY);
        return;
    }
    list->items[list->count++] =
        (col_bounce){.time = time_of(self, met), .position = met->position, .touch = met->touch};
}

static double least_rebound(col_vec gravity, col_vec normal) {
    double pull = -vec_dot(gravity, normal);
    return pull > 0 && pull <= UPRIGHT * vec_length(gravity) ? pull * SHORTEST_HOP_OFF_WALL / 2 : 0;
}

static void bounce(projectile_run *self, const impact *met) {
    const col_projectile *given = self->projectile;
    col_vec normal = met->touch.normal;
    col_vec before = parabola_velocity(&self->path, met->time);
    col_vec along = vec_scale(vec_across(before, normal), 1 - given->friction);
    double rebound = given->restitution * fabs(vec_dot(before, normal));
    self->began = time_of(self, met);
    self->bounce_count++;
    self->path.origin = met->position;
    self->path.velocity =
        vec_along(along, normal, greater(rebound, least_rebound(self->path.gravity, normal)));
    self->path.seconds = given->seconds - self->began;
}

/*
 * Gravity must bring it back to the plane of the bounce in time, and the surface must still be
 * there. This looks past the time asked about, so that the length of a tick makes no difference.
 */
static bool comes_to_rest(projectile_run *self, col_vec normal) {
    parabola hop = self->path;
    hop.seconds = SHORTEST_HOP;
    double pull = -vec_dot(hop.gravity, normal);
    impact landing;
    return pull > UPRIGHT * vec_length(hop.gravity) &&
           2 * vec_dot(hop.velocity, normal) <= pull * SHORTEST_HOP &&
           find_first_impact(&self->through, &hop, self->projectile->radius, &landing);
}

static col_trajectory_result fly(projectile_run *self) {
    const col_projectile *given = self->projectile;
    const parabola *path = &self->path;
    impact met;
    while (find_first_impact(&self->through, path, given->radius, &met)) {
        if (impact_starts_inside(&met) || self->bounce_count == given->max_bounces) {
            return (col_trajectory_result){.hit = true,
                                           .time = time_of(self, &met),
                                           .position = met.position,
                                           .velocity = parabola_velocity(path, met.time),
                                           .touch = met.touch};
        }
        /* One that was already at rest spends no bounce on staying so. */
        if (met.time > 0 || !vec_is_zero(path->velocity)) {
            list_bounce(self, &met);
        }
        bounce(self, &met);
        if (comes_to_rest(self, met.touch.normal)) {
            return (col_trajectory_result){.resting = true,
                                           .time = self->began,
                                           .position = met.position,
                                           .touch.piece.triangle = -1};
        }
    }
    return (col_trajectory_result){.time = given->seconds,
                                   .position = met.position,
                                   .velocity = parabola_velocity(path, path->seconds),
                                   .touch.piece.triangle = -1};
}

col_status col_world_trajectory(const col_world *world, const col_projectile *projectile,
                                const col_filter *filter, col_work *work,
                                col_trajectory_result *result, col_bounces *bounces) {
    col_vec gravity = projectile->gravity ? *projectile->gravity : world->options.gravity;
    projectile_run self = {
        .through = view_open(world, filter, work),
        .projectile = projectile,
        .path = {projectile->origin, projectile->velocity, gravity, projectile->seconds},
        .bounces = bounces};
    if (bounces) {
        bounces->count = 0;
    }
    if (run_is_valid(&self)) {
        *result = fly(&self);
    } else {
        view_fail(&self.through, COL_INVALID);
    }
    return view_close(&self.through);
}
