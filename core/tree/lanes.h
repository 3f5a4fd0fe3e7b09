/*
 * Tests all the slots of a node at once. Each test writes a key for every slot, and returns a
 * mask of those within the limit. The AVX2 forms do the same float operations as the portable
 * ones, so both walk a tree in the same order.
 */
#ifndef CORE_TREE_LANES_H
#define CORE_TREE_LANES_H

#include "core/tree/walk.h"

typedef unsigned (*node_test)(const tree_probe *probe, const tree_node *node, float limit,
                              float *keys);

static inline unsigned lanes_within(const float *keys, const float *limits) {
    unsigned mask = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        mask |= (unsigned)(keys[slot] <= limits[slot]) << slot;
    }
    return mask;
}

static inline unsigned lanes_cast(const tree_probe *probe, const tree_node *node, float limit,
                                  float *restrict keys) {
    float exits[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        keys[slot] = 0;
        exits[slot] = limit;
    }
    for (int axis = 0; axis < 3; axis++) {
        const tree_slabs *slabs = &probe->slabs;
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            float entry = (slabs->entry_from[axis] - node->rows[slabs->entry_row[axis]][slot]) *
                          slabs->entry_rate[axis];
            float exit = (slabs->exit_from[axis] - node->rows[slabs->exit_row[axis]][slot]) *
                         slabs->exit_rate[axis];
            keys[slot] = float_greater(keys[slot], entry);
            exits[slot] = float_lesser(exits[slot], exit);
        }
    }
    return lanes_within(keys, exits);
}

static inline unsigned lanes_near_by(const tree_probe *probe, four_floats factors,
                                     const tree_node *node, float limit, float *restrict keys) {
    float limits[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        keys[slot] = 0;
        limits[slot] = limit;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            float above = node->rows[axis][slot] - probe->box.max[axis];
            float below = probe->box.min[axis] - node->rows[axis + 3][slot];
            float gap = float_greater(float_greater(above, below), 0) * factors[axis];
            keys[slot] += gap * gap;
        }
    }
    return lanes_within(keys, limits);
}

static inline unsigned lanes_near(const tree_probe *probe, const tree_node *node, float limit,
                                  float *keys) {
    return lanes_near_by(probe, (four_floats){1, 1, 1, 1}, node, limit, keys);
}

static inline unsigned lanes_near_scaled(const tree_probe *probe, const tree_node *node,
                                         float limit, float *keys) {
    return lanes_near_by(probe, probe->factors, node, limit, keys);
}

static inline unsigned lanes_plane(const tree_probe *probe, const tree_node *node, float limit,
                                   float *keys) {
    unsigned mask = 0;
    col_vec normal = probe->direction;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] == TREE_NONE) {
            continue;
        }
        col_vec lowest =
            vec(node->rows[normal.x < 0 ? 3 : 0][slot], node->rows[normal.y < 0 ? 4 : 1][slot],
                node->rows[normal.z < 0 ? 5 : 2][slot]);
        keys[slot] = (float)clamp(vec_dot(normal, lowest) - probe->offset, -ENDLESS, ENDLESS);
        mask |= (unsigned)(keys[slot] <= limit) << slot;
    }
    return mask;
}

/* Copies the children of a node, and returns a mask of those that are not nodes. */
typedef unsigned (*child_copier)(const tree_node *node, uint32_t *copies);

static inline unsigned copy_children(const tree_node *node, uint32_t *copies) {
    unsigned leaves = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        copies[slot] = node->children[slot];
        leaves |= (unsigned)(node->children[slot] >= TREE_LEAF) << slot;
    }
    return leaves;
}

#if defined(__x86_64__)
#include <immintrin.h>

__attribute__((target("avx2"))) static inline unsigned copy_children_avx2(const tree_node *node,
                                                                          uint32_t *copies) {
    __m256i children = _mm256_loadu_si256((const __m256i *)node->children);
    _mm256_storeu_si256((__m256i *)copies, children);
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(children));
}

__attribute__((target("avx2"))) static inline __m256 times_at(const float *row, float from,
                                                              float rate) {
    __m256 offsets = _mm256_sub_ps(_mm256_set1_ps(from), _mm256_loadu_ps(row));
    return _mm256_mul_ps(offsets, _mm256_set1_ps(rate));
}

__attribute__((target("avx2"))) static inline unsigned
lanes_cast_avx2(const tree_probe *probe, const tree_node *node, float limit, float *keys) {
    const tree_slabs *slabs = &probe->slabs;
    __m256 entry[3];
    __m256 exit[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        entry[axis] = times_at(node->rows[slabs->entry_row[axis]], slabs->entry_from[axis],
                               slabs->entry_rate[axis]);
        exit[axis] = times_at(node->rows[slabs->exit_row[axis]], slabs->exit_from[axis],
                              slabs->exit_rate[axis]);
    }
    __m256 entries = _mm256_max_ps(_mm256_max_ps(_mm256_setzero_ps(), entry[0]),
                                   _mm256_max_ps(entry[1], entry[2]));
    __m256 exits = _mm256_min_ps(_mm256_min_ps(_mm256_set1_ps(limit), exit[0]),
                                 _mm256_min_ps(exit[1], exit[2]));
    _mm256_storeu_ps(keys, entries);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(entries, exits, _CMP_LE_OQ));
}

__attribute__((target("avx2"))) static inline unsigned
lanes_near_avx2(const tree_probe *probe, const tree_node *node, float limit, float *keys) {
    __m256 squares = _mm256_setzero_ps();
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        __m256 least = _mm256_loadu_ps(node->rows[axis]);
        __m256 greatest = _mm256_loadu_ps(node->rows[axis + 3]);
        __m256 above = _mm256_sub_ps(least, _mm256_set1_ps(probe->box.max[axis]));
        __m256 below = _mm256_sub_ps(_mm256_set1_ps(probe->box.min[axis]), greatest);
        __m256 gap = _mm256_max_ps(_mm256_max_ps(above, below), _mm256_setzero_ps());
        squares = _mm256_add_ps(squares, _mm256_mul_ps(gap, gap));
    }
    _mm256_storeu_ps(keys, squares);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(squares, _mm256_set1_ps(limit), _CMP_LE_OQ));
}
#endif

#endif
