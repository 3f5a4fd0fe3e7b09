/*
 * Footing. The shrunk shape, which no legal position lets overlap anything, is cast first and
 * settles most cases. The widened one may reach into walls, where it meets buried seams, so what
 * it finds is confirmed by short rays.
 */
#include "core/referee/ground.h"

#include "core/referee/inner_hull.h"
#include "core/world/rays.h"

/* A surface whose normal rises less than this (about a degree) is a wall, and no kind of ground. */
#define LEAST_UPWARD 0.02

/* How far beside an edge its face is looked for, in skins. */
#define BESIDE 20

/* What a short ray usually costs. */
enum { RAY_EFFORT = 20 };

typedef struct wide_search {
    walker_search base;
    const walker *mover;
    double widening, raised, length;
    ground *best;
} wide_search;

bool slope_is_walkable(const walker *mover, col_vec normal) {
    return height_of(&mover->rule, normal) >= mover->rule.slope_cosine - TOUCHING_BAND;
}

static col_ray_hit look(const walker *mover, col_vec from, col_vec to) {
    col_ray ray = {from, vec_sub(to, from), vec_distance(from, to)};
    if (col_vec_normalize(&ray.direction) != COL_OK) {
        return (col_ray_hit){.hit = false};
    }
    mover->through->cast_effort += RAY_EFFORT;
    return beam_first(mover->through, &(beam){.ray = &ray});
}

bool touch_is_ledge(const walker *mover, col_touch *touch, col_vec piece_center, col_vec eye) {
    col_vec up = mover->rule.up;
    if (height_of(&mover->rule, touch->normal) < LEAST_UPWARD) {
        return false;
    }
    double beside = BESIDE * mover->skin;
    double lift = beside * (1 + 2 * mover->rule.slope_tangent);
    col_vec inward = vec_unit_or(vec_across(vec_sub(piece_center, touch->point), up), vec_all(0));
    col_vec over = vec_along(vec_along(touch->point, inward, beside), up, lift);
    col_ray_hit face = look(mover, over, vec_along(over, up, -2 * lift));
    if (!face.hit || face.inside || !slope_is_walkable(mover, face.normal) ||
        look(mover, eye, over).hit) {
        return false;
    }
    touch->normal = face.normal;
    return true;
}

/* A seam in a wall is touched like a slope, but just above it there is only wall. */
static bool touch_is_slope(const walker *mover, const col_touch *touch) {
    double lift = BESIDE * mover->skin;
    col_vec over = vec_along(touch->point, mover->rule.up, lift);
    col_ray_hit face = look(mover, vec_along(over, touch->normal, lift),
                            vec_along(over, touch->normal, -2 * lift));
    return !face.hit || (!face.inside && height_of(&mover->rule, face.normal) >= LEAST_UPWARD);
}

static double reach_down(const walker *mover) {
    const col_mover *settings = mover->rule.settings;
    return settings->jump_height + settings->tolerance + 2 * mover->skin;
}

/* An upright capsule lands on its lower ball, which is cheaper to cast and passes fewer pieces. */
static bump cast_down(const walker *mover, double margin, col_vec position, double length) {
    const convex *shape = &mover->shape;
    col_vec up = mover->rule.up;
    col_vec motion = vec_scale(up, -length);
    if (shape->kind != CORE_SEGMENT ||
        vec_square(vec_across(shape->half_axis, up)) > square(TOUCHING_BAND)) {
        return walker_cast(mover, margin, position, motion);
    }
    walker ball = *mover;
    col_vec lower_end = vec_add(shape->center, convex_support(shape, motion));
    convex_sphere(&ball.shape, lower_end, shape->radius, shape->planar);
    return walker_cast(&ball, margin, position, motion);
}

static void cast_shrunk(const walker *mover, col_vec position, ground *best) {
    double margin = CLEAR_OF_WALLS * mover->sink;
    double length = reach_down(mover) + 2 * margin / greater(mover->rule.slope_cosine, 0.5);
    bump found = cast_down(mover, margin, position, length);
    if (!found.hit || !slope_is_walkable(mover, found.touch.normal)) {
        return;
    }
    double sunk = walker_shrinkage(mover, margin, found.touch.normal) /
                  height_of(&mover->rule, found.touch.normal);
    *best = (ground){found.fraction * length - sunk, found.touch, found.struck, INFINITY};
}

static void visit_wide(piece_search *search, convex_pair *pair, const operand *piece) {
    wide_search *state = (wide_search *)search;
    const walker *mover = state->mover;
    ground *best = state->best;
    passage found;
    bool meets = pair_sweep(pair, *search->motion, search->limit, &found);
    mover->through->cast_effort += pair->effort;
    if (!meets) {
        return;
    }
    col_touch touch = {piece->piece, vec_add(piece->convex.center, found.touch.on_b),
                       found.touch.normal};
    double upward = height_of(&mover->rule, touch.normal);
    double drop = found.fraction * state->length - state->raised;
    double gap = drop + state->widening / greater(upward, mover->rule.slope_cosine);
    if (upward < LEAST_UPWARD || gap >= best->gap - mover->skin) {
        return;
    }
    col_vec eye = vec_along(pair->a->center, *search->motion, found.fraction);
    if (touch_is_ledge(mover, &touch, piece->convex.center, eye)) {
        *best = (ground){gap, touch, state->base.struck, best->steep_gap};
        search->limit = lesser(search->limit, (gap + state->raised) / state->length);
    } else if (drop < best->steep_gap && touch_is_slope(mover, &touch)) {
        best->steep_gap = greater(drop, 0);
    }
}

static void cast_widened(const walker *mover, col_vec position, ground *best) {
    double widening = mover->rule.settings->tolerance + mover->skin;
    double raised = widening + CLEAR_OF_WALLS * mover->sink;
    double length = raised + reach_down(mover);
    col_vec motion = vec_scale(mover->rule.up, -length);
    double limit = lesser((best->gap + raised - widening) / length, 1);
    wide_search state = {{{.visit = visit_wide, .motion = &motion, .limit = limit}, NULL},
                         mover,
                         widening,
                         raised,
                         length,
                         best};
    walker_visit(mover, -widening, vec_along(position, mover->rule.up, raised), &state.base);
}

ground ground_under(const walker *mover, col_vec position) {
    ground best = {.gap = INFINITY, .steep_gap = INFINITY};
    if (mover->rule.gravity == 0) {
        return best;
    }
    cast_shrunk(mover, position, &best);
    if (!ground_is_underfoot(mover, &best)) {
        cast_widened(mover, position, &best);
    }
    if (best.steep_gap >= best.gap) {
        best.steep_gap = INFINITY;
    }
    if (best.gap > reach_down(mover)) {
        best.gap = INFINITY;
        best.platform = NULL;
    }
    best.gap = greater(best.gap, -mover->sink);
    return best;
}
