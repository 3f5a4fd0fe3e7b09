/* Keeps a movable tree's nodes, and what is noted of them, in step. */
#include "core/tree/branches.h"

#include "core/base/array.h"

int list_branches(const tree_node *node, branch branches[TREE_WIDTH]) {
    int count = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] != TREE_NONE) {
            branches[count++] = (branch){tree_slot_box(node, slot), node->children[slot]};
        }
    }
    return count;
}

static void note_place(movable_tree *moving, uint32_t child, uint32_t place) {
    if (child & TREE_LEAF) {
        moving->leaves[child & ~TREE_LEAF].place = place;
    } else {
        moving->notes[child].place = place;
    }
}

void put_branch(movable_tree *moving, uint32_t place, const branch *item) {
    node_of_place(moving, place)->children[place % TREE_WIDTH] = item->child;
    set_box_at(moving, place, &item->box);
    note_place(moving, item->child, place);
}

static int height_of(const movable_tree *moving, const tree_node *node) {
    int below = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t child = node->children[slot];
        if (!(child & TREE_LEAF) && moving->notes[child].height > below) {
            below = moving->notes[child].height;
        }
    }
    return below + 1;
}

branch fill_node(movable_tree *moving, uint32_t number, const branch *items, int count) {
    tree_node *node = &moving->tree.nodes[number];
    tree_node_clear(node);
    for (int slot = 0; slot < count; slot++) {
        put_branch(moving, number * TREE_WIDTH + (uint32_t)slot, &items[slot]);
    }
    branch filled = {tree_node_box(node), number};
    moving->notes[number].grouped_cost = float_box_cost(&filled.box);
    moving->notes[number].height = height_of(moving, node);
    return filled;
}

void tighten_upward(movable_tree *moving, uint32_t number) {
    for (;;) {
        movable_node *note = &moving->notes[number];
        const tree_node *node = &moving->tree.nodes[number];
        int former_height = note->height;
        note->height = height_of(moving, node);
        if (note->place == TREE_NONE) {
            return;
        }
        float_box former = box_at(moving, note->place);
        float_box tight = tree_node_box(node);
        if (note->height == former_height && float_box_holds(&tight, &former)) {
            return;
        }
        set_box_at(moving, note->place, &tight);
        note->grouped_cost = float_lesser(note->grouped_cost, float_box_cost(&tight));
        number = note->place / TREE_WIDTH;
    }
}

bool reserve_nodes(movable_tree *moving, size_t count) {
    tree *nodes = &moving->tree;
    return count < TREE_MAX_ITEMS &&
           array_reserve(&nodes->nodes, &nodes->node_capacity, count, sizeof(tree_node)) &&
           array_reserve(&moving->notes, &moving->note_capacity, count, sizeof(movable_node));
}

uint32_t new_node(movable_tree *moving) {
    uint32_t number = (uint32_t)moving->tree.node_count++;
    tree_node_clear(&moving->tree.nodes[number]);
    moving->notes[number] = (movable_node){.place = TREE_NONE, .height = 1};
    return number;
}

void drop_node(movable_tree *moving, uint32_t number) {
    uint32_t last = (uint32_t)--moving->tree.node_count;
    if (number == last) {
        return;
    }
    tree_node *node = &moving->tree.nodes[number];
    *node = moving->tree.nodes[last];
    moving->notes[number] = moving->notes[last];
    uint32_t place = moving->notes[number].place;
    if (place == TREE_NONE) {
        moving->tree.root = number;
    } else {
        node_of_place(moving, place)->children[place % TREE_WIDTH] = number;
    }
    for (uint32_t slot = 0; slot < TREE_WIDTH; slot++) {
        if (node->children[slot] != TREE_NONE) {
            note_place(moving, node->children[slot], number * TREE_WIDTH + slot);
        }
    }
}
