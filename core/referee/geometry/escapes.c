/*
 * Finds a sunk mover's ways out. Those that it had serve for as long as they clear the obstacles.
 * Of the obstacles left, the one that it met first gives a new way, toward the side that it came
 * from, or else the nearest; and so on until none is left.
 */
#include "core/referee/geometry/cast.h"
#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/overlap.h"
#include "core/world/history.h"

/* A way out that comes from a triangle's rim, with a cosine above this to its face, is the face's.
 */
#define NEARLY_SQUARE 0.95

/* A way out that only leads into more obstacles counts as longer by this many times their depth. */
#define DEAD_END 3

/* Shrinking a shape shortens its ways out by at most about this many times the margin. */
#define DEEPEST_CORNER 3

enum { MAX_ROUNDS = 3 * MAX_WAYS_OUT, MAX_DIRECTIONS = 9 };

/*
 * How the side of an obstacle is known, in the order in which they are dealt with. A mover that was
 * put inside things also grazes their neighbours, which must not give it ways of their own.
 */
typedef enum side_source { SIDE_NEAREST, SIDE_RUN_INTO, SIDE_GROWN_INTO, SIDE_NONE } side_source;

typedef struct side {
    side_source source;
    double rank; /* among those of one source, the least comes first */
    col_vec normal;
    obstacle met;
} side;

/* One look at all the obstacles that the shape overlaps. */
typedef struct survey {
    contact_search base;
    overlap *sunk;
    const last_place *came_from;
    double needed[MAX_WAYS_OUT]; /* to clear the obstacles that each way serves */
    double fronts[MAX_WAYS_OUT]; /* how far along each the obstacle that needs most reaches */
    side first;                  /* of the obstacles that none serves */
    bool former_is_clear;
} survey;

/* The game may have put the mover anywhere, and then where it was says nothing. */
static bool is_far(const survey *state, col_vec place) {
    const convex *whole = &state->sunk->self->form.whole;
    return vec_distance(place, state->sunk->position) > 2 * (whole->size + whole->radius);
}

/* Where the mover would be if it had stayed still beside this body. */
static col_vec place_beside(const survey *state, const body *owner) {
    const character *self = state->sunk->self;
    col_vec last = state->came_from->fitted.pose.position;
    const view *through = self->near->through;
    col_vec carried = vec_add(
        last, body_carry(through->world, owner, state->came_from->seen_at, through->at, last));
    return is_far(state, last) && is_far(state, carried) ? state->sunk->position : carried;
}

static convex former_at(const overlap *sunk, col_vec position) {
    /* As small as claims let it be, since that is all that is known to have been clear. */
    return mover_shape_at(&sunk->former, sunk->former.sink + sunk->former.skin, position);
}

/* A body that has turned cannot be swept back, but the mover's last pose can be turned with it. */
static bool was_beside_turned(const survey *state, const obstacle *met, contact *beside) {
    const fit *fitted = &state->came_from->fitted;
    surroundings *near = state->sunk->self->near;
    const view *through = near->through;
    col_pose from;
    col_pose to;
    if (!body_poses_between(through->world, met->owner, state->came_from->seen_at, through->at,
                            &from, &to) ||
        quat_equal(from.rotation, to.rotation) || is_far(state, fitted->pose.position)) {
        return false;
    }
    col_pose turned = pose_carried(&from, &to, &fitted->pose);
    mover_shape form;
    mover_shape_init(&form, fitted->defined, &turned);
    convex shape = mover_shape_at(&form, form.sink + form.skin, turned.position);
    *beside = obstacle_contact(near, met, &shape);
    return beside->distance > 0;
}

/* The history may have lost the start of a body's move, which is then taken back farther. */
static col_vec place_before_meeting(const survey *state, const obstacle *met, col_vec before) {
    const overlap *sunk = state->sunk;
    const mover_shape *form = &sunk->self->form;
    col_vec back = vec_sub(before, sunk->position);
    if (met->owner->since <= sunk->former_time || vec_length(back) <= form->skin) {
        return before;
    }
    convex former = former_at(sunk, before);
    if (obstacle_contact(sunk->self->near, met, &former).distance >
        -sunk->former.inner_radius / 2) {
        return before; /* the nearest way out is still the right one */
    }
    double length = obstacle_exit(sunk->self->near, met, &former, vec_unit(back));
    bool is_near = length > 0 && length <= 2 * (form->whole.size + form->whole.radius);
    return is_near ? vec_along(before, vec_unit(back), length + form->skin) : before;
}

static side side_of(survey *state, const contact *found, col_vec before) {
    const overlap *sunk = state->sunk;
    contact beside;
    if (was_beside_turned(state, found->met, &beside)) {
        return (side){SIDE_RUN_INTO, beside.distance, beside.normal, *found->met};
    }
    before = place_before_meeting(state, found->met, before);
    convex former = former_at(sunk, before);
    passage run;
    col_vec motion = vec_sub(sunk->position, before);
    bool meets = obstacle_sweep(found->met, &former, motion, 1, &state->base.base, &run);
    if (meets && run.started_overlapping) {
        return (side){SIDE_NEAREST, found->distance, found->normal, *found->met};
    }
    if (meets) {
        return (side){SIDE_RUN_INTO, run.fraction, run.touch.normal, *found->met};
    }
    former = former_at(sunk, sunk->position);
    contact apart = obstacle_contact(sunk->self->near, found->met, &former);
    return (side){SIDE_GROWN_INTO, apart.distance, apart.normal, *found->met};
}

static bool is_surer(const side *first, const side *second, double rounding) {
    if (first->source != second->source) {
        return first->source < second->source;
    }
    return fabs(first->rank - second->rank) > rounding
               ? first->rank < second->rank
               : obstacle_precedes(&first->met, &second->met);
}

static double front_of(const obstacle *met, col_vec direction) {
    return vec_dot(met->shape.center, direction) + convex_reach(&met->shape, direction);
}

/*
 * `moved` is how far the obstacle and the mover have closed in, other than by the mover's doing. Of
 * the ways that need not grow, the shortest serves: a long one may clear a piece only by its rim.
 */
static bool is_served(survey *state, const obstacle *met, double moved) {
    const overlap *sunk = state->sunk;
    double skin = sunk->self->form.skin;
    int best = -1;
    double best_length = INFINITY;
    double least_lack = 2 * moved + skin;
    for (int i = 0; i < sunk->ways.count; i++) {
        const escape *way = &sunk->ways.items[i];
        double length = obstacle_exit(sunk->self->near, met, &state->base.shape, way->direction);
        double lack = greater(length - way->length, skin);
        if (lack < least_lack || (lack == least_lack && length < best_length)) {
            best = i;
            best_length = length;
            least_lack = lack;
        }
    }
    if (best >= 0 && best_length > state->needed[best]) {
        state->needed[best] = best_length;
        state->fronts[best] = front_of(met, sunk->ways.items[best].direction);
    }
    return best >= 0;
}

static void visit_overlapped(contact_search *search, const contact *found) {
    survey *state = (survey *)search;
    const overlap *sunk = state->sunk;
    if (found->met->owner->since <= sunk->former_time) {
        convex former = former_at(sunk, sunk->position);
        state->former_is_clear &=
            obstacle_contact(sunk->self->near, found->met, &former).distance >= 0;
    }
    col_vec before = place_beside(state, found->met->owner);
    if (!is_served(state, found->met, vec_distance(before, sunk->position))) {
        side next = side_of(state, found, before);
        if (is_surer(&next, &state->first, CLEAR_BANDS * TOUCHING_BAND)) {
            state->first = next;
        }
    }
}

/* An obstacle's own nearest way out may lead only into its neighbour, so its faces are tried too.
 */
static int list_directions(const character *self, const side *nearest, col_vec *directions) {
    const convex *shape = &nearest->met.shape;
    int count = 0;
    directions[count++] = self->rule.gravity > 0 ? self->rule.up : nearest->normal;
    directions[count++] = nearest->normal;
    if (nearest->met.is_flat) {
        directions[count++] = nearest->met.face;
        directions[count++] = vec_negate(nearest->met.face);
    } else if (convex_has_axes(shape)) {
        for (int axis = 0; axis < (shape->planar ? 2 : 3); axis++) {
            directions[count++] = shape->axes.axis[axis];
            directions[count++] = vec_negate(shape->axes.axis[axis]);
        }
    }
    return count;
}

/* Whether a body that was there before the mover was sunk is in the way. */
static bool is_walled_off(const survey *state, col_vec shift) {
    const overlap *sunk = state->sunk;
    if (!state->former_is_clear) {
        return false;
    }
    character former = *sunk->self;
    former.form = sunk->former;
    former.sunk = NULL;
    former.unchanged_since = sunk->former_time;
    return !character_can_pass(&former, sunk->position, vec_add(sunk->position, shift));
}

/* A cost above `most` may be given as any other above it. */
static double cost_of_leaving(const survey *state, const obstacle *met, col_vec direction,
                              double most) {
    const character *self = state->sunk->self;
    convex shape = state->base.shape;
    double length = obstacle_exit(self->near, met, &shape, direction);
    if (length > COL_MAX_COORDINATE) {
        return INFINITY;
    }
    /* One piece of a solid says nothing of the way out of the whole, which is followed to its end.
     */
    double cost = COL_MAX_COORDINATE / 2;
    if (!met->shape.hidden_sides || met->is_flat) {
        shape.center = vec_along(shape.center, direction, length);
        cost = length + DEAD_END * contacts_depth(self->near, &shape, self->form.skin);
    }
    cost =
        lesser(cost, contacts_exit(self->near, &state->base.shape, direction, lesser(cost, most)));
    return is_walled_off(state, vec_scale(direction, length)) ? cost + COL_MAX_COORDINATE : cost;
}

static col_vec nearest_way(const survey *state) {
    const character *self = state->sunk->self;
    col_vec directions[MAX_DIRECTIONS];
    int count = list_directions(self, &state->first, directions);
    col_vec best = state->first.normal;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double cost = cost_of_leaving(state, &state->first.met, directions[i], least);
        if (cost < least - self->form.skin) {
            best = directions[i];
            least = cost;
        }
    }
    return best;
}

static void add_way(const survey *state) {
    escapes *ways = &state->sunk->ways;
    const character *self = state->sunk->self;
    const obstacle *met = &state->first.met;
    col_vec direction =
        state->first.source == SIDE_NEAREST ? nearest_way(state) : state->first.normal;
    double squareness = vec_dot(direction, met->face);
    if (fabs(squareness) > NEARLY_SQUARE) {
        direction = vec_scale(met->face, copysign(1, squareness));
    }
    escape *likest = NULL;
    double likeness = ways->count < MAX_WAYS_OUT ? SAME_WAY : 0;
    for (escape *way = ways->items; way < ways->items + ways->count; way++) {
        if (vec_dot(way->direction, direction) > likeness) {
            likest = way;
            likeness = vec_dot(way->direction, direction);
        }
    }
    if (!likest && ways->count < MAX_WAYS_OUT) {
        likest = &ways->items[ways->count++];
        *likest = (escape){direction, 0};
    }
    if (likest) {
        double length = obstacle_exit(self->near, met, &state->base.shape, likest->direction);
        likest->length =
            greater(likest->length, lesser(length, COL_MAX_COORDINATE) + self->form.skin);
    }
}

typedef struct flush_search {
    contact_search base;
    survey *state;
    int way;
} flush_search;

static void visit_flush(contact_search *search, const contact *found) {
    const flush_search *flush = (const flush_search *)search;
    survey *state = flush->state;
    const character *self = state->sunk->self;
    col_vec direction = state->sunk->ways.items[flush->way].direction;
    if (fabs(front_of(found->met, direction) - state->fronts[flush->way]) <= self->form.skin) {
        double length = obstacle_exit(self->near, found->met, &state->base.shape, direction);
        state->needed[flush->way] = greater(state->needed[flush->way], length);
    }
}

/* A shape that sticks right through one piece of a wall may meet the next only on its way out. */
static void clear_flush_pieces(survey *state) {
    const overlap *sunk = state->sunk;
    for (int i = 0; i < sunk->ways.count; i++) {
        double tried = 0;
        for (int round = 0; round < MAX_ROUNDS && state->needed[i] > tried; round++) {
            tried = state->needed[i];
            convex shifted = state->base.shape;
            shifted.center = vec_along(shifted.center, sunk->ways.items[i].direction, tried);
            flush_search search = {.base.visit = visit_flush, .state = state, .way = i};
            contacts_visit(sunk->self->near, &shifted, -sunk->self->form.skin, &search.base);
        }
    }
}

/* A way that still serves gets no longer, or each move could take the mover in by its skin. */
static void fit_lengths(escapes *ways, const double *needed, double skin) {
    int kept = 0;
    for (int i = 0; i < ways->count; i++) {
        escape way = ways->items[i];
        bool serves = needed[i] <= way.length + skin / 2;
        way.length = serves ? lesser(way.length, needed[i] + skin) : needed[i] + skin;
        if (needed[i] > 0) {
            ways->items[kept++] = way;
        }
    }
    ways->count = kept;
}

typedef struct center_search {
    contact_search base;
    const overlap *sunk;
    bool is_open;
} center_search;

static void visit_center(contact_search *search, const contact *found) {
    center_search *state = (center_search *)search;
    const overlap *sunk = state->sunk;
    const mover_shape *form = &sunk->self->form;
    convex center;
    convex_sphere(&center, vec_add(sunk->position, form->whole.center), form->skin,
                  form->whole.planar);
    for (int i = 0; i < sunk->ways.count; i++) {
        const escape *way = &sunk->ways.items[i];
        passage out;
        state->is_open &= !obstacle_sweep(
            found->met, &center, vec_scale(way->direction, way->length), 1, &search->base, &out);
    }
}

static witness_kind choose_witness(const survey *state) {
    const overlap *sunk = state->sunk;
    if (state->former_is_clear) {
        return WITNESS_FORMER;
    }
    bool can_be_freed =
        sunk->ways.count == 1 &&
        !character_is_sunk(sunk->self, sunk->margin, overlap_freed_position(sunk, sunk->position));
    return can_be_freed ? WITNESS_FREED : WITNESS_NONE;
}

NOT_INLINED void overlap_find(overlap *found, const character *self, double margin,
                              col_vec position, const last_place *came_from) {
    *found =
        (overlap){self, margin, position, *came_from->ways, .former_time = came_from->fitted.time};
    mover_shape_init(&found->former, came_from->fitted.defined, &came_from->fitted.pose);
    for (int i = 0; i < found->ways.count; i++) {
        found->ways.items[i].length += DEEPEST_CORNER * (self->form.sink - margin);
    }
    convex shape = mover_shape_at(&self->form, margin, position);
    survey state;
    for (int round = 1;; round++) {
        state = (survey){.base.visit = visit_overlapped,
                         .sunk = found,
                         .came_from = came_from,
                         .first.source = SIDE_NONE,
                         .former_is_clear = true};
        contacts_visit(self->near, &shape, 0, &state.base);
        if (state.first.source == SIDE_NONE || round == MAX_ROUNDS) {
            break;
        }
        add_way(&state);
    }
    clear_flush_pieces(&state);
    fit_lengths(&found->ways, state.needed, self->form.skin);
    center_search center = {.base.visit = visit_center, .sunk = found, .is_open = true};
    contacts_visit(self->near, &shape, 0, &center.base);
    found->guards_center = center.is_open;
    found->witness = choose_witness(&state);
}
