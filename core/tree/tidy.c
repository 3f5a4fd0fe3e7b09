/* Wins back the tightness that a busy tree loses as it changes, by work on the whole of it. */
#include "core/base/array.h"
#include "core/tree/branches.h"

#include <stdlib.h>

/* A rebuild pays once walks cost about this much more than they did. */
#define TOLERATED_COST 1.3

/* Until it has been refitted a few times, it has not been used enough for less than this to pay. */
#define INTOLERABLE_COST 3.0
enum { PATIENT_REFITS = 6 };

/* Makes every bound under a node tight, and adds up what a walk can expect to pay for them. */
static float_box refit(movable_tree *moving, uint32_t number, double *cost) {
    tree_node *node = &moving->tree.nodes[number];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (!(node->children[slot] & TREE_LEAF)) {
            float_box box = refit(moving, node->children[slot], cost);
            tree_slot_set_box(node, slot, &box);
            *cost += float_box_cost(&box);
        }
    }
    return tree_node_box(node);
}

NOT_INLINED static double refit_all(movable_tree *moving) {
    double cost = 0;
    refit(moving, moving->tree.root, &cost);
    moving->moves = 0;
    moving->widenings = 0;
    return cost;
}

/* Turns a fresh tree's leaves into handles, and makes its notes. Returns the cost under a node. */
static double link_nodes(movable_tree *moving, const tree_item *items, uint32_t number) {
    double cost = 0;
    int below = 0;
    for (uint32_t slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t *child = &moving->tree.nodes[number].children[slot];
        uint32_t place = number * TREE_WIDTH + slot;
        if (!(*child & TREE_LEAF)) {
            float_box box = box_at(moving, place);
            movable_node *note = &moving->notes[*child];
            *note = (movable_node){.place = place, .grouped_cost = float_box_cost(&box)};
            cost += note->grouped_cost + link_nodes(moving, items, *child);
            below = note->height > below ? note->height : below;
        } else if (*child != TREE_NONE) {
            uint32_t handle = items[tree_leaf_first(*child)].id;
            moving->leaves[handle].place = place;
            *child = TREE_LEAF | handle;
        }
    }
    moving->notes[number].height = below + 1;
    return cost;
}

static void list_leaves(const movable_tree *moving, tree_item *items) {
    for (size_t number = 0; number < moving->tree.node_count; number++) {
        const tree_node *node = &moving->tree.nodes[number];
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            uint32_t child = node->children[slot];
            if (tree_child_is_leaf(child)) {
                *items++ = (tree_item){tree_slot_box(node, slot), child & ~TREE_LEAF};
            }
        }
    }
}

NOT_INLINED void movable_rebuild(movable_tree *moving) {
    if (moving->count == 0) {
        movable_free(moving);
        *moving = (movable_tree){0};
        return;
    }
    tree_item *items = malloc(moving->count * sizeof *items);
    if (!items) {
        return;
    }
    list_leaves(moving, items);
    tree fresh = {.origin = moving->tree.origin};
    if (tree_build(&fresh, items, moving->count, 1, NULL) == COL_OK &&
        array_reserve(&moving->notes, &moving->note_capacity, fresh.node_count,
                      sizeof(movable_node))) {
        tree_free(&moving->tree);
        moving->tree = fresh;
        moving->notes[fresh.root] = (movable_node){.place = TREE_NONE};
        moving->built_cost = link_nodes(moving, items, fresh.root);
        moving->moves = 0;
        moving->widenings = 0;
        moving->replacements = 0;
        moving->hasty = 0;
        moving->refits = 0;
    } else {
        tree_free(&fresh);
    }
    free(items);
}

static void tidy_whole(movable_tree *moving) {
    /* A widening leaves no slack behind it, so a refit only measures what it has done. */
    size_t moves = moving->moves + moving->widenings / 4;
    if (moving->replacements > 2 * moving->count + TREE_WIDTH ||
        moving->hasty > moving->count / 3 + TREE_WIDTH) {
        movable_rebuild(moving);
    } else if (moves > moving->count / 2 && moving->count > 0) {
        moving->refits++;
        double tolerated = moving->refits > PATIENT_REFITS ? TOLERATED_COST : INTOLERABLE_COST;
        if (refit_all(moving) > tolerated * moving->built_cost) {
            movable_rebuild(moving);
        }
    }
}

void movable_tidy(movable_tree *moving) {
    if (moving->changes == 0) {
        return;
    }
    moving->was_busy = movable_is_busy(moving);
    moving->changes = 0;
    if (moving->was_busy) {
        tidy_whole(moving);
    }
}
