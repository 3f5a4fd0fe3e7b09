/* Two 3D boxes, by their fifteen separating axes: three faces of each, and nine pairs of edges. */
#include "core/pair/closed_forms.h"

/* Box a as box b sees it. */
typedef struct box_view {
    double turn[3][3]; /* turn[i][j]: b's axis i along a's axis j */
    double offset[3];
    double half_a[3], half_b[3];
} box_view;

static inline void view_boxes(const convex_pair *pair, box_view *view) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            view->turn[i][j] = vec_dot(pair->b->axes.axis[i], pair->a->axes.axis[j]);
        }
        view->offset[i] = vec_dot(pair->b->axes.axis[i], pair->offset);
        view->half_a[i] = vec_coordinate(pair->a->half_extents, i);
        view->half_b[i] = vec_coordinate(pair->b->half_extents, i);
    }
}

static inline double widest_face_gap(const box_view *view) {
    double widest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double along_a = 0;
        double reach_a = 0;
        double reach_b = 0;
        for (int j = 0; j < 3; j++) {
            along_a += view->offset[j] * view->turn[j][i];
            reach_a += view->half_a[j] * fabs(view->turn[i][j]);
            reach_b += view->half_b[j] * fabs(view->turn[j][i]);
        }
        widest = greater(widest, fabs(view->offset[i]) - view->half_b[i] - reach_a);
        widest = greater(widest, fabs(along_a) - view->half_a[i] - reach_b);
    }
    return widest;
}

/* The gap along b's axis i crossed with a's axis j, times the length of that product. */
static inline double edge_gap(const box_view *view, int i, int j) {
    int i1 = (i + 1) % 3;
    int i2 = (i + 2) % 3;
    int j1 = (j + 1) % 3;
    int j2 = (j + 2) % 3;
    double along = view->offset[i2] * view->turn[i1][j] - view->offset[i1] * view->turn[i2][j];
    double reach_b =
        view->half_b[i1] * fabs(view->turn[i2][j]) + view->half_b[i2] * fabs(view->turn[i1][j]);
    double reach_a =
        view->half_a[j1] * fabs(view->turn[i][j2]) + view->half_a[j2] * fabs(view->turn[i][j1]);
    return fabs(along) - reach_a - reach_b;
}

relation collide_box_box(convex_pair *pair) {
    if (pair->radius != 0) {
        return UNDECIDED;
    }
    box_view view;
    view_boxes(pair, &view);
    double widest = widest_face_gap(&view);
    if (clear_relation(pair, widest) != SUNK) {
        return clear_relation(pair, widest);
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            /* Parallel edges give no axis, and none is needed. */
            bool parallel = view.turn[(i + 1) % 3][j] == 0 && view.turn[(i + 2) % 3][j] == 0;
            widest = greater(widest, parallel ? -INFINITY : edge_gap(&view, i, j));
        }
    }
    pair->effort += 2;
    return clear_relation(pair, widest);
}
