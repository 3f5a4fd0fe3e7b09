/* A place costs what it adds to the bounds of all the nodes above it. */
#include "core/tree/placement.h"

#include <string.h>

/* More than any tree is high, so that the first way down always reaches a leaf. */
enum { MOST_OPENED = 64 };

static int cheapest_slot(const float prices[TREE_WIDTH]) {
    int cheapest = 0;
    float least = prices[0];
#pragma GCC unroll 8
    for (int slot = 1; slot < TREE_WIDTH; slot++) {
        cheapest = prices[slot] < least ? slot : cheapest;
        least = float_lesser(prices[slot], least);
    }
    return cheapest;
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

/* An unused slot has no price. */
static void store_prices(float *stored, four_floats prices, four_ints children) {
    prices = floats_choose(children == (int32_t)TREE_NONE, floats_all(INFINITY), prices);
    memcpy(stored, &prices, sizeof prices);
}

/* The child that `box` would widen least; TREE_NONE in an empty node. */
static uint32_t best_child(const tree_node *node, const float_box *box) {
    float prices[TREE_WIDTH];
    for (int first = 0; first < TREE_WIDTH; first += 4) {
        slot_costs costs = cost_slots(node, first, box);
        four_floats growth = costs.after - costs.before * (1 - 1.0F / 64); /* smaller is better */
        store_prices(&prices[first], growth, costs.children);
    }
    return node->children[cheapest_slot(prices)];
}

uint32_t node_by_descent(const tree *within, const float_box *box) {
    uint32_t number = within->root;
    for (uint32_t child = number; !(child & TREE_LEAF);) {
        number = child;
        child = best_child(&within->nodes[number], box);
    }
    return number;
}

typedef struct search {
    const tree *within;
    float_box box;
    float own_cost; /* no place costs less */
    uint32_t best;
    float least_price;
    int opened;
} search;

/* A slot adds to the price a node's growth, or all the bounds that a leaf would share. */
static void search_node(search *self, uint32_t number, float price_above) {
    const tree_node *node = &self->within->nodes[number];
    float prices[TREE_WIDTH];
    for (int first = 0; first < TREE_WIDTH; first += 4) {
        slot_costs costs = cost_slots(node, first, &self->box);
        four_ints are_leaves = costs.children < 0;
        four_floats before = floats_choose(are_leaves, floats_all(self->own_cost), costs.before);
        store_prices(&prices[first], price_above + (costs.after - before), costs.children);
    }
    self->opened++;
    for (int slot; prices[slot = cheapest_slot(prices)] < self->least_price;) {
        if (node->children[slot] & TREE_LEAF) {
            self->best = number;
            self->least_price = prices[slot];
        } else if (self->opened < MOST_OPENED) {
            search_node(self, node->children[slot], prices[slot]);
        }
        prices[slot] = INFINITY;
    }
}

uint32_t node_by_search(const tree *within, const float_box *box) {
    search self = {within, *box, float_box_cost(box), within->root, INFINITY, 0};
    search_node(&self, within->root, 0);
    return self.best;
}
