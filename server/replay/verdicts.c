/* A member that is absent, or of another kind, is no error. */
#include "server/replay/verdicts.h"

#include <string.h>

bool verdict_has_reason(const value_node *verdict, const char *reason) {
    const char *given = node_text(node_member(verdict, "reason"));
    return given && strcmp(given, reason) == 0;
}

double number_of(const value_node *node) {
    if (node_is(node, NODE_INTEGER)) {
        return (double)node->integer;
    }
    return node_is(node, NODE_REAL) ? node->real : 0;
}
