/* Chooses the code for two convex shapes: a fast path if one answers, or else the general path. */
#include "core/base/cpu.h"
#include "core/pair/closed_forms.h"
#include "core/pair/hulls.h"
#include "core/pair/portal.h"
#include "core/pair/seams.h"
#include "core/pair/sides.h"

typedef struct closed_forms {
    /* Serves where a query has no form of its own, or `sweep_until` declines. */
    nearest_form nearest;
    way_out_form way_out;
    relation (*collide)(convex_pair *pair);
    outcome (*contact)(convex_pair *pair, separation *result);
    outcome (*sweep)(convex_pair *pair, col_vec motion, passage *result);
    outcome (*sweep_until)(convex_pair *pair, col_vec motion, double limit, passage *result);
} closed_forms;

/* By the kinds of a and b, the earlier first. Lines serve in `collide` alone. */
static const closed_forms CLOSED_FORMS[CORE_KINDS][CORE_KINDS] = {
    [CORE_POINT][CORE_POINT] = {nearest_point_point, .sweep = sweep_point_point},
    [CORE_POINT][CORE_SEGMENT] = {nearest_point_segment, .sweep_until = sweep_round_culled},
    [CORE_POINT][CORE_TRIANGLE] = {nearest_point_triangle, .sweep_until = sweep_round_culled},
    [CORE_POINT][CORE_BOX] = {nearest_point_box, way_out_point_box,
                              .sweep_until = sweep_round_culled},
    [CORE_POINT][CORE_CYLINDER] = {nearest_point_curved, .way_out = way_out_point_curved},
    [CORE_POINT][CORE_CONE] = {nearest_point_curved, .way_out = way_out_point_curved},
    [CORE_SEGMENT][CORE_SEGMENT] = {nearest_segment_segment, .sweep_until = sweep_round_culled},
    [CORE_SEGMENT][CORE_TRIANGLE] = {nearest_segment_triangle, way_out_segment_triangle,
                                     .sweep_until = sweep_round_culled},
    [CORE_SEGMENT][CORE_BOX] = {nearest_segment_box, way_out_segment_box,
                                .sweep_until = sweep_round_culled},
    [CORE_BOX][CORE_BOX] = {.collide = collide_box_box, contact_box_box, sweep_box_box},
};
static const closed_forms WITH_CURVED = {
    .collide = collide_with_curved, contact_with_curved, .sweep_until = sweep_with_curved};
static const closed_forms WITH_HALFSPACE = {
    .collide = collide_with_halfspace, contact_with_halfspace, sweep_with_halfspace};
static const closed_forms WITH_LINE = {.collide = collide_with_line};

static const closed_forms *forms_for(const convex_pair *pair) {
    if (convex_is_endless(pair->b)) {
        return pair->b->kind == CORE_LINE ? &WITH_LINE : &WITH_HALFSPACE;
    }
    if (convex_is_curved(pair->b) && pair->a->kind >= CORE_SEGMENT && pair->a->kind <= CORE_BOX) {
        return &WITH_CURVED;
    }
    return &CLOSED_FORMS[pair->a->kind][pair->b->kind];
}

static bool needs_swap(const convex_pair *pair) {
    return pair->a->kind > pair->b->kind;
}

static void swap_shapes(convex_pair *pair) {
    const convex *a = pair->a;
    pair->a = pair->b;
    pair->b = a;
    pair->offset = vec_negate(pair->offset);
}

/* Restates a swapped pair's result for the pair as given, whose a is at `offset` from its b. */
static void swap_back(separation *result, col_vec offset) {
    if (result->distance > -INFINITY) {
        result->on_b = vec_add(offset, vec_along(result->on_b, result->normal, result->distance));
        result->normal = vec_negate(result->normal);
    }
}

static relation collide_in_order(convex_pair *pair) {
    const closed_forms *forms = forms_for(pair);
    relation found = UNDECIDED;
    if (pair->a->planar && planar_has_sides(pair)) {
        found = planar_collide(pair);
    } else if (forms->collide) {
        found = forms->collide(pair);
    } else if (forms->nearest) {
        found = collide_by_nearest(pair, forms->nearest);
    } else if (pair->b->kind == CORE_HULL) {
        found = collide_by_portal(pair);
    }
    return found == UNDECIDED ? general_collide(pair) : found;
}

NOT_INLINED relation pair_collide(convex_pair *pair) {
    if (!needs_swap(pair)) {
        return collide_in_order(pair);
    }
    swap_shapes(pair);
    relation found = collide_in_order(pair);
    swap_shapes(pair);
    return found;
}

static bool contact_in_order(convex_pair *pair, double reach, separation *result) {
    const closed_forms *forms = forms_for(pair);
    outcome found = DECLINED;
    if (forms->contact) {
        found = forms->contact(pair, result);
    } else if (forms->nearest) {
        found = contact_by_nearest(pair, forms->nearest, forms->way_out, result);
    } else if (pair->a->kind == CORE_HULL && pair->b->kind == CORE_HULL) {
        found = contact_small_hulls(pair, reach, result);
    }
    return found == DECLINED ? general_contact(pair, reach, result) : found == HITS;
}

bool pair_separation(convex_pair *pair, double reach, separation *result) {
    if (!needs_swap(pair)) {
        return contact_in_order(pair, reach, result);
    }
    swap_shapes(pair);
    bool found = contact_in_order(pair, reach, result);
    swap_shapes(pair);
    if (found) {
        swap_back(result, pair->offset);
    }
    return found;
}

NOT_INLINED bool pair_contact(convex_pair *pair, double reach, separation *result) {
    bool found = pair_separation(pair, reach, result);
    if (found && pair_has_seams(pair) && fabs(result->distance) <= pair->band) {
        result->normal = normal_without_seams(pair, pair->offset, vec_all(0), result);
    }
    return found;
}

static bool sweep_in_order(convex_pair *pair, col_vec motion, double limit, passage *result) {
    const closed_forms *forms = forms_for(pair);
    outcome found = DECLINED;
    if (forms->sweep) {
        found = forms->sweep(pair, motion, result);
    } else if (forms->sweep_until) {
        found = forms->sweep_until(pair, motion, limit, result);
    } else if (pair->b->kind == CORE_HULL) {
        found = sweep_by_portal(pair, motion, limit, result);
    }
    if (found == DECLINED && forms->nearest && !forms->sweep) {
        found = sweep_by_nearest(pair, forms->nearest, motion, limit, result);
    }
    return found == DECLINED ? general_sweep(pair, motion, limit, result) : found == HITS;
}

static bool sweep_in_any_order(convex_pair *pair, col_vec motion, double limit, passage *result) {
    if (!needs_swap(pair)) {
        return sweep_in_order(pair, motion, limit, result);
    }
    swap_shapes(pair);
    bool hit = sweep_in_order(pair, vec_negate(motion), limit, result);
    swap_shapes(pair);
    if (hit) {
        swap_back(&result->touch, vec_along(pair->offset, motion, result->fraction));
    }
    return hit;
}

NOT_INLINED bool pair_sweep(convex_pair *pair, col_vec motion, double limit, passage *result) {
    bool hit = sweep_in_any_order(pair, motion, limit, result);
    if (hit && pair_has_seams(pair) && !result->started_overlapping) {
        col_vec offset = vec_along(pair->offset, motion, result->fraction);
        col_vec normal = normal_without_seams(pair, offset, motion, &result->touch);
        result->touch.normal = vec_dot(normal, motion) < 0 ? normal : result->touch.normal;
    }
    return hit;
}
