/* What every kind of tree does with its nodes. */
#include "core/tree/tree.h"

#include <stdlib.h>

void tree_node_clear(tree_node *node) {
    float_box empty = float_box_empty();
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        tree_slot_set_box(node, slot, &empty);
        node->children[slot] = TREE_NONE;
    }
}

float_box tree_node_box(const tree_node *node) {
    float_box box = float_box_empty();
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        float_box part = tree_slot_box(node, slot);
        float_box_include(&box, &part);
    }
    return box;
}

void tree_free(tree *unwanted) {
    free(unwanted->nodes);
    unwanted->nodes = NULL;
    unwanted->node_count = 0;
    unwanted->node_capacity = 0;
}
