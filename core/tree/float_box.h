/* Bounds in floats, rounded outward. */
#ifndef CORE_TREE_FLOAT_BOX_H
#define CORE_TREE_FLOAT_BOX_H

#include "core/math/bounds.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

/* x, y, z and a spare lane, for vector instructions. */
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

typedef struct float_box {
    four_floats min, max;
} float_box;

static inline float float_lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float float_greater(float a, float b) {
    return a > b ? a : b;
}

static inline four_floats floats_all(float value) {
    return (four_floats){value, value, value, value};
}

static inline four_floats floats_choose(four_ints mask, four_floats if_set, four_floats otherwise) {
    return (four_floats)((mask & (four_ints)if_set) | (~mask & (four_ints)otherwise));
}

static inline four_floats floats_lesser(four_floats a, four_floats b) {
#if defined(__x86_64__)
    return _mm_min_ps(a, b);
#else
    return floats_choose(a < b, a, b);
#endif
}

static inline four_floats floats_greater(four_floats a, four_floats b) {
#if defined(__x86_64__)
    return _mm_max_ps(a, b);
#else
    return floats_choose(a > b, a, b);
#endif
}

static inline four_floats floats_abs(four_floats values) {
    return (four_floats)((four_ints)values & INT32_MAX);
}

/* The least of the lanes, in each of them. */
static inline four_floats floats_least(four_floats lanes) {
    lanes = floats_lesser(lanes, (four_floats){lanes[2], lanes[3], lanes[0], lanes[1]});
    return floats_lesser(lanes, (four_floats){lanes[1], lanes[0], lanes[3], lanes[2]});
}

/* A bit for each lane in which a comparison held. */
static inline unsigned lanes_set(four_ints held) {
#if defined(__x86_64__)
    return (unsigned)_mm_movemask_ps((four_floats)held);
#else
    return (unsigned)((held[0] & 1) | (held[1] & 2) | (held[2] & 4) | (held[3] & 8));
#endif
}

/* A bit for each lane of several rows, one row after another, that is above `level`. */
static inline unsigned floats_above(const four_floats *rows, int count, four_floats level) {
    unsigned mask = 0;
#pragma GCC unroll 4
    for (int row = 0; row < count; row++) {
        mask |= lanes_set(rows[row] > level) << 4 * row;
    }
    return mask;
}

/* At least a float's last place, so wider than the rounding that gave it. */
static inline four_floats rounding_margins(four_floats values) {
    return floats_abs(values) * 0x1p-23F + 0x1p-100F;
}

static inline four_floats floats_of(col_vec vector) {
    return (four_floats){(float)vector.x, (float)vector.y, (float)vector.z, 0};
}

static inline float_box float_box_around(const bounds *box, col_vec origin) {
    four_floats min = floats_of(vec_sub(box->min, origin));
    four_floats max = floats_of(vec_sub(box->max, origin));
    return (float_box){min - rounding_margins(min), max + rounding_margins(max)};
}

static inline float_box float_box_empty(void) {
    return (float_box){{INFINITY, INFINITY, INFINITY, INFINITY},
                       {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

static inline void float_box_include(float_box *box, const float_box *other) {
    box->min = floats_lesser(box->min, other->min);
    box->max = floats_greater(box->max, other->max);
}

/* The spare lane does not count. */
static inline bool float_box_holds(const float_box *outer, const float_box *inner) {
    four_ints escapes = (inner->min < outer->min) | (inner->max > outer->max);
    return (lanes_set(escapes) & 7) == 0;
}

/* Whether no lane of `low` is above that of `high`. */
static inline bool floats_are_ordered(four_floats low, four_floats high) {
    return lanes_set(low > high) == 0;
}

static inline bool float_boxes_meet(const float_box *first, const float_box *second) {
    return floats_are_ordered(floats_greater(first->min, second->min),
                              floats_lesser(first->max, second->max));
}

/* Capped, so that no sum of costs overflows. */
static inline four_floats capped_lengths(four_floats least, four_floats greatest) {
    return floats_lesser(greatest - least, floats_all(1e12F));
}

/* A face, plus a little for an edge, so that flat and thin boxes still compare. */
static inline four_floats face_costs(four_floats lengths, four_floats widths) {
    return lengths * (widths + lengths / 256);
}

/* About half the surface. */
static inline float float_box_cost(const float_box *box) {
    four_floats size = capped_lengths(box->min, box->max);
    four_floats faces = face_costs(size, (four_floats){size[1], size[2], size[0], size[3]});
    return faces[0] + faces[1] + faces[2];
}

/* The same of a box in each lane. */
static inline four_floats size_costs(four_floats x, four_floats y, four_floats z) {
    return face_costs(x, y) + face_costs(y, z) + face_costs(z, x);
}

/* The same of three boxes, in the first three lanes. */
static inline four_floats float_box_costs(const float_box boxes[3]) {
    four_floats first = capped_lengths(boxes[0].min, boxes[0].max);
    four_floats second = capped_lengths(boxes[1].min, boxes[1].max);
    four_floats third = capped_lengths(boxes[2].min, boxes[2].max);
    four_floats x_and_y = {first[0], second[0], first[1], second[1]};
    four_floats z_and_spare = {first[2], second[2], first[3], second[3]};
    four_floats x = {x_and_y[0], x_and_y[1], third[0], third[0]};
    four_floats y = {x_and_y[2], x_and_y[3], third[1], third[1]};
    four_floats z = {z_and_spare[0], z_and_spare[1], third[2], third[2]};
    return size_costs(x, y, z);
}

#endif
