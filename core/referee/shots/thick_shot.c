/*
 * A sphere reaches through a body that it started in, so its touch is then checked by a line of
 * sight from its centre. Nearly always the first touch is in view, and that line is the whole cost.
 *
 * Where it is hidden, another part of the body may show, then or further on. The search for one
 * samples the sphere's places and the body's points within it, and ends with the centre line. It
 * can miss a sliver, but it never strikes what it has not seen.
 */
#include "core/referee/shots/thick_shot.h"

#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/referee/shots/sideways.h"
#include "core/world/ranking.h"

#include <string.h>

enum { SEARCH_STEPS = 12 };

/* Of the way from the nearest point of a flat face to the rim of the sphere's cut through it. */
static const double RINGS[] = {0.3, 0.6, 0.95};

/* One body that the sphere touches. */
typedef struct encounter {
    view *through;
    const beam *cast;
    const sighting *met;
    const col_ray_hit *pierced; /* nearest first */
    size_t pierced_count;
} encounter;

static const col_ray_hit NO_HIT = {.piece.triangle = -1};

static col_vec center_at(const beam *cast, double distance) {
    return vec_along(cast->ray->origin, cast->ray->direction, distance);
}

static col_contact_result nearest_point(const encounter *self, const sighting *of, col_vec to) {
    col_shape room;
    placed_shape shape = beam_shape_of(self->cast, of, &room);
    col_shape point = col_point(to);
    point.dimensions = shape.shape->dimensions;
    operand placed[2];
    operand_place(&placed[0], &point, &point.pose);
    operand_place(&placed[1], shape.shape, &shape.pose);
    col_contact_result gap;
    view_fail(self->through, shapes_contact(&placed[0], &placed[1], self->cast->radius,
                                            self->through->work, &gap));
    return gap;
}

static bool started_in(const encounter *self, const char *id) {
    sighting found;
    return beam_find(self->through, self->cast, id, &found) &&
           nearest_point(self, &found, self->cast->ray->origin).distance < self->cast->radius;
}

static size_t count_pierced_by(const encounter *self, double distance) {
    size_t count = self->pierced_count;
    while (count > 0 && self->pierced[count - 1].distance > distance) {
        count--;
    }
    return count;
}

/*
 * What lies between the centre and the point of a touch, as a hit at that same moment. The line is
 * a little longer at both ends, so that a thin wall at either one is met. But two bodies that are
 * flush do not hide each other from a sphere that started in neither.
 */
static col_ray_hit obstacle_to(const encounter *self, const col_ray_hit *touch) {
    col_vec center = center_at(self->cast, touch->distance);
    double length = vec_distance(center, touch->point);
    double margin = clearance_at(center);
    if (length <= touching_band(vec_magnitude(center))) {
        return NO_HIT;
    }
    col_vec direction = vec_unit(vec_sub(touch->point, center));
    beam sight = {
        .ray = &(col_ray){vec_along(center, direction, -margin), direction, length + 2 * margin},
        .hitboxes = self->cast->hitboxes,
        .retimed = self->cast->retimed,
        .ignored = self->met->seen,
        .passed = self->pierced,
        .passed_count = count_pierced_by(self, touch->distance)};
    col_ray_hit obstacle = beam_first(self->through, &sight);
    if (!obstacle.hit || (obstacle.distance > length && !started_in(self, obstacle.piece.body))) {
        return NO_HIT;
    }
    obstacle.distance = touch->distance;
    return obstacle;
}

static col_ray_hit strike_with_line(const encounter *self, const col_ray *line) {
    beam thin = {.ray = line, .hitboxes = self->cast->hitboxes};
    return beam_strike(self->through, &thin, self->met, line->max_distance);
}

/* The part of the body that lies toward `aim`, if it is within the sphere and in view. */
static col_ray_hit look_toward(const encounter *self, double distance, col_vec aim) {
    col_vec center = center_at(self->cast, distance);
    col_ray line = {center, vec_sub(aim, center), self->cast->radius};
    if (col_vec_normalize(&line.direction) != COL_OK) {
        return NO_HIT;
    }
    col_ray_hit touch = strike_with_line(self, &line);
    touch.distance = distance;
    return touch.hit && !obstacle_to(self, &touch).hit ? touch : NO_HIT;
}

static col_ray_hit look_round(const encounter *self, double distance) {
    col_contact_result nearest = nearest_point(self, self->met, center_at(self->cast, distance));
    if (self->through->status != COL_OK || !isfinite(nearest.distance)) {
        return NO_HIT;
    }
    col_ray_hit touch = look_toward(self, distance, nearest.point_b);
    double rim = sqrt(greater(square(self->cast->radius) - square(nearest.distance), 0));
    sideways around = sideways_of(nearest.normal, self->through->world);
    for (size_t ring = 0; ring < sizeof RINGS / sizeof *RINGS; ring++) {
        for (size_t i = 0; i < around.count && !touch.hit; i++) {
            col_vec beside = vec_along(nearest.point_b, around.directions[i], RINGS[ring] * rim);
            col_contact_result part = nearest_point(self, self->met, beside);
            touch = isfinite(part.distance) ? look_toward(self, distance, part.point_b) : NO_HIT;
        }
    }
    return touch;
}

/* For a body whose first touch, at `entry`, is hidden. */
static col_ray_hit search_for_part_in_view(const encounter *self, double entry) {
    col_ray_hit on_line = strike_with_line(self, self->cast->ray);
    col_shape room;
    placed_shape shape = beam_shape_of(self->cast, self->met, &room);
    double last = on_line.hit ? on_line.distance
                              : lesser(beam_exit(self->through, self->cast, self->met, entry),
                                       beam_range(self->cast, &shape));
    int steps = last > entry ? SEARCH_STEPS : 0;
    for (int step = 0; step <= steps && self->through->status == COL_OK; step++) {
        double distance = entry + (last - entry) * step / SEARCH_STEPS;
        col_ray_hit touch = on_line.hit && step == steps ? on_line : look_round(self, distance);
        if (touch.hit) {
            return touch;
        }
    }
    return NO_HIT;
}

/* What comes of a first touch: the body struck, or what is in the way of it, or nothing. */
static col_ray_hit outcome_of(const encounter *self, const col_ray_hit *touch) {
    col_ray_hit obstacle = obstacle_to(self, touch);
    if (!obstacle.hit) {
        return *touch;
    }
    col_ray_hit later = search_for_part_in_view(self, touch->distance);
    bool is_bystander = self->cast->target && self->cast->target != self->met->seen;
    return later.hit || is_bystander ? later : obstacle;
}

static rank rank_of(const col_ray_hit *hit) {
    return rank_at(hit->distance, hit->point, hit->piece.body);
}

/* No outcome comes sooner than its first touch, so the best one so far bounds the walk. */
static col_ray_hit first_outcome(view *through, const beam *cast) {
    col_ray_hit first = NO_HIT;
    double limit = cast->ray->max_distance;
    beam_walk walk;
    beam_walk_start(&walk, through, cast);
    sighting found;
    while (beam_walk_next(&walk, limit, &found)) {
        col_ray_hit hit = beam_strike(through, cast, &found, limit);
        if (!hit.hit || (first.hit && hit.distance > limit)) {
            continue;
        }
        hit = outcome_of(&(encounter){through, cast, &found, NULL, 0}, &hit);
        if (hit.hit && (!first.hit || rank_precedes(rank_of(&hit), rank_of(&first)))) {
            first = hit;
            limit = lesser(limit, hit.distance + rank_of(&hit).margin);
        }
    }
    return first;
}

col_ray_hit thick_shot_first(view *through, const beam *cast) {
    bool may_be_hidden = false;
    beam watched = *cast;
    watched.started_in_a_body = &may_be_hidden;
    col_ray_hit touch = beam_first(through, &watched);
    sighting met;
    bool is_hidden = may_be_hidden && touch.hit &&
                     beam_find(through, cast, touch.piece.body, &met) &&
                     obstacle_to(&(encounter){through, cast, &met, NULL, 0}, &touch).hit;
    return is_hidden ? first_outcome(through, cast) : touch;
}

/* There must be room after the `count` hits, which are in order. */
static void insert_in_order(col_ray_hit *hits, size_t count, const col_ray_hit *added) {
    for (; count > 0 && hits[count - 1].distance > added->distance; count--) {
        hits[count] = hits[count - 1];
    }
    hits[count] = *added;
}

/* Moves each touch on to where its body comes into view, and drops it if that never happens. */
static void keep_those_in_view(view *through, const beam *cast, col_ray_hits *hits) {
    size_t kept = 0;
    for (size_t i = 0; i < hits->count && through->status == COL_OK; i++) {
        col_ray_hit touch = hits->items[i];
        sighting met;
        beam_find(through, cast, touch.piece.body, &met);
        col_ray_hit hit = outcome_of(&(encounter){through, cast, &met, hits->items, kept}, &touch);
        if (hit.piece.body == touch.piece.body) {
            hit.exit_distance = greater(touch.exit_distance, hit.distance);
            insert_in_order(hits->items, kept++, &hit);
        }
    }
    hits->count = kept;
}

/* A body that was hit for being in the way is not in the list, or is further down it. */
static void put_first(view *through, const beam *cast, col_ray_hit first, col_ray_hits *hits) {
    size_t place = 0;
    while (place < hits->count && hits->items[place].piece.body != first.piece.body) {
        place++;
    }
    if (!array_reserve(&hits->items, &hits->capacity, place + 1, sizeof first)) {
        view_fail(through, COL_NO_MEMORY);
        return;
    }
    sighting met;
    beam_find(through, cast, first.piece.body, &met);
    first.exit_distance = beam_exit(through, cast, &met, first.distance);
    hits->count += place == hits->count;
    memmove(hits->items + 1, hits->items, place * sizeof first);
    hits->items[0] = first;
}

void thick_shot_all(view *through, const beam *cast, const col_ray_hit *first, col_ray_hits *hits) {
    beam_all(through, cast, hits);
    keep_those_in_view(through, cast, hits);
    if (first->hit && through->status == COL_OK) {
        put_first(through, cast, *first, hits);
    }
}
