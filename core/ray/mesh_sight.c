/* Floods a mesh's tree, and sieves the leaves as they were found. */
#include "core/ray/mesh_sight.h"

#include "core/tree/flood.h"

#if defined(__x86_64__)
/* Stops at the first certain hit. Leaves found early are large, and have had time to arrive. */
static inline sieved sieve_leaves(const col_mesh *mesh, const flood *found, const local_ray *ray,
                                  double limit) {
    sieved all = {0, 0};
    for (size_t i = 0; i < found->leaf_count && !all.certain; i++) {
        uint32_t leaf = found->children[found->leaves[i]] & ~TREE_LEAF;
        sieved verdict = leaf_sieve(mesh, leaf, ray, limit);
        all = (sieved){all.possible | verdict.possible, verdict.certain};
    }
    return all;
}

__attribute__((target("avx2"), flatten)) static outcome
sight_avx2(const col_mesh *mesh, const col_pose *pose, const col_ray *whole, int64_t *effort) {
    local_ray ray = ray_within(whole, pose, mesh->magnitude);
    tree within = mesh->tree;
    within.node_step = TREE_ALIGNMENT; /* as in any mesh; a constant spares a multiplication */
    tree_probe probe;
    probe.slabs = tree_ray_slabs(&mesh->tree, ray.origin, CULLING_BANDS * ray.band, ray.direction);
    float key_limit = (float)lesser(whole->max_distance, FLT_MAX);
    uint32_t pending[TREE_MAX_HEIGHT * TREE_MOST_STACKED];
    size_t pending_count = 0;
    unsigned possible = 0;
    *effort = 0;
    for (uint32_t node = mesh->tree.root;; node = pending[--pending_count]) {
        flood found;
        flood_from(&found, within, node, probe, key_limit, lanes_cast_avx2, copy_children_avx2);
        *effort += flood_steps(&found) + (int64_t)found.leaf_count;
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
#if defined(__x86_64__)
    if (mesh->tree.avx2) {
        return sight_avx2(mesh, pose, ray, effort);
    }
#else
    (void)mesh, (void)pose, (void)ray;
#endif
    *effort = 0;
    return DECLINED;
}
