/*
 * Builds a binary tree from the top, and then groups its forks into wide nodes in the way that a
 * walk can expect to pay least for (Ylitie, Karras and Laine, 2017).
 */
#include "core/base/work.h"
#include "core/tree/split.h"

#include <stdlib.h>

enum { WORK_PER_FORK = 8, ITEMS_PER_WORK_UNIT = 2 };

/* Testing a leaf costs about this many times what opening a node does. */
#define LEAF_PRICE 2.0F

/*
 * A run in the binary tree. If it is split, the next fork is its lower part. Its bounds are found
 * again when they are needed, as they would be most of the memory that a build takes.
 */
typedef struct fork {
    uint32_t first, count;
    uint32_t upper;
    bool is_leaf; /* when it has one slot; otherwise that slot is a node */
    /* When it has n slots, how many go to its lower part; 0 if it does best to use only one. */
    uint8_t lower_share[TREE_WIDTH + 1];
    uint8_t share_in_node; /* the same, of the slots of a node of its own */
} fork;

/* What a fork costs a walk, by the number of slots that it may use, and its bounds. */
typedef struct prices {
    float_box box;
    float with_slots[TREE_WIDTH + 1];
} prices;

typedef struct builder {
    tree *built;
    tree_item *items;
    uint32_t leaf_items;
    fork *forks;
    size_t fork_count;
    col_work *work;
} builder;

/* Parts that are not split cost the same with any share, so one will do. */
static inline float least_shared_price(const prices *lower, const prices *upper, int slots,
                                       bool parts_are_split, uint8_t *lower_share) {
    float least = lower->with_slots[1] + upper->with_slots[slots - 1];
    int best = 1;
    int end = parts_are_split ? slots : 2;
#pragma GCC unroll 8
    for (int share = 2; share < end; share++) {
        float price = lower->with_slots[share] + upper->with_slots[slots - share];
        best = price < least ? share : best;
        least = float_lesser(price, least);
    }
    *lower_share = (uint8_t)best;
    return least;
}

/* A walk meets a node or a leaf in proportion to its area. */
__attribute__((always_inline)) static inline void price_fork(fork *priced, const prices *lower,
                                                             const prices *upper,
                                                             bool parts_are_split, prices *result) {
    result->box = lower->box;
    float_box_include(&result->box, &upper->box);
    float whole = float_box_cost(&result->box);
    if (priced->is_leaf) {
        whole *= LEAF_PRICE;
    } else {
        whole +=
            least_shared_price(lower, upper, TREE_WIDTH, parts_are_split, &priced->share_in_node);
    }
    result->with_slots[1] = whole;
#pragma GCC unroll 8
    for (int slots = 2; slots < TREE_WIDTH; slots++) {
        float shared =
            least_shared_price(lower, upper, slots, parts_are_split, &priced->lower_share[slots]);
        if (priced->is_leaf && whole <= shared) {
            priced->lower_share[slots] = 0;
            shared = whole;
        }
        result->with_slots[slots] = shared;
    }
}

static float_box box_of_run(const builder *state, const fork *run) {
    const tree_item *items = &state->items[run->first];
    float_box box = items[run->count - 1].box;
    for (uint32_t i = 0; i + 1 < run->count; i++) {
        float_box_include(&box, &items[i].box);
    }
    return box;
}

static void price_leaf(const builder *state, const fork *priced, prices *result) {
    result->box = box_of_run(state, priced);
    float price = LEAF_PRICE * float_box_cost(&result->box);
    for (int slots = 1; slots < TREE_WIDTH; slots++) {
        result->with_slots[slots] = price;
    }
}

/* Runs are halved as they lie once no other cut is sure to keep the tree low enough. */
static uint32_t split_run(const builder *state, const fork *run, int depth) {
    int halvings = 32 - __builtin_clz(run->count);
    return depth + halvings < TREE_TALLEST_BUILT
               ? split_by_heuristic(&state->items[run->first], run->count, state->leaf_items)
               : run->count / 2;
}

/* False if the allowance of work ran out. */
static bool grow_forks(builder *state, uint32_t first, uint32_t count, int depth, prices *result) {
    fork *made = &state->forks[state->fork_count++];
    *made = (fork){.first = first, .count = count, .is_leaf = count <= state->leaf_items};
    if (count <= (state->leaf_items + 1) / 2) {
        price_leaf(state, made, result);
        return true;
    }
    prices lower;
    prices upper;
    uint32_t lower_count = split_run(state, made, depth);
    if (!work_spend(state->work, WORK_PER_FORK + count / ITEMS_PER_WORK_UNIT) ||
        !grow_forks(state, first, lower_count, depth + 1, &lower)) {
        return false;
    }
    made->upper = (uint32_t)state->fork_count;
    if (!grow_forks(state, first + lower_count, count - lower_count, depth + 1, &upper)) {
        return false;
    }
    if (&state->forks[state->fork_count] == made + 3) {
        price_fork(made, &lower, &upper, false, result); /* nearly half of all forks */
    } else {
        price_fork(made, &lower, &upper, true, result);
    }
    return true;
}

/* Lists the forks that take a slot each, when `slots` are shared out. Returns their count. */
static int choose_slots(const builder *state, const fork *from, int slots, int lower_share,
                        const fork **chosen) {
    if (lower_share == 0) {
        *chosen = from;
        return 1;
    }
    const fork *lower = from + 1;
    const fork *upper = &state->forks[from->upper];
    int upper_share = slots - lower_share;
    int count = choose_slots(state, lower, lower_share, lower->lower_share[lower_share], chosen);
    return count +
           choose_slots(state, upper, upper_share, upper->lower_share[upper_share], chosen + count);
}

static size_t count_nodes(const builder *state, const fork *from) {
    const fork *chosen[TREE_WIDTH];
    int count = choose_slots(state, from, TREE_WIDTH, from->share_in_node, chosen);
    size_t total = 1;
    for (int slot = 0; slot < count; slot++) {
        total += chosen[slot]->is_leaf ? 0 : count_nodes(state, chosen[slot]);
    }
    return total;
}

/* Returns the number of the node. The root is the first. */
static uint32_t make_node(const builder *state, const fork *from) {
    tree *built = state->built;
    uint32_t number = (uint32_t)built->node_count++;
    const fork *chosen[TREE_WIDTH];
    int count = choose_slots(state, from, TREE_WIDTH, from->share_in_node, chosen);
    tree_node *node = &built->nodes[number];
    tree_node_clear(node);
    for (int slot = 0; slot < count; slot++) {
        const fork *part = chosen[slot];
        float_box box;
        if (part->is_leaf) {
            node->children[slot] = tree_leaf(part->first, part->count);
            box = box_of_run(state, part);
        } else {
            node->children[slot] = make_node(state, part);
            box = tree_node_box(&built->nodes[node->children[slot]]);
        }
        tree_slot_set_box(node, slot, &box);
    }
    return number;
}

static col_status make_nodes(const builder *state) {
    tree *built = state->built;
    built->node_capacity = count_nodes(state, &state->forks[0]);
    built->nodes = aligned_alloc(TREE_ALIGNMENT, built->node_capacity * sizeof(tree_node));
    if (!built->nodes) {
        built->node_capacity = 0;
        return COL_NO_MEMORY;
    }
    built->root = make_node(state, &state->forks[0]);
    return COL_OK;
}

col_status tree_build(tree *built, tree_item *items, size_t count, uint32_t leaf_items,
                      col_work *work) {
    if (count > TREE_MAX_ITEMS) {
        return COL_TOO_COMPLEX;
    }
    *built = tree_empty(built->origin);
    builder state = {built, items, leaf_items, malloc(2 * count * sizeof(fork)), 0, work};
    if (!state.forks) {
        return COL_NO_MEMORY;
    }
    prices unused;
    col_status status =
        grow_forks(&state, 0, (uint32_t)count, 0, &unused) ? make_nodes(&state) : COL_TOO_COMPLEX;
    free(state.forks);
    return status;
}
