/* What the sender of a request is allowed. */
#ifndef API_ACCESS_GRANT_H
#define API_ACCESS_GRANT_H

#include <stdbool.h>
#include <stddef.h>

/* Each may do all that those before it may. */
typedef enum api_scope { SCOPE_NONE, SCOPE_QUERY, SCOPE_READ, SCOPE_WRITE, SCOPE_ADMIN } api_scope;

/* As tokens spell them. */
extern const char *const SCOPE_NAMES[SCOPE_ADMIN + 1];
/* SCOPE_NONE for NULL, and for a name that a scoped token may not have. */
api_scope scope_named(const char *name);

/* Sorted by bytes, with none repeated. */
typedef struct name_set {
    const char *const *names;
    size_t count;
} name_set;

bool name_set_has(name_set set, const char *name);

/* A scoped token's rights. A request without one may do everything. */
typedef struct api_grant {
    api_scope scope;
    name_set worlds;
    name_set layers; /* all that SCOPE_QUERY sees */
} api_grant;

#endif
