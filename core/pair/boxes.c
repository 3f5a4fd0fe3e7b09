/* Two 3D boxes, by their fifteen separating axes: three faces of each, and nine pairs of edges. */
#include "core/pair/closed_forms.h"

/* Axes 0 to 2 are b's, 3 to 5 are a's, and 6 + 3i + j is b's axis i crossed with a's axis j. */
enum { FACE_AXES = 6, AXES = 15 };

/* Box a as box b sees it. */
typedef struct box_view {
    double turn[3][3]; /* turn[i][j]: b's axis i along a's axis j */
    double half_a[3], half_b[3];
} box_view;

static inline box_view view_boxes(const convex_pair *pair) {
    box_view view;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            view.turn[i][j] = vec_dot(pair->b->axes.axis[i], pair->a->axes.axis[j]);
        }
        view.half_a[i] = vec_coordinate(pair->a->half_extents, i);
        view.half_b[i] = vec_coordinate(pair->b->half_extents, i);
    }
    return view;
}

/* A vector along each axis. Those of edges are not of unit length. */
static inline void project(const convex_pair *pair, const box_view *view, col_vec vector,
                           double *along) {
    for (int i = 0; i < 3; i++) {
        along[i] = vec_dot(pair->b->axes.axis[i], vector);
        along[3 + i] = vec_dot(pair->a->axes.axis[i], vector);
    }
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        for (int j = 0; j < 3; j++) {
            along[FACE_AXES + 3 * i + j] =
                along[last] * view->turn[next][j] - along[next] * view->turn[last][j];
        }
    }
}

static inline double edge_axis_square(const box_view *view, int i, int j) {
    return square(view->turn[(i + 1) % 3][j]) + square(view->turn[(i + 2) % 3][j]);
}

/* How far both boxes together reach along each axis. Parallel edges give no axis, and need none. */
static inline void find_reaches(const box_view *view, double *reach) {
    for (int i = 0; i < 3; i++) {
        reach[i] = view->half_b[i];
        reach[3 + i] = view->half_a[i];
        for (int j = 0; j < 3; j++) {
            reach[i] += view->half_a[j] * fabs(view->turn[i][j]);
            reach[3 + i] += view->half_b[j] * fabs(view->turn[j][i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double of_b = view->half_b[(i + 1) % 3] * fabs(view->turn[(i + 2) % 3][j]) +
                          view->half_b[(i + 2) % 3] * fabs(view->turn[(i + 1) % 3][j]);
            double of_a = view->half_a[(j + 1) % 3] * fabs(view->turn[i][(j + 2) % 3]) +
                          view->half_a[(j + 2) % 3] * fabs(view->turn[i][(j + 1) % 3]);
            reach[FACE_AXES + 3 * i + j] =
                of_b > 0 || edge_axis_square(view, i, j) > 0 ? of_a + of_b : 1;
        }
    }
}

static bool are_plain_boxes(const convex_pair *pair) {
    return pair->radius == 0 && !pair->a->planar;
}

relation collide_box_box(convex_pair *pair) {
    if (!are_plain_boxes(pair)) {
        return UNDECIDED;
    }
    box_view view = view_boxes(pair);
    double along[AXES];
    double reach[AXES];
    project(pair, &view, pair->offset, along);
    find_reaches(&view, reach);
    double widest = -INFINITY;
    for (int axis = 0; axis < AXES; axis++) {
        widest = greater(widest, fabs(along[axis]) - reach[axis]);
    }
    pair->effort += 2;
    return clear_relation(pair, widest);
}

static bool box_holds(const convex *box, col_vec offset, double tolerance) {
    col_vec beyond = beyond_box(basis_inward(&box->axes, offset), box->half_extents);
    return vec_magnitude(beyond) <= tolerance;
}

/* Where the lines of two edges pass nearest, on b's. */
static col_vec edges_meet_on_b(col_vec on_a, col_vec edge_a, col_vec on_b, col_vec edge_b) {
    col_vec across = vec_across(edge_b, edge_a);
    return vec_along(on_b, edge_b, vec_dot(vec_sub(on_a, on_b), across) / vec_square(across));
}

/*
 * The touch along one axis, with a at `offset` and `gap` beyond b. False unless its corner lies
 * over the face, or its edges cross: the proof that this is where the boxes come nearest.
 */
static bool touch_along(const convex_pair *pair, int axis, col_vec offset, double gap,
                        separation *touch) {
    const basis *of_a = &pair->a->axes;
    const basis *of_b = &pair->b->axes;
    col_vec edge_b = of_b->axis[axis < FACE_AXES ? axis % 3 : axis / 3 - 2];
    col_vec edge_a = of_a->axis[axis % 3];
    col_vec normal = axis < 3           ? edge_b
                     : axis < FACE_AXES ? edge_a
                                        : vec_unit(vec_cross(edge_b, edge_a));
    normal = vec_scale(normal, copysign(1, vec_dot(normal, offset)));
    col_vec center_a = vec_along(offset, normal, -gap);
    col_vec corner_a = vec_add(center_a, box_support(pair->a, vec_negate(normal)));
    col_vec corner_b = box_support(pair->b, normal);
    col_vec on_b = axis < 3           ? corner_a
                   : axis < FACE_AXES ? corner_b
                                      : edges_meet_on_b(corner_a, edge_a, corner_b, edge_b);
    *touch = (separation){gap, normal, on_b};
    double tolerance = CERTIFIED * pair->size;
    return box_holds(pair->b, on_b, tolerance) &&
           box_holds(pair->a, vec_sub(on_b, center_a), tolerance);
}

static inline int index_of_greatest(const double *values) {
    int found = 0;
    double greatest = values[0];
    for (int axis = 1; axis < AXES; axis++) {
        found = values[axis] > greatest ? axis : found;
        greatest = greater(greatest, values[axis]);
    }
    return found;
}

outcome contact_box_box(convex_pair *pair, separation *result) {
    if (!are_plain_boxes(pair)) {
        return DECLINED;
    }
    box_view view = view_boxes(pair);
    double along[AXES];
    double gaps[AXES];
    project(pair, &view, pair->offset, along);
    find_reaches(&view, gaps);
    for (int axis = 0; axis < AXES; axis++) {
        int edges = axis - FACE_AXES;
        double length_squared = edges < 0 ? 1 : edge_axis_square(&view, edges / 3, edges % 3);
        if (length_squared > 0 && length_squared < WELL_CONDITIONED) {
            return DECLINED;
        }
        gaps[axis] = (fabs(along[axis]) - gaps[axis]) / sqrt(length_squared);
    }
    pair->effort += 6;
    int axis = index_of_greatest(gaps);
    if (touch_along(pair, axis, pair->offset, gaps[axis], result)) {
        return HITS;
    }
    if (clear_relation(pair, gaps[axis]) != SUNK) {
        return DECLINED;
    }
    separation_by_exit(pair, result->normal, -gaps[axis], result);
    return HITS;
}

/* The boxes overlap while they do on every axis: from the last entry to the first exit. */
outcome sweep_box_box(convex_pair *pair, col_vec motion, passage *result) {
    if (!are_plain_boxes(pair)) {
        return DECLINED;
    }
    box_view view = view_boxes(pair);
    double along[AXES];
    double speeds[AXES];
    double reach[AXES];
    project(pair, &view, pair->offset, along);
    project(pair, &view, motion, speeds);
    find_reaches(&view, reach);
    double entries[AXES];
    /* When the boxes, grown and shrunk by a margin, overlap. */
    double near_from = 0;
    double near_until = 1;
    double sunk_from = 0;
    double sunk_until = 1;
    for (int axis = 0; axis < AXES; axis++) {
        double pace = 1 / greater(fabs(speeds[axis]), NEGLIGIBLE_LENGTH);
        double ahead = -along[axis] * copysign(1, speeds[axis]);
        double margin = CLEAR_BANDS * pair->band * pace;
        double exit = (ahead + reach[axis]) * pace;
        entries[axis] = (ahead - reach[axis]) * pace;
        near_from = greater(near_from, entries[axis] - margin);
        near_until = lesser(near_until, exit + margin);
        sunk_from = greater(sunk_from, entries[axis] + margin);
        sunk_until = lesser(sunk_until, exit - margin);
    }
    pair->effort += 6;
    if (near_from > near_until) {
        return MISSES;
    }
    int axis = index_of_greatest(entries);
    *result = (passage){.fraction = entries[axis]};
    col_vec offset = vec_along(pair->offset, motion, entries[axis]);
    bool is_sure =
        near_from > 0 && sunk_from < sunk_until &&
        (axis < FACE_AXES || edge_axis_square(&view, axis / 3 - 2, axis % 3) > WELL_CONDITIONED);
    return is_sure && touch_along(pair, axis, offset, 0, &result->touch) ? HITS : DECLINED;
}
