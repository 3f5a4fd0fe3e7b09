/*
 * Opens the largest nodes under one node, and builds new ones over the branches that this reaches.
 * What has grown is opened first, so leaves that lie far from their siblings are found.
 */
#include "core/tree/regroup.h"

#include "core/base/array.h"
#include "core/tree/branches.h"

#include <stdlib.h>

/* A node this high has about as many leaves as can be regrouped. */
enum { LEAST_HEIGHT = 4 };

/* Only leaves that lie on top of each other need more, and then size is no guide. */
enum { USUAL_HEIGHT = 16 };

typedef struct regrouping {
    movable_tree *moving;
    tree_item items[REGROUPED_BRANCHES]; /* each id is a child */
    size_t item_count;
    uint32_t numbers[REGROUPED_BRANCHES]; /* of the nodes opened, from the top one on */
    size_t number_count;
    tree fresh;
} regrouping;

static void open_node(regrouping *self, uint32_t number) {
    branch branches[TREE_WIDTH];
    int count = list_branches(&self->moving->tree.nodes[number], branches);
    for (int i = 0; i < count; i++) {
        self->items[self->item_count++] = (tree_item){branches[i].box, branches[i].child};
    }
    self->numbers[self->number_count++] = number;
}

static bool has_room(const regrouping *self) {
    return self->item_count + TREE_WIDTH <= REGROUPED_BRANCHES;
}

/* Negative for a leaf, which cannot be opened. */
static float size_to_open(const regrouping *self, const tree_item *item) {
    const movable_node *notes = self->moving->notes;
    if (item->id & TREE_LEAF) {
        return -1;
    }
    bool is_tall = notes[self->numbers[0]].height > USUAL_HEIGHT;
    return is_tall ? ldexpf(1, notes[item->id].height) : float_box_cost(&item->box);
}

/* Opens the nodes that are at least half as large as the largest. False if there is none. */
static bool open_largest(regrouping *self) {
    float largest = -1;
    for (size_t i = 0; i < self->item_count; i++) {
        largest = float_greater(largest, size_to_open(self, &self->items[i]));
    }
    if (largest < 0) {
        return false;
    }
    for (size_t i = self->item_count; i-- > 0 && has_room(self);) {
        if (size_to_open(self, &self->items[i]) >= largest / 2) {
            uint32_t number = self->items[i].id;
            self->items[i] = self->items[--self->item_count];
            open_node(self, number);
        }
    }
    return true;
}

static int fresh_height(const regrouping *self, uint32_t child) {
    if (child & TREE_LEAF) {
        uint32_t kept = child == TREE_NONE ? child : self->items[tree_leaf_first(child)].id;
        return kept & TREE_LEAF ? 0 : self->moving->notes[kept].height;
    }
    int below = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        int height = fresh_height(self, self->fresh.nodes[child].children[slot]);
        below = height > below ? height : below;
    }
    return below + 1;
}

/* The builder cannot see how tall the branches that it groups are. */
static bool would_be_too_tall(const regrouping *self) {
    const movable_node *top = &self->moving->notes[self->numbers[0]];
    int depth = 0;
    for (uint32_t place = top->place; place != TREE_NONE;
         place = place_above(self->moving, place)) {
        depth++;
    }
    int height = fresh_height(self, self->fresh.root);
    return height > top->height && depth + height > TREE_TALLEST_BUILT;
}

static branch adopt(const regrouping *self, uint32_t fresh_number) {
    branch branches[TREE_WIDTH];
    int count = list_branches(&self->fresh.nodes[fresh_number], branches);
    for (int i = 0; i < count; i++) {
        uint32_t child = branches[i].child;
        if (child & TREE_LEAF) {
            branches[i].child = self->items[tree_leaf_first(child)].id;
        } else {
            branches[i] = adopt(self, child);
        }
    }
    return fill_node(self->moving, self->numbers[fresh_number], branches, count);
}

static int compare_downward(const void *first, const void *second) {
    uint32_t one = *(const uint32_t *)first;
    uint32_t other = *(const uint32_t *)second;
    return (one < other) - (one > other);
}

/* The fresh nodes take the numbers of those opened, and so their root that of the top one. */
static void replace_nodes(regrouping *self) {
    movable_tree *moving = self->moving;
    size_t needed = self->fresh.node_count;
    while (self->number_count < needed) {
        self->numbers[self->number_count++] = new_node(moving);
    }
    branch top = adopt(self, self->fresh.root);
    uint32_t place = moving->notes[top.child].place;
    if (place != TREE_NONE) {
        put_branch(moving, place, &top);
        tighten_upward(moving, place / TREE_WIDTH);
    }
    /* The highest first, so that none is given another number while it waits. */
    array_sort(&self->numbers[needed], self->number_count - needed, sizeof(uint32_t),
               compare_downward);
    for (size_t i = needed; i < self->number_count; i++) {
        drop_node(moving, self->numbers[i]);
    }
}

static void regroup(movable_tree *moving, uint32_t top) {
    regrouping *self = calloc(1, sizeof *self);
    if (!self) {
        return;
    }
    self->moving = moving;
    open_node(self, top);
    for (bool opened = true; opened && has_room(self);) {
        opened = open_largest(self);
    }
    if (tree_build(&self->fresh, self->items, self->item_count, 1, NULL) == COL_OK &&
        reserve_nodes(moving, moving->tree.node_count + self->fresh.node_count) &&
        !would_be_too_tall(self)) {
        replace_nodes(self);
    }
    tree_free(&self->fresh);
    free(self);
}

NOT_INLINED void regroup_above(movable_tree *moving, uint32_t place) {
    /* Each height is chosen half as often as the one below it. */
    uint32_t turn = ++moving->regroupings;
    int height = turn == 0 ? TREE_MAX_HEIGHT : LEAST_HEIGHT + __builtin_ctz(turn);
    uint32_t top = place / TREE_WIDTH;
    while (moving->notes[top].height < height && moving->notes[top].place != TREE_NONE) {
        top = moving->notes[top].place / TREE_WIDTH;
    }
    regroup(moving, top);
}
