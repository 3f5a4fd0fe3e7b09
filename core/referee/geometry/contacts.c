/* Contacts with each obstacle near a shape, and sweeps back toward it from beyond them. */
#include "core/referee/geometry/contacts.h"

#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/one_way.h"
#include "core/referee/geometry/round_sweep.h"

/* A way out passes through at most this many layers of obstacles. */
enum { MAX_LAYERS_LEFT = 12 };

/* A sweep back toward an obstacle starts this share of the shape's size clear of it. */
#define HEAD_START 0.01

typedef struct depth_search {
    contact_search base;
    deepest_contact deepest;
} depth_search;

typedef struct exit_search {
    obstacle_search base;
    surroundings *near;
    col_vec direction;
    double rounding;
    double longest;
} exit_search;

static contact contact_from(const obstacle *met, const separation *gap) {
    return (contact){gap->distance, vec_add(met->shape.center, gap->on_b), gap->normal, met};
}

static bool is_plainly_apart(const convex *shape, const obstacle *met, double within) {
    passage unused;
    if (round_sweep_applies(shape, met) && shape->radius + within > 0) {
        return round_sweep(shape, shape->radius + within, met, &(col_vec){0}, 0, &unused) == MISSES;
    }
    return met->is_flat && stays_apart(shape, met, vec_all(0), met->face, within);
}

NOT_INLINED static bool carries(const contact_search *search, const contact *found) {
    one_way_touch touch = {found->met, found->point, found->normal, search->position,
                           search->position};
    return one_way_carries(search->carried, &touch);
}

static void visit_obstacle(obstacle_search *base, const obstacle *met) {
    contact_search *search = (contact_search *)base;
    if ((met->is_one_way && !search->carried) ||
        is_plainly_apart(&search->shape, met, base->within)) {
        base->effort++;
        return;
    }
    convex_pair pair = pair_within(&search->shape, &met->shape, base->work);
    separation gap;
    bool is_near = pair_contact(&pair, greater(base->within, 0), &gap);
    search_count(base, &pair);
    if (is_near && gap.distance < base->within) {
        contact found = contact_from(met, &gap);
        if (!met->is_one_way || carries(search, &found)) {
            search->visit(search, &found);
        }
    }
}

static void visit_within(surroundings *near, const convex *shape, double within,
                         contact_search *search) {
    search->base = (obstacle_search){.shape = shape, .within = within};
    search->shape = *shape;
    surroundings_search(near, &search->base, visit_obstacle);
}

void contacts_visit(surroundings *near, const convex *shape, double within,
                    contact_search *search) {
    search->carried = NULL;
    visit_within(near, shape, within, search);
}

void contacts_visit_ground(const character *self, col_vec position, const convex *shape,
                           double within, contact_search *search) {
    search->carried = self;
    search->position = position;
    visit_within(self->near, shape, within, search);
}

static void visit_depth(contact_search *search, const contact *found) {
    depth_search *state = (depth_search *)search;
    if (-found->distance > state->deepest.depth) {
        state->deepest = (deepest_contact){-found->distance, found->normal};
    }
}

double contacts_depth(surroundings *near, const convex *shape, double least) {
    depth_search state = {.base.visit = visit_depth};
    contacts_visit(near, shape, -least, &state.base);
    return state.deepest.depth;
}

deepest_contact contacts_deepest_ground(const character *self, col_vec position,
                                        const convex *shape, double least) {
    depth_search state = {.base.visit = visit_depth};
    contacts_visit_ground(self, position, shape, -least, &state.base);
    return state.deepest;
}

contact obstacle_contact(surroundings *near, const obstacle *met, const convex *shape) {
    convex_pair pair = pair_within(shape, &met->shape, near->through->work);
    separation gap;
    pair_contact(&pair, INFINITY, &gap);
    surroundings_count(near, &pair);
    return contact_from(met, &gap);
}

bool obstacle_overlaps(surroundings *near, const obstacle *met, const convex *shape, double least) {
    convex_pair pair = pair_within(shape, &met->shape, near->through->work);
    separation gap;
    bool overlaps = !is_plainly_apart(shape, met, -least) && pair_contact(&pair, 0, &gap) &&
                    gap.distance < -least;
    surroundings_count(near, &pair);
    return overlaps;
}

static double halfspace_exit(const convex *halfspace, const convex *shape, col_vec direction) {
    double depth = convex_reach(shape, vec_negate(halfspace->normal)) -
                   vec_dot(halfspace->normal, vec_sub(shape->center, halfspace->center));
    double leaving = vec_dot(halfspace->normal, direction);
    if (depth <= 0) {
        return 0;
    }
    return leaving > PARALLEL ? depth / leaving : INFINITY;
}

/* How far the shape must go to be wholly past an obstacle that has an end. */
static double length_to_pass(const obstacle *met, const convex *shape, col_vec direction) {
    return vec_dot(vec_sub(met->shape.center, shape->center), direction) +
           convex_reach(&met->shape, direction) + convex_reach(shape, vec_negate(direction));
}

double obstacle_exit(surroundings *near, const obstacle *met, const convex *shape,
                     col_vec direction) {
    if (convex_is_endless(&met->shape)) {
        return halfspace_exit(&met->shape, shape, direction);
    }
    double beyond = length_to_pass(met, shape, direction);
    if (beyond <= 0) {
        return 0;
    }
    beyond += HEAD_START * (shape->size + fabs(shape->radius));
    convex returning = *shape;
    returning.center = vec_along(shape->center, direction, beyond);
    convex_pair pair = pair_within(&returning, &met->shape, near->through->work);
    passage found;
    bool meets = pair_sweep(&pair, vec_scale(direction, -beyond), 1, &found);
    surroundings_count(near, &pair);
    return meets ? (1 - found.fraction) * beyond : 0;
}

/* Among many small pieces, most end short of one that was seen before. */
static void visit_exit(obstacle_search *search, const obstacle *met) {
    exit_search *state = (exit_search *)search;
    const convex *shape = search->shape;
    search->effort++;
    bool is_passed =
        !convex_is_endless(&met->shape) &&
        length_to_pass(met, shape, state->direction) < state->longest - state->rounding;
    if (!is_passed && !met->is_one_way &&
        obstacle_overlaps(state->near, met, shape, state->rounding)) {
        double length = obstacle_exit(state->near, met, shape, state->direction);
        state->longest = greater(state->longest, length);
    }
}

double contacts_exit(surroundings *near, const convex *shape, col_vec direction, double most) {
    double rounding = CLEAR_BANDS * touching_band(convex_magnitude(shape));
    double length = 0;
    for (int layer = 0; layer < MAX_LAYERS_LEFT && length <= most; layer++) {
        convex moved = *shape;
        moved.center = vec_along(shape->center, direction, length);
        exit_search state = {{.shape = &moved}, near, direction, rounding, 0};
        surroundings_search(near, &state.base, visit_exit);
        if (state.longest == 0) {
            return length;
        }
        length += state.longest;
    }
    return INFINITY;
}
