/*
 * The one traversal: a stack of pending children, with the nearest on top.
 *
 * A node is opened breadth first for as long as few of its descendants are in the query's way,
 * which for most queries is down to the leaves. That loop has no branch that depends on the
 * geometry but its end, and the CPU fetches and tests several of its nodes at a time.
 */
#include "core/tree/walk.h"

#include "core/tree/lanes.h"
#include "core/tree/slot_list.h"

/* Stands for the rate along an axis that a cast does not move on. */
#define FASTEST_RATE 1e30F

enum {
    MOST_OPENED = 40,
    /* With more in its way, a query does better to try the nearest and so shorten its limit. */
    FEW_NODES = 12,
    FEW_LEAVES = 12,
    CACHE_LINE = 64,
    FORESEEN_LINES = 11
};

_Static_assert(FEW_NODES + FEW_LEAVES + TREE_WIDTH <= TREE_MOST_STACKED, "the stack has room");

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
        .rate = -rate,
    };
}

void tree_walk_start(tree_walk *walk, const tree *within, const tree_query *query) {
    walk->kind = query->kind;
    walk->steps = 0;
    walk->leaves_in_any_order = false;
    if (query->kind == TREE_PLANE) {
        walk->probe.direction = query->direction;
        walk->probe.offset = query->offset - vec_dot(query->direction, within->origin);
    } else {
        walk->probe.box = float_box_around(&query->box, within->origin);
    }
    if (query->kind == TREE_CAST) {
        walk->probe.slabs = slabs_for(&walk->probe.box, query->direction);
    }
    tree_walk_restart(walk, within);
}

void tree_walk_start_ray(tree_walk *walk, const tree *within, col_vec origin, double margin,
                         col_vec direction) {
    four_floats center = floats_of(vec_sub(origin, within->origin));
    four_floats half = rounding_margins(center) + (float)margin;
    walk->kind = TREE_CAST;
    walk->steps = 0;
    walk->leaves_in_any_order = false;
    walk->probe.slabs = slabs_for(&(float_box){center - half, center + half}, direction);
    tree_walk_restart(walk, within);
}

/* Moves the nearest to the end. */
static inline void sort_slots(const slot_list *list) {
    for (size_t i = 1; i < list->count; i++) {
        uint32_t child = list->children[i];
        float key = list->keys[i];
        size_t place = i;
        for (; place > 0 && list->keys[place - 1] < key; place--) {
            list->children[place] = list->children[place - 1];
            list->keys[place] = list->keys[place - 1];
        }
        list->children[place] = child;
        list->keys[place] = key;
    }
}

/* Starts to fetch what a node's leaves hold while the node itself is still on its way. */
static inline void foresee_leaves(const tree_node *node) {
#pragma GCC unroll 16
    for (int line = 1; line <= FORESEEN_LINES; line++) {
        __builtin_prefetch((const char *)node->children + line * CACHE_LINE);
    }
}

/* Always inlined, so that each caller gets a loop with its own test built in. */
__attribute__((always_inline)) static inline void
open_node(tree_walk *walk, uint32_t number, float limit, node_test test, slot_lister list) {
    const tree within = *walk->within;
    const tree_probe probe = walk->probe;
    uint32_t queued[MOST_OPENED + FEW_NODES + TREE_WIDTH];
    float queued_keys[MOST_OPENED + FEW_NODES + TREE_WIDTH];
    slot_list queue = {queued, queued_keys, 0};
    slot_list stacked = {&walk->pending[walk->pending_count], &walk->keys[walk->pending_count], 0};
    size_t taken = 0;
    for (;; number = queued[taken++]) {
        const tree_node *node = tree_node_at(&within, number);
        float keys[TREE_WIDTH];
        foresee_leaves(number >= within.first_laden ? node : within.nodes);
        list(node, keys, test(&probe, node, limit, keys), &queue, &stacked);
        if (queue.count == taken || queue.count > taken + FEW_NODES || stacked.count > FEW_LEAVES ||
            taken == MOST_OPENED - 1) {
            break;
        }
    }
    walk->steps += (int64_t)taken + 1;
    for (size_t i = taken; i < queue.count; i++) {
        stacked.children[stacked.count] = queued[i];
        stacked.keys[stacked.count++] = queued_keys[i];
    }
    if (taken < queue.count || !walk->leaves_in_any_order) {
        sort_slots(&stacked);
    }
    walk->pending_count += stacked.count;
}

__attribute__((noinline)) static void open_portable(tree_walk *walk, uint32_t node, float limit) {
    if (walk->kind == TREE_CAST) {
        open_node(walk, node, limit, lanes_cast, list_slots);
    } else if (walk->kind == TREE_NEAR) {
        open_node(walk, node, limit, lanes_near, list_slots);
    } else {
        open_node(walk, node, limit, lanes_plane, list_slots);
    }
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static void open_avx2(tree_walk *walk, uint32_t node, float limit) {
    if (walk->kind == TREE_CAST) {
        open_node(walk, node, limit, lanes_cast_avx2, list_slots_avx2);
    } else {
        open_node(walk, node, limit, lanes_near_avx2, list_slots_avx2);
    }
}
#endif

void tree_walk_open(tree_walk *walk, uint32_t node, float key_limit) {
#if defined(__x86_64__)
    if (walk->within->avx2 && walk->kind != TREE_PLANE) {
        open_avx2(walk, node, key_limit);
        return;
    }
#endif
    open_portable(walk, node, key_limit);
}
