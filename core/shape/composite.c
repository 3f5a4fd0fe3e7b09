/* What all shapes made of pieces share, and the one place where their scale is applied. */
#include "core/shape/composite.h"

#include "core/shape/posing.h"

/* Dividing a query by a smaller factor could overflow the trees' floats. */
#define LEAST_CULLING_FACTOR 1e-9

void composite_begin(composite *whole, const composite_kind *kind, int dimensions) {
    atomic_init(&whole->holders, 1);
    whole->kind = kind;
    whole->dimensions = dimensions;
    whole->is_shared = false;
    whole->box = bounds_empty();
    whole->bytes = 0;
}

static double extent_of(const bounds *box) {
    return bounds_are_endless(box) ? 0 : bounds_magnitude(box);
}

col_status composite_finish(composite *whole, col_status status, col_shape *shape) {
    if (status != COL_OK) {
        whole->kind->destroy(whole);
        return status;
    }
    /* A shape with no pieces meets nothing, but a world still has to keep it somewhere. */
    if (whole->box.min.x > whole->box.max.x) {
        whole->box = (bounds){vec_all(0), vec_all(0)};
    }
    whole->extent = extent_of(&whole->box);
    *shape = shape_blank(whole->kind->type, whole->dimensions);
    shape->as.scaled.geometry = whole;
    return COL_OK;
}

static bounds bounds_between(col_vec first, col_vec second) {
    return (bounds){vec_min(first, second), vec_max(first, second)};
}

bounds composite_box(const col_shape *shape) {
    const bounds *box = &composite_of(shape)->box;
    if (!composite_is_scaled(shape)) {
        return composite_is_posed(shape) ? posed_box(shape) : *box;
    }
    col_vec scale = shape->as.scaled.scale;
    return bounds_between(vec_multiply(box->min, scale), vec_multiply(box->max, scale));
}

double composite_extent(const col_shape *shape) {
    if (!composite_is_scaled(shape) && !composite_is_posed(shape)) {
        return composite_of(shape)->extent;
    }
    bounds box = composite_box(shape);
    return extent_of(&box);
}

bool scale_is_valid(col_vec scale) {
    return vec_is_valid(scale, 3) && vec_least(vec_abs(scale)) > 0;
}

bool composite_is_valid(const col_shape *shape) {
    const composite *whole = composite_of(shape);
    if (!whole || whole->kind->type != shape->type || whole->dimensions != shape->dimensions) {
        return false;
    }
    if (vec_is_zero(shape->as.scaled.scale)) {
        return true;
    }
    bounds box = composite_box(shape);
    return whole->kind->is_surface && scale_is_valid(shape->as.scaled.scale) &&
           length_is_valid(bounds_magnitude(&box));
}

/* Walks the geometry as it was made, on behalf of a walk of the scaled shape. */
typedef struct scaled_walk {
    piece_walk inner;
    piece_walk *outer;
    col_vec scale;
    bool mirrors;
} scaled_walk;

/* Zero for an axis that is squashed so flat that nothing is culled along it. */
static double inverse_factor(double factor) {
    return fabs(factor) < LEAST_CULLING_FACTOR ? 0 : 1 / factor;
}

/* Its keys are those of the walk's own query, so one limit serves both. */
static tree_query unscaled_query(const piece_walk *walk, col_vec scale) {
    tree_query query = walk->query;
    if (query.kind == TREE_PLANE) {
        query.direction = vec_multiply(query.direction, scale);
        return query;
    }
    col_vec inverse =
        vec(inverse_factor(scale.x), inverse_factor(scale.y), inverse_factor(scale.z));
    col_vec unculled = vec_scale(vec(inverse.x == 0, inverse.y == 0, inverse.z == 0), ENDLESS);
    bounds box =
        bounds_between(vec_multiply(query.box.min, inverse), vec_multiply(query.box.max, inverse));
    query.box.min = vec_max(vec_sub(box.min, unculled), vec_all(-ENDLESS));
    query.box.max = vec_min(vec_add(box.max, unculled), vec_all(ENDLESS));
    query.direction = vec_multiply(query.direction, inverse);
    /* With no distance to measure, the quicker test will do. */
    if (query.kind == TREE_NEAR && walk->limit > 0) {
        query.kind = TREE_NEAR_SCALED;
        query.direction = vec_max(vec_abs(scale), vec_all(LEAST_CULLING_FACTOR));
    }
    return query;
}

static void visit_scaled(piece_walk *inner, const composite_piece *piece) {
    scaled_walk *state = (scaled_walk *)inner;
    composite_piece scaled = *piece;
    /* A mirror would turn the corners the other way round, and so a front into a back. */
    scaled.corners[0] = vec_multiply(piece->corners[0], state->scale);
    scaled.corners[1] = vec_multiply(piece->corners[state->mirrors ? 2 : 1], state->scale);
    scaled.corners[2] = vec_multiply(piece->corners[state->mirrors ? 1 : 2], state->scale);
    state->outer->steps += inner->steps;
    inner->steps = 0;
    state->outer->visit(state->outer, &scaled);
    inner->limit = state->outer->limit;
    inner->finished = state->outer->finished;
}

static void walk_scaled(const composite *whole, col_vec scale, piece_walk *walk) {
    bool mirrors = ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
    scaled_walk state = {*walk, walk, scale, mirrors};
    state.inner.visit = visit_scaled;
    state.inner.query = unscaled_query(walk, scale);
    state.inner.steps = 0;
    whole->kind->walk(whole, &state.inner);
    walk->steps += state.inner.steps;
}

void composite_walk(const col_shape *shape, piece_walk *walk) {
    const composite *whole = composite_of(shape);
    if (composite_is_scaled(shape)) {
        walk_scaled(whole, shape->as.scaled.scale, walk);
    } else if (composite_is_posed(shape)) {
        posed_walk(shape, walk);
    } else {
        whole->kind->walk(whole, walk);
    }
}
