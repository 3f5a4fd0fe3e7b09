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
    float_box box = {0};
    for (int axis = 0; axis < 3; axis++) {
        float least[TREE_WIDTH / 2];
        float most[TREE_WIDTH / 2];
        for (int slot = 0; slot < TREE_WIDTH / 2; slot++) {
            least[slot] =
                float_lesser(node->rows[axis][slot], node->rows[axis][slot + TREE_WIDTH / 2]);
            most[slot] = float_greater(node->rows[axis + 3][slot],
                                       node->rows[axis + 3][slot + TREE_WIDTH / 2]);
        }
        box.min[axis] =
            float_lesser(float_lesser(least[0], least[1]), float_lesser(least[2], least[3]));
        box.max[axis] =
            float_greater(float_greater(most[0], most[1]), float_greater(most[2], most[3]));
    }
    return box;
}

void tree_free(tree *unwanted) {
    free(unwanted->nodes);
    unwanted->nodes = NULL;
    unwanted->node_count = 0;
    unwanted->node_capacity = 0;
}
