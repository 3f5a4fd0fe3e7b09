/* Decides from a request's head alone, before any of its body is kept, whether it may go on. */
#ifndef SERVER_ACCESS_ACCESS_H
#define SERVER_ACCESS_ACCESS_H

#include "server/options/options.h"
#include "server/request_head.h"

typedef struct access_policy {
    const server_options *options;
    char *token; /* NULL when the server has none */
} access_policy;

/* Release the policy whether or not this succeeds. */
bool access_load(access_policy *policy, const server_options *options, failure *why);
void access_release(access_policy *policy);

/* Why the request may not go on, or NULL when it may. */
const refusal *access_check(const access_policy *policy, const request_head *head);

/* True when --cors-origin lets pages from this origin, which may be NULL, read replies. */
bool access_shares_with(const access_policy *policy, const char *origin);

#endif
