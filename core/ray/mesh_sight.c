/* Walks a mesh's tree breadth first, and sieves the leaves in the order that they were found. */
#include "core/ray/mesh_sight.h"

#include "core/tree/breadth_walk.h"

#if defined(__x86_64__)
/* An origin farther than this from the tree's could overflow, when multiplied by a rate. */
#define FARTHEST_FUSED 1e8

/*
 * Slabs whose `from` is already multiplied by the rate, which leaves one operation for each plane.
 * The product's rounding is as if the origin had moved, and the margin grows to cover that.
 */
static inline tree_slabs fused_slabs(const tree *within, const local_ray *ray, double distance) {
    double margin = CULLING_BANDS * ray->band + FLT_EPSILON * distance;
    tree_slabs slabs = tree_ray_slabs(within, ray->origin, margin, ray->direction);
    slabs.entry_from *= slabs.entry_rate;
    slabs.exit_from *= slabs.exit_rate;
    return slabs;
}

/* As whole numbers, which compare sooner, and in the same order wherever one is positive. */
__attribute__((target("avx2,fma"))) static inline __m256i fused_times(const float *row, float from,
                                                                      float rate) {
    __m256 times =
        _mm256_fnmadd_ps(_mm256_loadu_ps(row), _mm256_set1_ps(rate), _mm256_set1_ps(from));
    return _mm256_castps_si256(times);
}

/* As lanes_cast, for fused slabs and a positive limit. It writes no keys. */
__attribute__((target("avx2,fma"))) static inline unsigned
lanes_cast_fused(const tree_probe *probe, const tree_node *node, float limit, float *keys) {
    (void)keys;
    const tree_slabs *slabs = &probe->slabs;
    __m256i entries = _mm256_setzero_si256();
    __m256i exits = _mm256_castps_si256(_mm256_set1_ps(limit));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const float *entry_row = node->rows[slabs->entry_row[axis]];
        const float *exit_row = node->rows[slabs->exit_row[axis]];
        entries = _mm256_max_epi32(
            entries, fused_times(entry_row, slabs->entry_from[axis], slabs->entry_rate[axis]));
        exits = _mm256_min_epi32(
            exits, fused_times(exit_row, slabs->exit_from[axis], slabs->exit_rate[axis]));
    }
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(exits, entries)));
}

/* Stops at the first certain hit. Leaves found early are large, and have had time to arrive. */
static inline sieved sieve_leaves(const col_mesh *mesh, const breadth_walk *found,
                                  const local_ray *ray, double limit) {
    sieved all = {0, 0};
    for (size_t i = 0; i < found->leaf_count && !all.certain; i++) {
        uint32_t leaf = found->children[found->leaves[i]] & ~TREE_LEAF;
        sieved verdict = leaf_sieve(mesh, leaf, ray, limit);
        all = (sieved){all.possible | verdict.possible, verdict.certain};
    }
    return all;
}

__attribute__((target("avx2,fma"), flatten)) static outcome
sight_avx2(const col_mesh *mesh, const col_pose *pose, const col_ray *whole, int64_t *effort) {
    local_ray ray = ray_within(whole, pose, mesh->whole.extent);
    tree within = mesh->tree;
    within.node_step = TREE_ALIGNMENT; /* as in any mesh; a constant spares a multiplication */
    double distance = vec_magnitude(vec_sub(ray.origin, within.origin));
    if (distance > FARTHEST_FUSED) {
        return DECLINED;
    }
    tree_probe probe;
    probe.slabs = fused_slabs(&within, &ray, distance);
    float key_limit = (float)lesser(whole->max_distance + ray.band, FLT_MAX);
    uint32_t pending[TREE_MAX_HEIGHT * TREE_MOST_STACKED];
    size_t pending_count = 0;
    unsigned possible = 0;
    for (uint32_t node = mesh->tree.root;; node = pending[--pending_count]) {
        breadth_walk found;
        breadth_walk_from(&found, within, node, probe, key_limit, FEW_FOUND, lanes_cast_fused,
                          copy_children_avx2);
        *effort += breadth_walk_steps(&found) + (int64_t)found.leaf_count;
        for (size_t i = found.first_unopened; i < found.node_count; i++) {
            pending[pending_count++] = found.children[found.nodes[i]];
        }
        sieved verdict = sieve_leaves(mesh, &found, &ray, whole->max_distance);
        possible |= verdict.possible;
        if (pending_count == 0 || verdict.certain) {
            static const outcome BY_EVIDENCE[] = {MISSES, DECLINED, HITS};
            return BY_EVIDENCE[(possible != 0) + (verdict.certain != 0)];
        }
    }
}
#endif

outcome mesh_sight(const col_mesh *mesh, const col_pose *pose, const col_ray *ray,
                   int64_t *effort) {
    *effort = 0;
#if defined(__x86_64__)
    if (mesh->tree.avx2) {
        return sight_avx2(mesh, pose, ray, effort);
    }
#else
    (void)mesh, (void)pose, (void)ray;
#endif
    return DECLINED;
}
