/* A place costs what it adds to the bounds of all the nodes above it. */
#include "core/tree/placement.h"

#include <string.h>

/* More than any tree is high, so that the first way down always reaches a leaf. */
enum { MOST_SEARCHED = 64 };

/* Of the first four slots, and of the others. */
typedef struct slot_prices {
    four_floats halves[2];
} slot_prices;

static inline int cheapest_slot(const slot_prices *prices) {
    four_floats least = floats_least(floats_lesser(prices->halves[0], prices->halves[1]));
    return __builtin_ctz(~floats_above(prices->halves, 2, least));
}

/* Four slots, from `first` on. */
typedef struct slot_costs {
    four_floats before, after; /* of their bounds, and of those once they hold the new box too */
    four_ints children;
} slot_costs;

static inline slot_costs cost_slots(const tree_node *node, int first, const float_box *box) {
    four_floats sizes[3];
    four_floats wider[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        four_floats least = tree_row_lanes(node, axis, first);
        four_floats greatest = tree_row_lanes(node, axis + 3, first);
        sizes[axis] = capped_lengths(least, greatest);
        wider[axis] = capped_lengths(floats_lesser(least, floats_all(box->min[axis])),
                                     floats_greater(greatest, floats_all(box->max[axis])));
    }
    four_ints children;
    memcpy(&children, &node->children[first], sizeof children);
    return (slot_costs){size_costs(sizes[0], sizes[1], sizes[2]),
                        size_costs(wider[0], wider[1], wider[2]), children};
}

static inline four_floats if_used(four_floats prices, four_ints children) {
    return floats_choose(children == (int32_t)TREE_NONE, floats_all(INFINITY), prices);
}

/* The child that `box` would widen least; TREE_NONE in an empty node. */
static uint32_t best_child(const tree_node *node, const float_box *box) {
    slot_prices prices;
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        slot_costs costs = cost_slots(node, 4 * half, box);
        four_floats growth = costs.after - costs.before * (1 - 1.0F / 64); /* smaller is better */
        prices.halves[half] = if_used(growth, costs.children);
    }
    return node->children[cheapest_slot(&prices)];
}

uint32_t node_by_descent(const tree *within, const float_box *box) {
    uint32_t number = within->root;
    for (uint32_t child = number; !(child & TREE_LEAF);) {
        number = child;
        child = best_child(&within->nodes[number], box);
    }
    return number;
}

typedef struct placement_search {
    const tree *within;
    float_box box;
    float own_cost; /* no place costs less */
    uint32_t best;
    float least_price;
    int opened;
} placement_search;

/* A slot adds to the price a node's growth, or all the bounds that a leaf would share. */
static void search_node(placement_search *self, uint32_t number, float price_above) {
    const tree_node *node = &self->within->nodes[number];
    slot_prices prices;
    for (int half = 0; half < 2; half++) {
        slot_costs costs = cost_slots(node, 4 * half, &self->box);
        four_ints are_leaves = costs.children < 0;
        four_floats before = floats_choose(are_leaves, floats_all(self->own_cost), costs.before);
        prices.halves[half] = if_used(price_above + (costs.after - before), costs.children);
    }
    self->opened++;
    for (;;) {
        int slot = cheapest_slot(&prices);
        float price = prices.halves[slot / 4][slot % 4];
        if (price >= self->least_price) {
            return;
        }
        if (node->children[slot] & TREE_LEAF) {
            self->best = number;
            self->least_price = price;
        } else if (self->opened < MOST_SEARCHED) {
            search_node(self, node->children[slot], price);
        }
        prices.halves[slot / 4][slot % 4] = INFINITY;
    }
}

uint32_t node_by_search(const tree *within, const float_box *box) {
    placement_search self = {within, *box, float_box_cost(box), within->root, INFINITY, 0};
    search_node(&self, within->root, 0);
    return self.best;
}
