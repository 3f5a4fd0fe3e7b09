/* The names of scopes, and the sets of names that a grant has. */
#include "api/access/grant.h"

#include <string.h>

const char *const SCOPE_NAMES[] = {"none", "query", "read", "write", "admin"};

api_scope scope_named(const char *name) {
    for (api_scope scope = SCOPE_QUERY; name && scope <= SCOPE_WRITE; scope++) {
        if (strcmp(name, SCOPE_NAMES[scope]) == 0) {
            return scope;
        }
    }
    return SCOPE_NONE;
}

bool name_set_has(name_set set, const char *name) {
    for (size_t i = 0; i < set.count; i++) {
        if (strcmp(set.names[i], name) == 0) {
            return true;
        }
    }
    return false;
}
