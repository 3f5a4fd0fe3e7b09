/*
 * Looks from the point struck for any part of the shooter, at the places where others saw it.
 *
 * It samples: places along each line, and at each the shape's centre, its outline and the part that
 * is nearest the shot's own line. Every sample is a real line of sight, so a hidden shooter is
 * never found. One that shows only through a narrow gap may be missed.
 */
#include "core/referee/shots/exposure.h"

#include "core/pair/queries.h"
#include "core/referee/shots/sideways.h"
#include "core/referee/shots/stance.h"

enum { MAX_PLACES_BETWEEN_TICKS = 16 };

/* Of the way from the centre to the outline. The outline itself may lie in a floor or a wall. */
static const double RINGS[] = {0.99, 0.5};

typedef struct lookout {
    shooter_view *mover;
    const col_ray *shot;
    col_vec eye;
    beam sight; /* all but its ray */
} lookout;

static bool sees_point(const lookout *self, col_vec point) {
    col_ray line = {self->eye, vec_sub(point, self->eye), vec_distance(self->eye, point)};
    beam sight = self->sight;
    sight.ray = &line;
    return col_vec_normalize(&line.direction) != COL_OK ||
           !beam_is_stopped(&self->mover->walls, &sight);
}

static bool sees_outline(const lookout *self, const convex *shape) {
    col_vec toward = vec_unit_or(vec_sub(shape->center, self->eye), self->shot->direction);
    sideways around = sideways_of(toward, self->mover->walls.world);
    for (size_t ring = 0; ring < sizeof RINGS / sizeof *RINGS; ring++) {
        for (size_t i = 0; i < around.count; i++) {
            col_vec outward = around.directions[i];
            col_vec edge = vec_along(convex_support(shape, outward), outward, shape->radius);
            if (sees_point(self, vec_along(shape->center, edge, RINGS[ring]))) {
                return true;
            }
        }
    }
    return false;
}

/* A gap that the shot went through is likeliest to show this part. */
static bool sees_part_nearest_the_shot(const lookout *self, const operand *shape) {
    view *walls = &self->mover->walls;
    col_vec center = shape->convex.center;
    col_vec aside = vec_across(vec_sub(self->shot->origin, center), self->shot->direction);
    col_shape abreast = col_point(vec_add(center, aside));
    abreast.dimensions = walls->world->options.dimensions;
    operand probe;
    operand_place(&probe, &abreast, &abreast.pose);
    col_contact_result gap;
    view_fail(walls, shapes_contact(&probe, shape, INFINITY, walls->work, &gap));
    return walls->status == COL_OK &&
           sees_point(self, gap.distance > 0 ? gap.point_b : abreast.pose.position);
}

static bool sees_body(const lookout *self, const definition *defined, const col_pose *pose) {
    stance held = stance_of(defined, pose->rotation);
    operand shape = stance_at(&held, pose->position);
    return sees_point(self, shape.convex.center) || sees_outline(self, &shape.convex) ||
           sees_part_nearest_the_shot(self, &shape);
}

/* As in the history, a body keeps the shape that it set out in. The end starts the next line. */
static bool sees_line(const lookout *self, const trail_line *line) {
    const trail_point *from = line->from;
    double length = vec_distance(from->pose.position, line->to->pose.position);
    double spacing = greater(from->defined->inner_radius, clearance_at(from->pose.position));
    int places = (int)clamp(ceil(length / spacing), 1, MAX_PLACES_BETWEEN_TICKS);
    for (int i = 0; i < places; i++) {
        col_pose pose = pose_between(&from->pose, &line->to->pose, (double)i / places);
        if (sees_body(self, from->defined, &pose)) {
            return true;
        }
    }
    return false;
}

/* A victim does not hide the shooter from a point on its own far side, as a level would. */
static const body *struck_victim(const lookout *self, const beam *shot, const col_ray_hit *hit) {
    sighting struck;
    bool is_victim = shot->target && hit->piece.body == shot->target->id &&
                     beam_find(&self->mover->walls, shot, hit->piece.body, &struck) &&
                     !shape_is_composite(&struck.state->defined->shape);
    return is_victim ? shot->target : NULL;
}

bool shooter_is_exposed(shooter_view *mover, const beam *shot, const col_ray_hit *hits,
                        size_t count) {
    const col_ray_hit *hit = &hits[count - 1];
    lookout self = {
        .mover = mover,
        .shot = shot->ray,
        .eye = vec_along(hit->point, hit->normal, clearance_at(hit->point)),
        .sight = {.hitboxes = true,
                  .retimed = mover->carrier,
                  .passed = hits,
                  .passed_count = count - 1},
    };
    self.sight.ignored = struck_victim(&self, shot, hit);
    const body_state *now = &mover->firing->now;
    bool seen = sees_body(&self, now->defined, &now->pose);
    trail_reader reader = shooter_trail(mover, SHOWN_LINES);
    trail_line line;
    while (!seen && mover->walls.status == COL_OK && trail_previous_line(&reader, &line)) {
        seen = sees_line(&self, &line);
    }
    return seen;
}
