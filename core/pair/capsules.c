/* Closed forms for two capsules, whose cores are segments. */
#include "core/pair/closed_forms.h"

typedef struct nearest_points {
    col_vec away, on_b;
} nearest_points;

/* False for axes that are nearly but not quite parallel, where the nearest points are unsteady. */
static inline bool find_nearest_points(const convex_pair *pair, nearest_points *found) {
    col_vec axis_a = pair->a->half_axis;
    col_vec axis_b = pair->b->half_axis;
    double aa = vec_square(axis_a);
    double bb = vec_square(axis_b);
    double ab = vec_dot(axis_a, axis_b);
    double a_offset = vec_dot(axis_a, pair->offset);
    double b_offset = vec_dot(axis_b, pair->offset);
    double skew = aa * bb - ab * ab;
    double share_a = 0;
    if (skew > WELL_CONDITIONED * aa * bb) {
        share_a = clamp((ab * b_offset - bb * a_offset) / skew, -1, 1);
    } else if (aa * bb == 0 || !vec_is_zero(vec_cross(axis_a, axis_b))) {
        return false;
    }
    /* Each share in turn takes its best value for the other's, within its segment. */
    double share_b = clamp((b_offset + ab * share_a) * (1 / bb), -1, 1);
    share_a = clamp((ab * share_b - a_offset) * (1 / aa), -1, 1);
    found->on_b = vec_scale(axis_b, share_b);
    found->away = vec_sub(vec_along(pair->offset, axis_a, share_a), found->on_b);
    return true;
}

relation collide_segment_segment(convex_pair *pair) {
    nearest_points found;
    return find_nearest_points(pair, &found) ? relation_by_square(pair, vec_square(found.away))
                                             : UNDECIDED;
}

outcome contact_segment_segment(convex_pair *pair, separation *result) {
    nearest_points found;
    if (!find_nearest_points(pair, &found)) {
        return DECLINED;
    }
    return contact_by_nearest(pair, found.away, found.on_b, result);
}
