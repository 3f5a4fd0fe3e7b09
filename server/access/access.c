/*
 * The rules of access. With a token, the token decides. Without one, the server trusts whatever
 * can connect, except a browser acting for a foreign web page: such a page shows in Origin, or in
 * Host when it has pointed its own name at this machine.
 */
#include "server/access/access.h"

#include "api/routes/table.h"
#include "server/access/hosts.h"
#include "server/authority.h"
#include "server/text_file.h"
#include "server/viewer/viewer.h"

#include <ctype.h>
#include <gnutls/gnutls.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const refusal NO_TOKEN = {
    401, "unauthorized",
    "This route needs a token. Send the header 'Authorization: Bearer TOKEN'."};
static const refusal WRONG_TOKEN = {
    401, "unauthorized",
    "The token is not one that this server accepts. Check it against --token."};
static const refusal FOREIGN_HOST = {
    403, "forbidden",
    "A server without a token answers only to loopback names, and the Host header has another. "
    "Call it as localhost, or start it with --token, or with --allow-host for that name."};
static const refusal FOREIGN_ORIGIN = {
    403, "forbidden",
    "Web pages from this Origin may not call the server. Start it with --cors-origin to let them."};

/* These hold no data. Probes ask for them by any name, and with no token. */
static bool is_public(const request_head *head) {
    return head->route && head->route->needs == SCOPE_NONE;
}

static bool list_allows(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], "*") == 0 || strcasecmp(list->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

bool access_shares_with(const access_policy *policy, const char *origin) {
    return origin && list_allows(&policy->options->cors_origins, origin);
}

/* Only a name can be pointed here by someone else, so --insecure admits any literal address. */
static bool allows_host(const server_options *options, const char *header) {
    authority named;
    if (!authority_parse(header, &named)) {
        return false;
    }
    return host_is_loopback(named.host) || list_allows(&options->allowed_hosts, named.host) ||
           strcasecmp(named.host, options->listen.host) == 0 ||
           (options->insecure && host_is_address(named.host));
}

static bool allows_origin(const access_policy *policy, const request_head *head) {
    if (access_shares_with(policy, head->origin)) {
        return true;
    }
    const char *page = authority_of_origin(head->origin);
    authority named;
    if (!page || !authority_parse(page, &named)) {
        return false;
    }
    bool is_own_page = head->host && strcasecmp(page, head->host) == 0;
    return host_is_loopback(named.host) || (is_own_page && allows_host(policy->options, page));
}

static const refusal *check_browser(const access_policy *policy, const request_head *head) {
    if (head->host && !is_public(head) && !allows_host(policy->options, head->host)) {
        return &FOREIGN_HOST;
    }
    return head->origin && !allows_origin(policy, head) ? &FOREIGN_ORIGIN : NULL;
}

static const char *bearer_token(const char *authorization) {
    static const char SCHEME[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0) {
        return NULL;
    }
    const char *rest = authorization + strlen(SCHEME);
    return rest + strspn(rest, " ");
}

/* The time taken tells nothing of which characters were right. */
static bool is_same_token(const char *sent, const char *known) {
    size_t length = strlen(known);
    return strlen(sent) == length && gnutls_memcmp(sent, known, length) == 0;
}

static const refusal *check_scoped_token(const access_policy *policy, const char *sent,
                                         caller *who) {
    if (!who->last_token || !is_same_token(sent, who->last_token->text)) {
        token_free(who->last_token);
        const refusal *fault = token_read(sent, policy->jwt_secret, &who->last_token);
        if (fault) {
            return fault;
        }
    }
    who->token = who->last_token;
    return token_check_time(who->token);
}

static const refusal *check_token(const access_policy *policy, const request_head *head,
                                  caller *who) {
    if (is_public(head)) {
        return NULL;
    }
    const char *sent = bearer_token(head->authorization);
    if (!sent) {
        return &NO_TOKEN;
    }
    if (policy->token && is_same_token(sent, policy->token)) {
        return NULL;
    }
    return policy->jwt_secret ? check_scoped_token(policy, sent, who) : &WRONG_TOKEN;
}

bool access_needs_tokens(const access_policy *policy) {
    return policy->token || policy->jwt_secret;
}

const refusal *access_check(const access_policy *policy, const request_head *head, caller *who) {
    who->token = NULL;
    /* A CORS preflight carries no token. The server answers it itself, with no data. */
    if (head_is_preflight(head)) {
        return access_shares_with(policy, head->origin) ? NULL : &FOREIGN_ORIGIN;
    }
    /* The viewer loads under any name, so that it can show why its own calls are refused. */
    if (viewer_serves(head)) {
        return NULL;
    }
    return access_needs_tokens(policy) ? check_token(policy, head, who)
                                       : check_browser(policy, head);
}

static bool fits_in_header(const char *token) {
    size_t length = 0;
    while (isgraph((unsigned char)token[length])) {
        length++;
    }
    return token[length] == '\0' && length > 0 && length <= 4096;
}

bool access_load(access_policy *policy, const server_options *options, failure *why) {
    *policy = (access_policy){.options = options};
    if (!text_from_flags(options->token, "--token-file", options->token_file, &policy->token,
                         why) ||
        !token_secret_load(options, &policy->jwt_secret, why)) {
        return false;
    }
    return !policy->token || fits_in_header(policy->token) ||
           fail_with(why, "the token must be one word of 1 to 4096 printable ASCII characters; "
                          "'openssl rand -hex 32' makes a good one");
}

void access_release(access_policy *policy) {
    free(policy->token);
    free(policy->jwt_secret);
}
