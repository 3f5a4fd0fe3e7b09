/* Closed forms for halfspaces and 2D lines, which have no support points. */
#include "core/pair/closed_forms.h"

static bool are_parallel(col_vec first, col_vec second) {
    return vec_square(vec_cross(first, second)) <= square(PARALLEL);
}

/* Only halfspaces that face each other can be drawn apart. */
static separation between_halfspaces(const convex_pair *pair) {
    col_vec normal = pair->b->normal;
    if (!are_parallel(normal, pair->a->normal) || vec_dot(normal, pair->a->normal) > 0) {
        return (separation){-INFINITY, vec_all(0), vec_all(0)};
    }
    col_vec midway = vec_scale(vec_across(pair->offset, normal), 0.5);
    return separation_of(pair, vec_dot(normal, pair->offset), normal, midway);
}

outcome contact_with_halfspace(convex_pair *pair, separation *result) {
    if (pair->a->kind == CORE_HALFSPACE) {
        *result = between_halfspaces(pair);
        return HITS;
    }
    col_vec normal = pair->b->normal;
    col_vec deepest = vec_add(pair->offset, convex_support(pair->a, vec_negate(normal)));
    pair->effort += support_effort(pair->a);
    *result = separation_of(pair, vec_dot(normal, deepest), normal, vec_across(deepest, normal));
    return HITS;
}

relation collide_with_halfspace(convex_pair *pair) {
    separation gap;
    contact_with_halfspace(pair, &gap);
    return relation_at(pair, gap.distance);
}

outcome sweep_with_halfspace(convex_pair *pair, col_vec motion, passage *result) {
    contact_with_halfspace(pair, &result->touch);
    double distance = result->touch.distance;
    result->fraction = 0;
    result->started_overlapping = distance < -pair->band;
    if (result->started_overlapping) {
        return HITS;
    }
    col_vec normal = result->touch.normal;
    double closing = -vec_dot(normal, motion);
    if (closing <= PARALLEL * vec_length(motion) || distance - closing >= -pair->band) {
        return MISSES;
    }
    if (distance > pair->band) {
        result->fraction = distance / closing;
        result->touch.distance = 0;
        result->touch.on_b =
            vec_along(result->touch.on_b, vec_across(motion, normal), result->fraction);
    }
    return HITS;
}

relation collide_with_line(convex_pair *pair) {
    const convex *other = pair->a;
    col_vec normal = pair->b->normal;
    if (convex_is_endless(other) && !are_parallel(normal, other->normal)) {
        return SUNK;
    }
    if (other->kind == CORE_HALFSPACE) {
        return relation_at(pair, -vec_dot(other->normal, pair->offset));
    }
    double height = vec_dot(normal, pair->offset);
    double above = height - convex_reach(other, vec_negate(normal));
    double below = -height - convex_reach(other, normal);
    pair->effort += 2 * support_effort(other);
    return relation_at(pair, greater(above, below));
}
