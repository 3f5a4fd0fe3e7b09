/* The first, any or all of the bodies that a ray or a moving sphere strikes. */
#include "core/world/rays.h"

#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/ray/ray.h"
#include "core/world/ranking.h"

/* Farther than any two points of a world lie apart. */
#define ACROSS_THE_WORLD (16 * COL_MAX_COORDINATE)

enum { HITS_PER_UNIT_OF_WORK = 16 };

static double far_side(const beam *cast, const placed_shape *shape) {
    bounds box = shape_bounds(shape->shape, &shape->pose);
    double abreast = vec_dot(vec_sub(bounds_center(&box), cast->ray->origin), cast->ray->direction);
    return clamp(abreast + 2 * (vec_length(bounds_half(&box)) + cast->radius), 0, ACROSS_THE_WORLD);
}

double beam_range(const beam *cast, const placed_shape *shape) {
    return lesser(far_side(cast, shape), cast->ray->max_distance);
}

static col_sweep_hit sweep_sphere(view *through, const beam *cast, const placed_shape *shape,
                                  col_vec start, col_vec motion) {
    col_shape sphere = col_sphere(cast->radius);
    sphere.dimensions = shape->shape->dimensions;
    sphere.pose.position = start;
    operand placed[2];
    operand_place(&placed[0], &sphere, &sphere.pose);
    operand_place(&placed[1], shape->shape, &shape->pose);
    col_sweep_hit swept;
    view_fail(through, shapes_sweep(&placed[0], &placed[1], motion, 1, through->work, &swept));
    return swept;
}

/* A sphere meets the side of a triangle that its centre sees. */
static bool touches_back(view *through, const beam *cast, const placed_shape *shape,
                         const col_ray_hit *touch) {
    col_vec center = vec_along(cast->ray->origin, cast->ray->direction, touch->distance);
    col_ray line = {center, vec_unit_or(vec_sub(touch->point, center), cast->ray->direction),
                    2 * cast->radius};
    col_ray_hit seen;
    view_fail(through,
              shape_raycast(shape->shape, &shape->pose,
                            &(ray_cast){&line, line.max_distance, false, through->work}, &seen));
    return seen.back;
}

/* False if it is the centre line that decides. */
NOT_INLINED static bool strike_with_sphere(view *through, const beam *cast, const sighting *found,
                                           const placed_shape *shape, col_ray_hit *hit) {
    double range = beam_range(cast, shape);
    col_sweep_hit swept = sweep_sphere(through, cast, shape, cast->ray->origin,
                                       vec_scale(cast->ray->direction, range));
    *hit = (col_ray_hit){
        .hit = swept.hit,
        .inside = swept.started_overlapping,
        .distance = swept.fraction * range,
        .point = swept.point,
        .normal = swept.normal,
        .piece = swept.piece,
    };
    if (swept.piece.triangle >= 0 && shape->shape->dimensions == 3) {
        hit->back = touches_back(through, cast, shape, hit);
    }
    if (swept.started_overlapping && cast->started_in_a_body) {
        *cast->started_in_a_body = true;
    }
    return !swept.started_overlapping || found->seen == cast->target;
}

col_ray_hit beam_strike(view *through, const beam *cast, const sighting *found, double limit) {
    col_shape room;
    placed_shape shape = beam_shape_of(cast, found, &room);
    col_ray_hit hit;
    if (cast->radius == 0 || !strike_with_sphere(through, cast, found, &shape, &hit)) {
        ray_cast line = {cast->ray, limit, false, through->work};
        view_fail(through, shape_raycast(shape.shape, &shape.pose, &line, &hit));
    }
    hit.piece.body = hit.hit ? found->seen->id : NULL;
    return hit;
}

static const col_ray_hit NO_HIT = {.piece.triangle = -1};

void beam_walk_start(beam_walk *walk, view *through, const beam *cast) {
    if (!ray_is_valid(cast->ray, through->world->options.dimensions)) {
        view_fail(through, COL_INVALID);
    }
    tree_query query = ray_query(cast->ray->origin, cast->ray->direction);
    query.box = bounds_grown(query.box, cast->radius);
    view_walk_start(&walk->bodies, through, &query);
    walk->cast = cast;
    walk->retimed_is_pending = cast->retimed && view_shows(through, cast->retimed);
}

static bool passes_through(view *through, const beam *cast, const body *met) {
    for (size_t i = 0; i < cast->passed_count; i++) {
        if (cast->passed[i].piece.body == met->id) {
            return true;
        }
    }
    if (cast->passed_count >= HITS_PER_UNIT_OF_WORK) {
        view_spend(through, (int64_t)(cast->passed_count / HITS_PER_UNIT_OF_WORK));
    }
    return met == cast->ignored;
}

bool beam_walk_next(beam_walk *walk, double limit, sighting *found) {
    const beam *cast = walk->cast;
    view *through = walk->bodies.through;
    while (view_walk_next(&walk->bodies, limit, found)) {
        bool is_replaced = cast->retimed && found->seen == cast->retimed->seen;
        if (!is_replaced && !passes_through(through, cast, found->seen)) {
            return true;
        }
    }
    if (!cast->retimed || !walk->retimed_is_pending || through->status != COL_OK) {
        return false;
    }
    walk->retimed_is_pending = false;
    *found = *cast->retimed;
    return !passes_through(through, cast, found->seen);
}

bool beam_find(const view *through, const beam *cast, const char *id, sighting *found) {
    view_find(through, id, found);
    if (cast->retimed && found->seen == cast->retimed->seen) {
        *found = *cast->retimed;
    }
    return found->state != NULL;
}

static bool passes_wide(const beam *cast, const sighting *found) {
    const col_ray *ray = cast->ray;
    col_vec aside = vec_cross(vec_sub(found->pose.position, ray->origin), ray->direction);
    double reach = sighting_reach(found) + cast->radius + clearance_at(ray->origin);
    return vec_square(aside) > square(reach);
}

static bool next_in_reach(beam_walk *walk, double limit, sighting *found) {
    while (beam_walk_next(walk, limit, found)) {
        if (!passes_wide(walk->cast, found)) {
            return true;
        }
    }
    return false;
}

FOR_EACH_CPU __attribute__((noinline, flatten)) static void
first_of_many(view *through, const beam *cast, col_ray_hit *first) {
    *first = NO_HIT;
    rank best = {INFINITY, 0, ""};
    double limit = cast->ray->max_distance;
    beam_walk walk;
    beam_walk_start(&walk, through, cast);
    sighting found;
    while (next_in_reach(&walk, limit, &found)) {
        col_ray_hit hit = beam_strike(through, cast, &found, limit);
        if (!hit.hit) {
            continue;
        }
        rank ranked = rank_at(hit.distance, hit.point, hit.piece.body);
        if (rank_precedes(ranked, best)) {
            *first = hit;
            best = ranked;
            limit = lesser(limit, hit.distance + ranked.margin);
        }
    }
}

static bool body_stops(view *through, const beam *cast, const sighting *found) {
    col_shape room;
    placed_shape shape = beam_shape_of(cast, found, &room);
    bool hit;
    view_fail(through, shape_raycast_any(shape.shape, &shape.pose, cast->ray, through->work, &hit));
    return hit;
}

__attribute__((noinline)) static bool one_of_many_stops(view *through, const beam *cast) {
    beam_walk walk;
    beam_walk_start(&walk, through, cast);
    sighting found;
    while (next_in_reach(&walk, cast->ray->max_distance, &found)) {
        if (body_stops(through, cast, &found)) {
            return true;
        }
    }
    return false;
}

/* A level's own tree culls better than the one that holds it. */
static bool can_go_straight_to(const view *through, const beam *cast, sighting *only) {
    return !cast->retimed && !cast->ignored && cast->passed_count == 0 &&
           view_holds_only(through, only) &&
           ray_is_valid(cast->ray, through->world->options.dimensions);
}

static void find_first(view *through, const beam *cast, col_ray_hit *first) {
    sighting only;
    if (!can_go_straight_to(through, cast, &only)) {
        first_of_many(through, cast, first);
        return;
    }
    col_ray_hit hit = beam_strike(through, cast, &only, cast->ray->max_distance);
    *first = hit.hit ? hit : NO_HIT;
}

col_ray_hit beam_first(view *through, const beam *cast) {
    col_ray_hit first;
    find_first(through, cast, &first);
    return first;
}

bool beam_is_stopped(view *through, const beam *cast) {
    sighting only;
    return can_go_straight_to(through, cast, &only) ? body_stops(through, cast, &only)
                                                    : one_of_many_stops(through, cast);
}

/* A sphere last leaves a shape where, coming back from beyond it, it would first touch. */
static double sphere_exit(view *through, const beam *cast, const placed_shape *shape) {
    double range = far_side(cast, shape);
    col_vec beyond = vec_along(cast->ray->origin, cast->ray->direction, range);
    col_sweep_hit back =
        sweep_sphere(through, cast, shape, beyond, vec_scale(cast->ray->direction, -range));
    if (back.started_overlapping) {
        return INFINITY;
    }
    return back.hit ? (1 - back.fraction) * range : 0;
}

double beam_exit(view *through, const beam *cast, const sighting *found, double entry) {
    col_shape room;
    placed_shape shape = beam_shape_of(cast, found, &room);
    if (cast->radius > 0) {
        return greater(entry, sphere_exit(through, cast, &shape));
    }
    double exit = entry;
    view_fail(through, shape_ray_exit(shape.shape, &shape.pose, cast->ray, through->work, &exit));
    return exit;
}

void beam_all(view *through, const beam *cast, col_ray_hits *hits) {
    hits->count = 0;
    beam_walk walk;
    beam_walk_start(&walk, through, cast);
    sighting found;
    while (next_in_reach(&walk, cast->ray->max_distance, &found)) {
        col_ray_hit hit = beam_strike(through, cast, &found, cast->ray->max_distance);
        if (!hit.hit) {
            continue;
        }
        hit.exit_distance = beam_exit(through, cast, &found, hit.distance);
        if (array_reserve(&hits->items, &hits->capacity, hits->count + 1, sizeof hit)) {
            hits->items[hits->count++] = hit;
        } else {
            view_fail(through, COL_NO_MEMORY);
        }
    }
    sort_ray_hits(hits);
}

/* Every member is given, so that the compiler makes no call to clear it. */
static beam plain_beam(const view *through, const col_ray *ray) {
    return (beam){ray, through->hitboxes, 0, NULL, NULL, NULL, NULL, 0, NULL};
}

__attribute__((flatten)) col_status col_world_raycast(const col_world *world, const col_ray *ray,
                                                      const col_filter *filter, col_work *work,
                                                      col_ray_hit *result) {
    view through = view_open(world, filter, work);
    beam cast = plain_beam(&through, ray);
    find_first(&through, &cast, result);
    return view_close(&through);
}

__attribute__((flatten)) col_status col_world_raycast_any(const col_world *world,
                                                          const col_ray *ray,
                                                          const col_filter *filter, col_work *work,
                                                          bool *hit) {
    view through = view_open(world, filter, work);
    beam cast = plain_beam(&through, ray);
    *hit = beam_is_stopped(&through, &cast);
    return view_close(&through);
}

col_status col_world_raycast_all(const col_world *world, const col_ray *ray,
                                 const col_filter *filter, col_work *work, col_ray_hits *hits) {
    view through = view_open(world, filter, work);
    beam cast = plain_beam(&through, ray);
    beam_all(&through, &cast, hits);
    return view_close(&through);
}
