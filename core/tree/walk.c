/* The one traversal: a stack of pending children, with the nearest on top. */
#include "core/tree/walk.h"

#include "core/tree/breadth_walk.h"
#include "core/tree/movable.h"

enum { PREFETCHED_OWNER_BYTES = 3 * CACHE_LINE };

/* Stands for the rate along an axis that a cast does not move on. */
#define FASTEST_RATE 1e30F

static inline tree_slabs slabs_for(const float_box *box, col_vec velocity) {
    const four_floats fastest = {FASTEST_RATE, FASTEST_RATE, FASTEST_RATE, FASTEST_RATE};
    const four_ints least_rows = {0, 1, 2, 0};
    four_floats rate = floats_lesser(floats_greater(1 / floats_of(velocity), -fastest), fastest);
    four_ints backward = rate < 0;
    return (tree_slabs){
        .entry_row = least_rows + (backward & 3),
        .exit_row = least_rows + (~backward & 3),
        .entry_from = floats_choose(backward, box->min, box->max),
        .exit_from = floats_choose(backward, box->max, box->min),
        .entry_rate = rate * -(1 - KEY_SLACK),
        .exit_rate = -rate,
    };
}

void tree_probe_prepare(tree_probe *probe, const tree_query *query, col_vec origin) {
    if (query->kind == TREE_PLANE) {
        probe->direction = query->direction;
        probe->offset = query->offset - vec_dot(query->direction, origin);
    } else {
        probe->box = float_box_around(&query->box, origin);
    }
    if (query->kind == TREE_CAST) {
        probe->slabs = slabs_for(&probe->box, query->direction);
    } else if (query->kind == TREE_NEAR_SCALED) {
        probe->factors = floats_of(query->direction) * (1 - KEY_SLACK);
    }
}

void tree_walk_start(tree_walk *walk, const tree *within, const tree_query *query) {
    walk->kind = query->kind;
    walk->steps = 0;
    tree_probe_prepare(&walk->probe, query, within->origin);
    tree_walk_restart(walk, within);
}

tree_slabs tree_ray_slabs(const tree *within, col_vec origin, double margin, col_vec direction) {
    four_floats center = floats_of(vec_sub(origin, within->origin));
    four_floats half = rounding_margins(center) + (float)margin;
    return slabs_for(&(float_box){center - half, center + half}, direction);
}

void tree_walk_start_ray(tree_walk *walk, const tree *within, col_vec origin, double margin,
                         col_vec direction) {
    walk->kind = TREE_CAST;
    walk->steps = 0;
    walk->probe.slabs = tree_ray_slabs(within, origin, margin, direction);
    tree_walk_restart(walk, within);
}

/* They then arrive together, and while the leaves are being sorted. */
static inline void prefetch_owners(const tree_walk *walk, const breadth_walk *found) {
    for (size_t i = 0; i < found->leaf_count; i++) {
        const char *owner = walk->leaves[found->children[found->leaves[i]] & ~TREE_LEAF].owner;
        prefetch(owner + walk->owner_offset, PREFETCHED_OWNER_BYTES);
    }
}

static inline tree_pending pending_in(const breadth_walk *found, uint8_t slot) {
    return tree_pending_of(found->children[slot], found->keys[slot]);
}

/*
 * Of the `count` that are stacked in order, the nearest stays on top. It passes them all, since a
 * branch on each would be a coin toss to the CPU.
 */
static inline void stack_in_order(tree_pending *stacked, size_t count, tree_pending added) {
    for (size_t place = 0; place < count; place++) {
        tree_pending other = stacked[place];
        stacked[place] = other > added ? other : added;
        added = other > added ? added : other;
    }
    stacked[count] = added;
}

__attribute__((always_inline)) static inline void
open_node(tree_walk *walk, uint32_t number, float limit, node_test test, child_copier copy) {
    breadth_walk found;
    size_t few = walk->leaves && walk->kind == TREE_CAST ? MOST_FOUND : FEW_FOUND;
    breadth_walk_from(&found, *walk->within, number, walk->probe, limit, few, test, copy);
    walk->steps += breadth_walk_steps(&found);
    if (walk->leaves) {
        prefetch_owners(walk, &found);
    }
    tree_pending *stacked = &walk->pending[walk->pending_count];
    size_t count = 0;
    for (size_t i = 0; i < found.leaf_count; i++) {
        stack_in_order(stacked, count++, pending_in(&found, found.leaves[i]));
    }
    for (size_t i = found.first_unopened; i < found.node_count; i++) {
        stack_in_order(stacked, count++, pending_in(&found, found.nodes[i]));
    }
    walk->pending_count += count;
}

__attribute__((noinline)) static void open_portable(tree_walk *walk, uint32_t node, float limit) {
    if (walk->kind == TREE_CAST) {
        open_node(walk, node, limit, lanes_cast, copy_children);
    } else if (walk->kind == TREE_NEAR) {
        open_node(walk, node, limit, lanes_near, copy_children);
    } else if (walk->kind == TREE_NEAR_SCALED) {
        open_node(walk, node, limit, lanes_near_scaled, copy_children);
    } else {
        open_node(walk, node, limit, lanes_plane, copy_children);
    }
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static void open_avx2(tree_walk *walk, uint32_t node, float limit) {
    if (walk->kind == TREE_CAST) {
        open_node(walk, node, limit, lanes_cast_avx2, copy_children_avx2);
    } else {
        open_node(walk, node, limit, lanes_near_avx2, copy_children_avx2);
    }
}
#endif

NOT_INLINED void tree_walk_open(tree_walk *walk, uint32_t node, float key_limit) {
#if defined(__x86_64__)
    if (walk->within->avx2 && (walk->kind == TREE_NEAR || walk->kind == TREE_CAST)) {
        open_avx2(walk, node, key_limit);
        return;
    }
#endif
    open_portable(walk, node, key_limit);
}
