/*
 * Judges a shot in the world as its shooter saw it, by three questions in turn: whether it could
 * have begun at its origin, what it strikes, and whether the shooter could have been shot back.
 */
#include "core/pair/queries.h"
#include "core/ray/ray.h"
#include "core/referee/claims/hover.h"
#include "core/referee/shots/exposure.h"
#include "core/referee/shots/origin.h"
#include "core/referee/shots/shot_evidence.h"
#include "core/referee/shots/thick_shot.h"
#include "core/world/history.h"

col_shot col_shot_default(const char *shooter, col_vec origin, col_vec direction) {
    col_vec_normalize(&direction);
    return (col_shot){.shooter = shooter,
                      .ray = {origin, direction, INFINITY},
                      .reach = 0.3,
                      .layers = COL_ALL_LAYERS};
}

col_shot col_world_shot_default(const col_world *world, const char *shooter, col_vec origin,
                                col_vec direction) {
    col_shot shot = col_shot_default(shooter, origin, direction);
    shot.reach *= world->options.units_per_metre;
    return shot;
}

/*
 * A client predicts the body that it rides, and sees the others late. False if there is no such
 * body, or if the view has it in the right place anyway.
 */
static bool find_carrier(const view *through, const body *firing, sighting *found) {
    if (!firing->now.defined->is_mover || !firing->record->now.carrier) {
        return false;
    }
    const mover_facts *facts = &firing->record->now;
    double at = world_rewound_time(through->world, facts->seen_at);
    if (at == through->at || facts->carrier->since <= lesser(at, through->at)) {
        return false;
    }
    return body_sight(facts->carrier, at, found);
}

static double miss_distance(view *through, const beam *cast, const sighting *target) {
    col_shape room;
    placed_shape shape = beam_shape_of(cast, target, &room);
    col_shape line =
        col_segment(vec_all(0), vec_scale(cast->ray->direction, beam_range(cast, &shape)));
    line.dimensions = shape.shape->dimensions;
    line.pose.position = cast->ray->origin;
    operand placed[2];
    operand_place(&placed[0], &line, &line.pose);
    operand_place(&placed[1], shape.shape, &shape.pose);
    col_contact_result gap;
    view_fail(through, shapes_contact(&placed[0], &placed[1], INFINITY, through->work, &gap));
    return greater(gap.distance - cast->radius, 0);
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

static void list_hits(view *through, const beam *cast, const col_ray_hit *first,
                      col_ray_hits *all) {
    if (cast->radius > 0) {
        thick_shot_all(through, cast, first, all);
    } else {
        beam_all(through, cast, all);
    }
}

/* A piercing shot ends before the first body from which its shooter could not have been shot. */
static void keep_exposed_hits(shooter_view *from, const beam *cast, col_ray_hits *all) {
    size_t kept = all->count > 0;
    while (kept < all->count && shooter_is_exposed(from, cast, all->items, kept + 1)) {
        kept++;
    }
    all->count = kept;
}

static void fire(view *through, shooter_view *from, const col_shot *shot, bool must_be_exposed,
                 col_shot_result *result, col_ray_hits *all) {
    beam cast = {
        .ray = &shot->ray, .hitboxes = true, .radius = shot->radius, .retimed = from->carrier};
    sighting target = {0};
    beam_find(through, &cast, shot->target, &target);
    cast.target = target.seen;
    col_ray_hit first =
        shot->radius > 0 ? thick_shot_first(through, &cast) : beam_first(through, &cast);
    if (first.hit && must_be_exposed && !shooter_is_exposed(from, &cast, &first, 1)) {
        result->reason = COL_UNEXPOSED;
        return;
    }
    result->first = first;
    sighting struck;
    if (first.hit && beam_find(through, &cast, first.piece.body, &struck)) {
        result->epoch = struck.state->epoch;
    }
    if (all) {
        list_hits(through, &cast, &first, all);
    }
    if (all && must_be_exposed) {
        keep_exposed_hits(from, &cast, all);
    }
    if (shot->target) {
        judge_target(through, &cast, &target, result);
    }
}

static void judge(view *through, const body *firing, const col_shot *shot, col_shot_result *result,
                  col_ray_hits *all, col_shot_evidence *evidence) {
    sighting carrier;
    shooter_view from = {firing, *through,
                         find_carrier(through, firing, &carrier) ? &carrier : NULL};
    from.walls.movers = false;
    const definition *defined = firing->now.defined;
    bool is_enforced = defined->is_mover && defined->mover.enforce;
    from.walls.hides_one_way = true; /* a mover may be half-way through one */
    origin_finding origin = shot_origin_find(&from, shot);
    from.walls.hides_one_way = false;
    if (origin == ORIGIN_IMPOSSIBLE || mover_is_hovering(through, firing)) {
        result->reason = COL_BAD_ORIGIN;
    } else {
        fire(through, &from, shot, is_enforced && origin == ORIGIN_UNSHOWN, result, all);
    }
    view_fail(through, from.walls.status);
    if (evidence) {
        const char *id = shot->target ? shot->target : result->first.piece.body;
        shot_evidence_find(through, &(beam){.retimed = from.carrier}, id, evidence);
    }
}

col_status col_world_shoot_with(const col_world *world, const col_shot *shot, col_work *work,
                                col_shot_result *result, col_ray_hits *all,
                                col_shot_evidence *evidence) {
    const body *firing = body_find_present(world, shot->shooter);
    if (!firing) {
        return COL_NOT_FOUND;
    }
    double asked = shot->has_at ? shot->at : world->options.time;
    if (!isfinite(asked) || !length_is_valid(shot->radius) || !length_is_valid(shot->reach) ||
        !ray_is_valid(&shot->ray, world->options.dimensions)) {
        return COL_INVALID;
    }
    view through = view_at(world, world_rewound_time(world, asked), work);
    through.self = firing;
    through.layers = shot->layers;
    view_exclude(&through, shot->exclude, shot->exclude_count);
    *result = (col_shot_result){.at = through.at,
                                .clamped = fabs(through.at - asked) > TIME_MARGIN,
                                .first.piece.triangle = -1};
    if (all) {
        all->count = 0;
    }
    judge(&through, firing, shot, result, all, evidence);
    return view_close(&through);
}

col_status col_world_shoot(const col_world *world, const col_shot *shot, col_work *work,
                           col_shot_result *result, col_ray_hits *all) {
    return col_world_shoot_with(world, shot, work, result, all, NULL);
}
