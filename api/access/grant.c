/* The names of scopes. */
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
