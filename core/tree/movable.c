/* Inserting, removing and moving leaves. A full node splits upward, as in an R-tree. */
#include "core/tree/movable.h"

#include "core/base/array.h"
#include "core/tree/branches.h"
#include "core/tree/placement.h"
#include "core/tree/regroup.h"

#include <stdlib.h>

/* A leaf has strayed once it makes its node cost this many times what it did. */
#define TOLERATED_SWELLING 1.25F

/* A regrouping takes about as long as the changes that lead to it. */
enum {
    WEAR_OF_WIDENING = 2,
    WEAR_OF_REPLACEMENT = 16,
    TOLERATED_WEAR = WEAR_OF_REPLACEMENT * REGROUPED_BRANCHES / 4
};

/* Widens the slot at `place`, and those above it, until one holds `box` already. */
static void widen_upward(movable_tree *moving, uint32_t place, const float_box *box) {
    for (; place != TREE_NONE; place = place_above(moving, place)) {
        float_box wider = box_at(moving, place);
        if (float_box_holds(&wider, box)) {
            return;
        }
        float_box_include(&wider, box);
        set_box_at(moving, place, &wider);
    }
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

/* False if the node is full. */
static bool fill_slot(movable_tree *moving, uint32_t number, const branch *item) {
    for (uint32_t slot = 0; slot < TREE_WIDTH; slot++) {
        if (moving->tree.nodes[number].children[slot] == TREE_NONE) {
            put_branch(moving, number * TREE_WIDTH + slot, item);
            return true;
        }
    }
    return false;
}

/* A split leaves the taller half as high as the node was, so only a new root adds height. */
static void add_branch(movable_tree *moving, uint32_t number, const branch *item) {
    uint32_t place = moving->notes[number].place;
    widen_upward(moving, place, &item->box);
    if (fill_slot(moving, number, item)) {
        if (place != TREE_NONE) {
            float_box wider = box_at(moving, place);
            moving->notes[number].grouped_cost = float_box_cost(&wider);
        }
        return;
    }
    branch items[TREE_WIDTH + 1];
    list_branches(&moving->tree.nodes[number], items);
    items[TREE_WIDTH] = *item;
    sort_along_longest_axis(items, TREE_WIDTH + 1);
    const int half = TREE_WIDTH / 2;
    const branch halves[2] = {fill_node(moving, number, items, half),
                              fill_node(moving, new_node(moving), items + half, half + 1)};
    if (place == TREE_NONE) {
        moving->tree.root = new_node(moving);
        fill_node(moving, moving->tree.root, halves, 2);
    } else {
        put_branch(moving, place, &halves[0]);
        add_branch(moving, place / TREE_WIDTH, &halves[1]);
    }
}

static bool reserve_for_attaching(movable_tree *moving) {
    size_t height = (size_t)movable_height(moving);
    return height < TREE_MAX_HEIGHT - 1 &&
           reserve_nodes(moving, moving->tree.node_count + height + 2);
}

static void attach_leaf(movable_tree *moving, uint32_t handle, const float_box *box) {
    bool is_hasty = movable_is_busy(moving);
    moving->hasty += is_hasty;
    uint32_t number =
        is_hasty ? node_by_descent(&moving->tree, box) : node_by_search(&moving->tree, box);
    add_branch(moving, number, &(branch){*box, TREE_LEAF | handle});
}

/* A node's only child takes its place. */
static void skip_node(movable_tree *moving, uint32_t number, const branch *only) {
    uint32_t place = moving->notes[number].place;
    if (place != TREE_NONE) {
        put_branch(moving, place, only);
        tighten_upward(moving, place / TREE_WIDTH);
    } else if (only->child & TREE_LEAF) {
        return;
    } else {
        moving->tree.root = only->child;
        moving->notes[only->child].place = TREE_NONE;
    }
    drop_node(moving, number);
}

static void detach_leaf(movable_tree *moving, uint32_t handle) {
    uint32_t place = moving->leaves[handle].place;
    tree_node *node = node_of_place(moving, place);
    float_box empty = float_box_empty();
    node->children[place % TREE_WIDTH] = TREE_NONE;
    set_box_at(moving, place, &empty);
    branch others[TREE_WIDTH];
    if (list_branches(node, others) == 1) {
        skip_node(moving, place / TREE_WIDTH, others);
    } else {
        tighten_upward(moving, place / TREE_WIDTH);
    }
}

/* A tree that is busy, or likely to be, is left to movable_tidy. */
static void wear_at(movable_tree *moving, uint32_t handle, uint32_t wear) {
    if (moving->was_busy) {
        return;
    }
    moving->wear += wear;
    if (moving->wear >= TOLERATED_WEAR) {
        moving->wear = 0;
        if (!movable_is_busy(moving)) {
            regroup_above(moving, moving->leaves[handle].place);
        }
    }
}

NOT_INLINED uint32_t movable_insert(movable_tree *moving, const bounds *box, void *owner) {
    if (!moving->tree.nodes) {
        moving->tree = tree_empty(moving->tree.origin);
    }
    if (movable_height(moving) >= TREE_MAX_HEIGHT - 1) {
        movable_rebuild(moving);
    }
    if (!reserve_for_attaching(moving) || !array_reserve(&moving->leaves, &moving->leaf_capacity,
                                                         moving->count + 1, sizeof(movable_leaf))) {
        return TREE_NONE;
    }
    if (moving->tree.node_count == 0) {
        moving->tree.root = new_node(moving);
    }
    uint32_t handle = (uint32_t)moving->count++;
    moving->leaves[handle].owner = owner;
    moving->replacements++;
    moving->changes++;
    float_box rounded = float_box_around(box, moving->tree.origin);
    attach_leaf(moving, handle, &rounded);
    wear_at(moving, handle, WEAR_OF_REPLACEMENT);
    return handle;
}

static void trim(movable_tree *moving) {
    tree *nodes = &moving->tree;
    array_trim(&nodes->nodes, &nodes->node_capacity, nodes->node_count, sizeof(tree_node));
    array_trim(&moving->notes, &moving->note_capacity, nodes->node_count, sizeof(movable_node));
    array_trim(&moving->leaves, &moving->leaf_capacity, moving->count, sizeof(movable_leaf));
}

NOT_INLINED void *movable_remove(movable_tree *moving, uint32_t handle) {
    moving->replacements++;
    moving->changes++;
    wear_at(moving, handle, WEAR_OF_REPLACEMENT);
    detach_leaf(moving, handle);
    movable_leaf last = moving->leaves[--moving->count];
    trim(moving);
    if (handle == moving->count) {
        return NULL;
    }
    moving->leaves[handle] = last;
    node_of_place(moving, last.place)->children[last.place % TREE_WIDTH] = TREE_LEAF | handle;
    return last.owner;
}

/* For a leaf that has left the bounds of its node, which lies at `above`. */
static bool has_strayed(const movable_tree *moving, uint32_t above, const float_box *moved) {
    float_box wider = box_at(moving, above);
    if (moving->was_busy && float_boxes_meet(&wider, moved)) {
        return false; /* a refit is likely to follow */
    }
    float_box_include(&wider, moved);
    uint32_t number = node_of_place(moving, above)->children[above % TREE_WIDTH];
    return float_box_cost(&wider) > TOLERATED_SWELLING * moving->notes[number].grouped_cost;
}

NOT_INLINED static bool reattach_leaf(movable_tree *moving, uint32_t handle, const float_box *box) {
    if (!reserve_for_attaching(moving)) {
        return false;
    }
    detach_leaf(moving, handle);
    attach_leaf(moving, handle, box);
    wear_at(moving, handle, WEAR_OF_REPLACEMENT);
    return true;
}

void movable_move(movable_tree *moving, uint32_t handle, const bounds *box) {
    uint32_t place = moving->leaves[handle].place;
    uint32_t above = place_above(moving, place);
    float_box moved = float_box_around(box, moving->tree.origin);
    moving->moves++;
    moving->changes++;
    set_box_at(moving, place, &moved);
    if (above == TREE_NONE) {
        return;
    }
    float_box around = box_at(moving, above);
    if (float_box_holds(&around, &moved)) {
        return;
    }
    if (!movable_is_busy(moving) && has_strayed(moving, above, &moved) &&
        reattach_leaf(moving, handle, &moved)) {
        return;
    }
    float_box_include(&around, &moved);
    set_box_at(moving, above, &around);
    widen_upward(moving, place_above(moving, above), &moved);
    wear_at(moving, handle, WEAR_OF_WIDENING);
}

void movable_widen(movable_tree *moving, uint32_t handle, const bounds *box) {
    float_box wider = float_box_around(box, moving->tree.origin);
    widen_upward(moving, moving->leaves[handle].place, &wider);
    moving->widenings++;
    moving->changes++;
    wear_at(moving, handle, WEAR_OF_WIDENING);
}

void movable_free(movable_tree *moving) {
    tree_free(&moving->tree);
    free(moving->notes);
    free(moving->leaves);
}
