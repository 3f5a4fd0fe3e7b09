/*
 * The rules of access. With a token, the token decides. Without one, the server trusts whatever
 * can connect, except a browser acting for a foreign web page: such a page shows in Origin, or in
 * Host when it has pointed its own name at this machine.
 */
#include "server/access/access.h"

#include "server/access/hosts.h"
#include "server/authority.h"
#include "server/text_file.h"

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

/* These hold no data. Probes and browsers ask for them by any name, and with no token. */
static bool is_public(const request_head *head) {
    static const char *const PATHS[] = {"/healthz", "/readyz", "/openapi.json", "/"};
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++) {
        if (head_gets(head, PATHS[i])) {
            return true;
        }
    }
    return false;
}

static bool is_listed(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], "*") == 0 || strcasecmp(list->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

bool access_shares_with(const access_policy *policy, const char *origin) {
    return origin && is_listed(&policy->options->cors_origins, origin);
}

/* Only a name can be pointed here by someone else, so --insecure admits any literal address. */
static bool allows_host(const server_options *options, const char *header) {
    authority named;
    if (!authority_parse(header, &named)) {
        return false;
    }
    return host_is_loopback(named.host) || is_listed(&options->allowed_hosts, named.host) ||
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
static bool is_admin_token(const access_policy *policy, const char *token) {
    size_t length = strlen(policy->token);
    return strlen(token) == length && gnutls_memcmp(token, policy->token, length) == 0;
}

static const refusal *check_token(const access_policy *policy, const request_head *head) {
    if (is_public(head)) {
        return NULL;
    }
    const char *token = bearer_token(head->authorization);
    if (!token) {
        return &NO_TOKEN;
    }
    return is_admin_token(policy, token) ? NULL : &WRONG_TOKEN;
}

const refusal *access_check(const access_policy *policy, const request_head *head) {
    /* A browser asks leave without the token. The server answers that itself, with no data. */
    if (head_is_preflight(head)) {
        return access_shares_with(policy, head->origin) ? NULL : &FOREIGN_ORIGIN;
    }
    return policy->token ? check_token(policy, head) : check_browser(policy, head);
}

static bool fits_in_header(const char *token) {
    size_t length = 0;
    while (isgraph((unsigned char)token[length])) {
        length++;
    }
    return token[length] == '\0' && length > 0 && length <= 4096;
}

static char *read_token(const server_options *options, failure *why) {
    if (options->token_file) {
        return text_file_read("--token-file", options->token_file, why);
    }
    char *token = strdup(options->token);
    if (!token) {
        fail_with(why, "out of memory");
    }
    return token;
}

bool access_load(access_policy *policy, const server_options *options, failure *why) {
    *policy = (access_policy){.options = options};
    if (!options->token && !options->token_file) {
        return true;
    }
    policy->token = read_token(options, why);
    if (!policy->token) {
        return false;
    }
    return fits_in_header(policy->token) ||
           fail_with(why, "the token must be one word of 1 to 4096 printable ASCII characters; "
                          "'openssl rand -hex 32' makes a good one");
}

void access_release(access_policy *policy) {
    free(policy->token);
}
