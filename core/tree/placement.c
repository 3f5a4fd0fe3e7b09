/* A place costs what it adds to the bounds of all the nodes above it. */
#include "core/tree/placement.h"

/* More than any tree is high, so that the first way down always reaches a leaf. */
enum { MOST_OPENED = 64 };

/* The child that `box` would widen least; TREE_NONE in an empty node. */
static uint32_t best_child(const tree_node *node, const float_box *box) {
    uint32_t best = TREE_NONE;
    double least = INFINITY;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] == TREE_NONE) {
            continue;
        }
        float_box wider = tree_slot_box(node, slot);
        double before = float_box_cost(&wider);
        float_box_include(&wider, box);
        double price = float_box_cost(&wider) - before * (1 - 1.0 / 64); /* smaller is better */
        if (price < least) {
            least = price;
            best = node->children[slot];
        }
    }
    return best;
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

/* What a slot adds to the price: a node's growth, or all the bounds that a leaf would share. */
static float slot_price(const search *self, const tree_node *node, int slot) {
    if (node->children[slot] == TREE_NONE) {
        return INFINITY;
    }
    float_box wider = tree_slot_box(node, slot);
    float before = node->children[slot] & TREE_LEAF ? self->own_cost : float_box_cost(&wider);
    float_box_include(&wider, &self->box);
    return float_box_cost(&wider) - before;
}

static int cheapest_slot(const float prices[TREE_WIDTH]) {
    int cheapest = 0;
    for (int slot = 1; slot < TREE_WIDTH; slot++) {
        cheapest = prices[slot] < prices[cheapest] ? slot : cheapest;
    }
    return cheapest;
}

static void search_node(search *self, uint32_t number, float price_above) {
    const tree_node *node = &self->within->nodes[number];
    float prices[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        prices[slot] = price_above + slot_price(self, node, slot);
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
