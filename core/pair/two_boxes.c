/*
 * Whether two 3D boxes overlap, by the fifteen axes of boxes.c, three at a time. One rotation, from
 * a to b, takes the place of both boxes' axes. Only signs are gathered, so nothing branches.
 */
#include "core/math/double4.h"
#include "core/pair/unplaced.h"

/*
 * The margin, as a share of the size. Rotations that are as far from unit as is valid spoil an axis
 * by that much only if its edges are too nearly parallel to need one.
 */
#define UNSURE_GAP 1e-5

/* Each has a sign bit set once some axis has shown it. */
typedef struct findings {
    double4_bits apart, not_sunk;
    double margin;
} findings;

/* Lane i of `by[n]` holds coordinate i + n. The fourth lane repeats the first. */
typedef struct rolled {
    double4 by[3];
} rolled;

/* From `by[0]`. */
static inline void roll(rolled *value) {
    value->by[1] = __builtin_shufflevector(value->by[0], value->by[0], 1, 2, 0, 1);
    value->by[2] = __builtin_shufflevector(value->by[0], value->by[0], 2, 0, 1, 2);
}

static inline void fill(rolled *filled, col_vec from) {
    filled->by[0] = (double4){from.x, from.y, from.z, from.x};
    roll(filled);
}

static inline void cross(double4 *product, const rolled *a, const rolled *b) {
    *product = a->by[1] * b->by[2] - a->by[2] * b->by[1];
}

/* An axis of no length, from parallel edges, shows nothing. */
static inline void try_axes(findings *found, const double4 *along, const double4 *reach,
                            const double4 *length) {
    double4 depth = *reach - (double4)((double4_bits)*along & INT64_MAX);
    found->apart |= (double4_bits)(depth + found->margin);
    found->not_sunk |= (double4_bits)(depth - found->margin * *length);
}

static inline bool has_a_sign(const double4_bits *bits) {
    double4_bits halves = *bits | __builtin_shufflevector(*bits, *bits, 2, 3, 0, 1);
    return (halves[0] | halves[1]) < 0;
}

/*
 * Box a as box b sees it. The rotation is held by its diagonals: lane i of `turn[d]` is b's axis i
 * along a's axis i + d, counting round from Z to X.
 */
typedef struct box_view {
    rolled turn[3];
    rolled spread[3]; /* the same without signs */
    rolled half_a, half_b, offset;
} box_view;

/* As basis_of, for the rotation with that vector part and that W. */
static inline void view_turn(box_view *view, const rolled *about, double w) {
    const double4 *part = about->by;
    view->turn[0].by[0] = 1 - 2 * (part[1] * part[1] + part[2] * part[2]);
    view->turn[1].by[0] = 2 * part[0] * part[1] - 2 * w * part[2];
    view->turn[2].by[0] = 2 * part[0] * part[2] + 2 * w * part[1];
#pragma GCC unroll 3
    for (int d = 0; d < 3; d++) {
        roll(&view->turn[d]);
        for (int by = 0; by < 3; by++) {
            view->spread[d].by[by] = (double4)((double4_bits)view->turn[d].by[by] & INT64_MAX);
        }
    }
}

/* As quat_multiply and pose_inward. */
static inline void view_poses(box_view *view, const col_pose *a, const col_pose *b) {
    col_vec about_a = vec(a->rotation.x, a->rotation.y, a->rotation.z);
    col_vec about_b = vec(b->rotation.x, b->rotation.y, b->rotation.z);
    rolled of_a;
    rolled of_b;
    fill(&of_a, about_a);
    fill(&of_b, about_b);
    rolled about;
    cross(&about.by[0], &of_a, &of_b);
    about.by[0] += b->rotation.w * of_a.by[0] - a->rotation.w * of_b.by[0];
    roll(&about);
    view_turn(view, &about, a->rotation.w * b->rotation.w + vec_dot(about_a, about_b));

    rolled apart;
    fill(&apart, vec_sub(a->position, b->position));
    rolled aside;
    cross(&aside.by[0], &apart, &of_b);
    roll(&aside);
    double4 inward;
    cross(&inward, &aside, &of_b);
    view->offset.by[0] = apart.by[0] + 2 * (b->rotation.w * aside.by[0] + inward);
    roll(&view->offset);
}

static inline void try_faces(findings *found, const box_view *view) {
    const double4 unit = {1, 1, 1, 1};
    double4 along_a = view->turn[0].by[0] * view->offset.by[0] +
                      view->turn[1].by[2] * view->offset.by[2] +
                      view->turn[2].by[1] * view->offset.by[1];
    double4 reach_a = view->half_a.by[0];
    double4 reach_b = view->half_b.by[0];
#pragma GCC unroll 3
    for (int d = 0; d < 3; d++) {
        int back = (3 - d) % 3;
        reach_a += view->spread[d].by[back] * view->half_b.by[back];
        reach_b += view->spread[d].by[0] * view->half_a.by[d];
    }
    try_axes(found, &along_a, &reach_a, &unit);
    try_axes(found, &view->offset.by[0], &reach_b, &unit);
}

/* In lane i, across b's axis i and a's axis i + d. */
static inline void try_edges(findings *found, const box_view *view, int d) {
    int next = (d + 1) % 3;
    int last = (d + 2) % 3;
    const rolled *spread = view->spread;
    double4 along =
        view->offset.by[2] * view->turn[last].by[1] - view->offset.by[1] * view->turn[next].by[2];
    double4 of_b =
        view->half_b.by[1] * spread[next].by[2] + view->half_b.by[2] * spread[last].by[1];
    double4 of_a =
        view->half_a.by[next] * spread[last].by[0] + view->half_a.by[last] * spread[next].by[0];
    double4 reach = of_a + of_b;
    double4 length = spread[next].by[2] + spread[last].by[1];
    try_axes(found, &along, &reach, &length);
}

bool collide_boxes(const col_shape *a, const col_shape *b, col_collision *result) {
    if (a->dimensions == 2 || a->radius + b->radius != 0) {
        return false;
    }
    box_view view;
    view_poses(&view, &a->pose, &b->pose);
    fill(&view.half_a, a->as.half_extents);
    fill(&view.half_b, b->as.half_extents);
    col_vec both = vec_add(a->as.half_extents, b->as.half_extents);
    findings found = {.margin = WIDEST_BAND + UNSURE_GAP * (both.x + both.y + both.z)};
    try_faces(&found, &view);
    try_edges(&found, &view, 0);
    try_edges(&found, &view, 1);
    try_edges(&found, &view, 2);
    bool is_sunk = !has_a_sign(&found.not_sunk);
    *result = (col_collision){.overlap = is_sunk};
    return is_sunk != has_a_sign(&found.apart);
}
