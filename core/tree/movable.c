/* Inserting, removing and moving leaves. A full node splits upward, as in an R-tree. */
#include "core/tree/movable.h"

#include "core/base/array.h"

#include <stdlib.h>

typedef struct branch {
    float_box box;
    uint32_t child;
} branch;

static tree_node *node_at(const movable_tree *moving, uint32_t place) {
    return &moving->tree.nodes[place / TREE_WIDTH];
}

static void put_branch(movable_tree *moving, uint32_t place, const branch *item) {
    int slot = (int)(place % TREE_WIDTH);
    node_at(moving, place)->children[slot] = item->child;
    tree_slot_set_box(node_at(moving, place), slot, &item->box);
    if (item->child & TREE_LEAF) {
        moving->leaves[item->child & ~TREE_LEAF].place = place;
    } else {
        moving->parents[item->child] = place;
    }
}

static bool box_holds(const float_box *outer, const float_box *inner) {
    four_ints escapes = (inner->min < outer->min) | (inner->max > outer->max);
    return !(escapes[0] | escapes[1] | escapes[2]);
}

/* Widens the slot at `place`, and those above it, until one holds `box` already. */
static void widen_upward(movable_tree *moving, uint32_t place, const float_box *box) {
    for (; place != TREE_NONE; place = moving->parents[place / TREE_WIDTH]) {
        int slot = (int)(place % TREE_WIDTH);
        float_box wider = tree_slot_box(node_at(moving, place), slot);
        if (box_holds(&wider, box)) {
            return;
        }
        float_box_include(&wider, box);
        tree_slot_set_box(node_at(moving, place), slot, &wider);
    }
}

static uint32_t new_node(movable_tree *moving) {
    uint32_t number = (uint32_t)moving->tree.node_count++;
    tree_node_clear(&moving->tree.nodes[number]);
    moving->parents[number] = TREE_NONE;
    return number;
}

static float doubled_center(const branch *item, int axis) {
    return item->box.min[axis] + item->box.max[axis];
}

static void sort_along_longest_axis(branch *items, int count) {
    float_box all = float_box_empty();
    for (int i = 0; i < count; i++) {
        float_box_include(&all, &items[i].box);
    }
    int axis = 0;
    for (int other = 1; other < 3; other++) {
        axis = all.max[other] - all.min[other] > all.max[axis] - all.min[axis] ? other : axis;
    }
    for (int i = 1; i < count; i++) {
        branch item = items[i];
        int place = i;
        for (; place > 0 && doubled_center(&items[place - 1], axis) > doubled_center(&item, axis);
             place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static branch fill_node(movable_tree *moving, uint32_t number, const branch *items, int count) {
    tree_node_clear(&moving->tree.nodes[number]);
    for (int slot = 0; slot < count; slot++) {
        put_branch(moving, number * TREE_WIDTH + (uint32_t)slot, &items[slot]);
    }
    return (branch){tree_node_box(&moving->tree.nodes[number]), number};
}

static void add_branch(movable_tree *moving, uint32_t number, const branch *item) {
    branch items[TREE_WIDTH + 1];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        const tree_node *node = &moving->tree.nodes[number];
        if (node->children[slot] == TREE_NONE) {
            put_branch(moving, number * TREE_WIDTH + (uint32_t)slot, item);
            widen_upward(moving, moving->parents[number], &item->box);
            return;
        }
        items[slot] = (branch){tree_slot_box(node, slot), node->children[slot]};
    }
    items[TREE_WIDTH] = *item;
    sort_along_longest_axis(items, TREE_WIDTH + 1);
    widen_upward(moving, moving->parents[number], &item->box);
    const int half = TREE_WIDTH / 2;
    const branch halves[2] = {fill_node(moving, number, items, half),
                              fill_node(moving, new_node(moving), items + half, half + 1)};
    uint32_t place = moving->parents[number];
    if (place == TREE_NONE) {
        moving->tree.root = new_node(moving);
        moving->height++;
        fill_node(moving, moving->tree.root, halves, 2);
    } else {
        put_branch(moving, place, &halves[0]);
        add_branch(moving, place / TREE_WIDTH, &halves[1]);
    }
}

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

static bool reserve_for_insertion(movable_tree *moving) {
    if (moving->height >= TREE_MAX_HEIGHT - 1) {
        movable_rebuild(moving);
    }
    tree *nodes = &moving->tree;
    size_t needed = nodes->node_count + (size_t)moving->height + 2;
    return moving->height < TREE_MAX_HEIGHT - 1 && needed < TREE_MAX_ITEMS &&
           array_reserve(&nodes->nodes, &nodes->node_capacity, needed, sizeof(tree_node)) &&
           array_reserve(&moving->parents, &moving->parent_capacity, needed, sizeof(uint32_t)) &&
           array_reserve(&moving->leaves, &moving->handle_capacity, moving->count + 1,
                         sizeof(movable_leaf));
}

NOT_INLINED uint32_t movable_insert(movable_tree *moving, const bounds *box, void *owner) {
    if (!moving->tree.nodes) {
        moving->tree = tree_empty(moving->tree.origin);
    }
    if (!reserve_for_insertion(moving)) {
        return TREE_NONE;
    }
    if (moving->tree.node_count == 0) {
        moving->tree.root = new_node(moving);
        moving->height = 1;
    }
    uint32_t handle = moving->free_handle;
    if (moving->count++ == moving->handle_count) {
        handle = (uint32_t)moving->handle_count++;
    } else {
        moving->free_handle = moving->leaves[handle].place;
    }
    moving->leaves[handle].owner = owner;
    moving->replacements++;
    branch item = {float_box_around(box, moving->tree.origin), TREE_LEAF | handle};
    uint32_t number = moving->tree.root;
    for (uint32_t child = number; !(child & TREE_LEAF);) {
        number = child;
        child = best_child(&moving->tree.nodes[number], &item.box);
    }
    add_branch(moving, number, &item);
    return handle;
}

static bool node_is_empty(const tree_node *node) {
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] != TREE_NONE) {
            return false;
        }
    }
    return true;
}

/* A node left empty drops out of the tree; its memory comes back with the next rebuild. */
void movable_remove(movable_tree *moving, uint32_t handle) {
    uint32_t place = moving->leaves[handle].place;
    moving->leaves[handle] = (movable_leaf){NULL, moving->free_handle};
    moving->free_handle = handle;
    moving->count--;
    moving->replacements++;
    float_box empty = float_box_empty();
    while (place != TREE_NONE) {
        tree_node *node = node_at(moving, place);
        node->children[place % TREE_WIDTH] = TREE_NONE;
        tree_slot_set_box(node, (int)(place % TREE_WIDTH), &empty);
        place = node_is_empty(node) ? moving->parents[place / TREE_WIDTH] : TREE_NONE;
    }
}

void movable_move(movable_tree *moving, uint32_t handle, const bounds *box) {
    uint32_t place = moving->leaves[handle].place;
    float_box moved = float_box_around(box, moving->tree.origin);
    tree_slot_set_box(node_at(moving, place), (int)(place % TREE_WIDTH), &moved);
    widen_upward(moving, moving->parents[place / TREE_WIDTH], &moved);
    moving->moves++;
}

void movable_widen(movable_tree *moving, uint32_t handle, const bounds *box) {
    float_box wider = float_box_around(box, moving->tree.origin);
    widen_upward(moving, moving->leaves[handle].place, &wider);
    moving->moves++;
}

void movable_free(movable_tree *moving) {
    tree_free(&moving->tree);
    free(moving->parents);
    free(moving->leaves);
}
