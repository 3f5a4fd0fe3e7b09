/*
 * Whether the figures share a point is decided exactly. Crossings with an arc are irrational, so
 * the rest is worked in doubles, and outlines nearer than `blur`, a few roundings, coincide.
 */
#include "core/planar/round.h"

#include "core/math/bounds.h"
#include "core/math/tolerance.h"
#include "core/planar/area.h"
#include "core/planar/nearest.h"
#include "core/planar/region.h"
#include "core/planar/straight.h"

typedef struct overlap {
    const figure *round, *other;
    double blur;
    col_vec point; /* one that they share */
    stretches split;
} overlap;

static bounds bounds_of(const figure *round) {
    bounds axis =
        bounds_with((bounds){round->corners[0], round->corners[0]}, figure_corner(round, 1));
    return bounds_grown(axis, round->radius);
}

static double blur_of(const figure *round) {
    bounds box = bounds_of(round);
    return PLACEMENT_ROUNDING * bounds_magnitude(&box) + NEGLIGIBLE_LENGTH;
}

static const stretch *stretch_at(const overlap *state, size_t index) {
    return &state->split.items[index % state->split.count];
}

/* The next stretch after `index`, round and round, that does not lie so. There must be one. */
static size_t next_unlike(const overlap *state, size_t index, location skipped) {
    do {
        index++;
    } while (stretch_at(state, index)->lies == skipped);
    return index;
}

/* Whether the round figure's outline runs straight from one of its points to another. */
static bool runs_straight(const overlap *state, col_vec from, col_vec to) {
    const figure *round = state->round;
    col_vec axis = border_direction(&round->edge);
    double length = vec_distance(round->corners[0], figure_corner(round, 1));
    double leaves = vec_dot(vec_sub(from, round->corners[0]), axis);
    double arrives = vec_dot(vec_sub(to, round->corners[0]), axis);
    int side = border_side(&round->edge, from);
    return round->kind == FIGURE_SEGMENT && side == border_side(&round->edge, to) &&
           side * (leaves - arrives) >= 0 && lesser(leaves, arrives) >= -state->blur &&
           greater(leaves, arrives) <= length + state->blur;
}

/* Whether no arc of either figure bounds the region. */
static bool is_straight_edged(const overlap *state) {
    bool has_inside = false;
    for (size_t i = 0; i < state->split.count; i++) {
        const stretch *part = stretch_at(state, i);
        if (part->lies == OUTSIDE) {
            continue;
        }
        size_t next = next_unlike(state, i, OUTSIDE);
        if (part->is_arc ||
            (next > i + 1 && !runs_straight(state, part->end, stretch_at(state, next)->start))) {
            return false;
        }
        has_inside |= part->lies == INSIDE;
    }
    return has_inside;
}

/* Makes the region the hull of the stretches that are not outside. */
static bool close_on_stretches(const overlap *state, col_region *region) {
    for (size_t i = 0; i < state->split.count; i++) {
        const stretch *part = stretch_at(state, i);
        if (part->lies == OUTSIDE) {
            continue;
        }
        bool follows_on = i > 0 && part[-1].edge == part->edge && part[-1].lies != OUTSIDE;
        if (follows_on) {
            region->points.count--; /* a point in the middle of an edge is no corner */
        }
        if (!(follows_on || region_add(region, part->start)) || !region_add(region, part->end)) {
            return false;
        }
    }
    return (region->points.count > 0 || region_add(region, state->point)) && region_close(region);
}

/* Outlines that run together before they change sides cross at both ends of that run. */
static bool add_crossing(const overlap *state, col_vec from, col_vec to, col_region *region) {
    /* A tangent stays within the blur for this long, and that is no run. */
    double tangent_length = sqrt(8 * state->blur * state->round->radius);
    if (vec_distance(from, to) <= tangent_length) {
        return region_add(region, vec_middle(from, to));
    }
    return region_add(region, from) && region_add(region, to);
}

static bool be_curved(overlap *state, col_region *region) {
    for (size_t i = 0; i < state->split.count; i++) {
        const stretch *part = stretch_at(state, i);
        if (part->lies == ALONG) {
            continue;
        }
        const stretch *next = stretch_at(state, next_unlike(state, i, ALONG));
        if (next->lies != part->lies && !add_crossing(state, part->end, next->start, region)) {
            return false;
        }
    }
    region->kind = COL_REGION_CURVED;
    region->point = state->point;
    region->area = shared_area(state->round, state->other, &state->split);
    return true;
}

/* For a bounded figure that reaches well into the round one. */
static bool describe(overlap *state, bool has_area, col_region *region) {
    bool had_memory = split_outline(state->other, state->round, state->blur, &state->split);
    if (had_memory) {
        had_memory = has_area && !is_straight_edged(state) ? be_curved(state, region)
                                                           : close_on_stretches(state, region);
    }
    col_free(state->split.items);
    return had_memory;
}

static bool is_thicker_than(const col_region *polygon, double thickness) {
    double length = 0;
    for (size_t i = 0; i < polygon->points.count; i++) {
        length = greater(length, vec_distance(polygon->point, polygon->points.items[i]));
    }
    return polygon->area > 2 * length * thickness;
}

/* Cropping exactly to a box well clear of the round figure tames endless and huge ones. */
static bool crop_and_describe(overlap state, col_region *region) {
    bounds box = bounds_grown(bounds_of(state.round), state.round->radius + 4 * state.blur);
    const col_vec corners[] = {vec(box.min.x, box.min.y, 0), vec(box.max.x, box.min.y, 0),
                               vec(box.max.x, box.max.y, 0), vec(box.min.x, box.max.y, 0)};
    figure window = figure_of_corners(corners, 4);
    col_region cropped = {0};
    bool had_memory = straight_region(state.other, &window, &cropped);
    if (had_memory) {
        figure near = figure_of_corners(cropped.points.items, cropped.points.count);
        state.other = &near;
        had_memory = describe(&state, is_thicker_than(&cropped, state.blur), region);
    }
    col_free(cropped.points.items);
    return had_memory;
}

bool round_region(const figure *round, const figure *other, col_region *region) {
    overlap state = {.round = round, .other = other, .blur = blur_of(round)};
    if (other->radius > 0) {
        state.blur = greater(state.blur, blur_of(other));
    }
    if (!straight_region(round, other, region)) {
        return false;
    }
    bool cores_meet = region->kind != COL_REGION_EMPTY;
    if (cores_meet && round->radius <= state.blur) {
        return true;
    }
    state.point = region->point;
    region_clear(region);
    if (!cores_meet) {
        nearness nearest = find_nearness(round, other, state.blur);
        if (nearest.gap > 0) {
            return true;
        }
        if (nearest.gap >= -state.blur) {
            return region_add(region, nearest.first) && region_add(region, nearest.last) &&
                   region_close(region);
        }
        state.point = nearest.point;
    }
    bool is_round = other->radius > 0 && other->radius > blur_of(other);
    return is_round ? describe(&state, true, region) : crop_and_describe(state, region);
}
