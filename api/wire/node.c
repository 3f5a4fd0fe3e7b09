/* What takes more than a look at one value. */
#include "api/wire/node.h"

#include <endian.h>

size_t node_depth(const value_node *node) {
    if (!node_is(node, NODE_ARRAY) && !node_is(node, NODE_OBJECT)) {
        return 0;
    }
    size_t deepest = 0;
    for (size_t i = 0; i < node_length(node) + 2 * node_member_count(node); i++) {
        size_t depth = node_depth(&node->items[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

double node_float_at(const value_node *bytes, size_t index) {
    uint32_t bits = 0;
    float number = 0;
    memcpy(&bits, bytes->text + index * sizeof bits, sizeof bits);
    bits = le32toh(bits);
    memcpy(&number, &bits, sizeof number);
    return number;
}
