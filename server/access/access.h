/* Decides from a request's head alone, before any of its body is kept, whether it may go on. */
#ifndef SERVER_ACCESS_ACCESS_H
#define SERVER_ACCESS_ACCESS_H

#include "server/access/token.h"
#include "server/options/options.h"
#include "server/request_head.h"

typedef struct access_policy {
    const server_options *options;
    char *token; /* each is NULL when the server has none */
    char *jwt_secret;
} access_policy;

/* Who is calling on one connection. Start it zeroed, and free `last_token` at the end. */
typedef struct caller {
    const scoped_token *token; /* of the request in hand, or NULL if it has no scoped one */
    scoped_token *last_token;  /* kept because verifying one costs more than a small query */
} caller;

/* Release the policy whether or not this succeeds. */
bool access_load(access_policy *policy, const server_options *options, failure *why);
void access_release(access_policy *policy);

bool access_needs_tokens(const access_policy *policy);

/* Why the request may not go on, or NULL when it may, within the scope of `who->token`. */
const refusal *access_check(const access_policy *policy, const request_head *head, caller *who);

/* True when --cors-origin lets pages from this origin, which may be NULL, read replies. */
bool access_shares_with(const access_policy *policy, const char *origin);

#endif
