/* What a truly signed token must say, in its header and its claims. */
#include "server/access/token.h"

#include "api/hosting/name_table.h"
#include "api/wire/text.h"
#include "server/access/signature.h"
#include "server/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* RFC 7518 asks for a key as long as the hash. */
enum { SHORTEST_SECRET = 32 };

/* As seconds this is 30,000 years off; as milliseconds it was 2001. */
static const double TIME_IN_MILLISECONDS = 1e12;

static const refusal NOT_SIGNED = {
    401, "unauthorized",
    "The token is neither the admin token nor a JWT signed with HS256 and this server's secret. "
    "Check it against --token and --jwt-secret."};
static const refusal BAD_TYPE = {
    401, "unauthorized",
    "The token's `typ` marks it as made for some other use. Give JWT or at+jwt, or leave it out."};
static const refusal CRITICAL = {
    401, "unauthorized",
    "The token's header has `crit`, but this server knows no extension. Sign it without any."};
static const refusal BAD_TIMES = {
    401, "unauthorized",
    "The token needs an `exp`. Give it, and any `nbf`, as a number of seconds since 1970, not of "
    "milliseconds."};
static const refusal BAD_SCOPE = {401, "unauthorized",
                                  "The token needs a `scope`. Give query, read or write."};
static const refusal BAD_WORLDS = {
    401, "unauthorized", "The token's `worlds` must be an array of names, each " NAME_RULE "."};
static const refusal BAD_LAYERS = {
    401, "unauthorized",
    "A `query` token must list the `layers` that it may see, as an array of their names."};
static const refusal EXPIRED = {401, "unauthorized", "The token has expired. Get a new one."};
static const refusal EARLY = {
    401, "unauthorized",
    "The token's `nbf` has not come yet. Wait, or check the clock of the machine that made it."};
static const refusal NO_MEMORY = {503, "overloaded",
                                  "The server is out of memory. Send the request again shortly."};

bool token_secret_load(const server_options *options, char **secret, failure *why) {
    if (!text_from_flags(options->jwt_secret, "--jwt-secret-file", options->jwt_secret_file, secret,
                         why)) {
        return false;
    }
    return !*secret || strlen(*secret) >= SHORTEST_SECRET ||
           fail_with(why,
                     "the JWT secret must have at least %d characters, since anyone with a token "
                     "can try guesses at it; 'openssl rand -hex 32' makes a good one",
                     SHORTEST_SECRET);
}

/* It is a media type, whose usual first part may be left out (RFC 7515, 4.1.9). */
static bool is_access_type(const char *type) {
    static const char USUAL[] = "application/";
    if (strncasecmp(type, USUAL, strlen(USUAL)) == 0) {
        type += strlen(USUAL);
    }
    return strcasecmp(type, "jwt") == 0 || strcasecmp(type, "at+jwt") == 0;
}

static const refusal *check_header(const json_t *header) {
    const char *type = json_string_value(json_object_get(header, "typ"));
    if (type && !is_access_type(type)) {
        return &BAD_TYPE;
    }
    return json_object_get(header, "crit") ? &CRITICAL : NULL;
}

static const refusal *verify(const char *text, const char *secret, json_t **claims) {
    signed_parts parts;
    signature_status status = signature_verify(text, secret, &parts);
    const refusal *fault = status == SIGNATURE_NO_MEMORY ? &NO_MEMORY : &NOT_SIGNED;
    if (status == SIGNATURE_GOOD) {
        fault = check_header(parts.header);
    }
    *claims = fault ? NULL : json_incref(parts.payload);
    json_decref(parts.header);
    json_decref(parts.payload);
    return fault;
}

/* OAuth lists scopes with spaces between them, other services' too (RFC 9068, 2.2.3). */
static api_scope widest_scope(const char *list) {
    api_scope widest = SCOPE_NONE;
    while (list && *list) {
        size_t length = strcspn(list, " ");
        api_scope scope = scope_named(name_key_from(list, length).text);
        widest = scope > widest ? scope : widest;
        list += length + (list[length] == ' ');
    }
    return widest;
}

static bool read_times(scoped_token *token) {
    const json_t *starts = json_object_get(token->claims, "nbf");
    const json_t *expires = json_object_get(token->claims, "exp");
    token->starts = json_number_value(starts);
    token->expires = json_number_value(expires);
    return (!starts || json_is_number(starts)) && json_is_number(expires) &&
           token->expires < TIME_IN_MILLISECONDS;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static name_set make_set(const char **names, size_t count) {
    qsort(names, count, sizeof *names, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || strcmp(names[kept - 1], names[i]) != 0) {
            names[kept++] = names[i];
        }
    }
    return (name_set){names, kept};
}

static bool read_names(const json_t *list, bool (*is_valid)(const char *text, size_t size),
                       const char **room, name_set *set) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        room[i] = json_string_value(json_array_get(list, i));
        if (!room[i] || !is_valid(room[i], strlen(room[i]))) {
            return false;
        }
    }
    *set = make_set(room, json_array_size(list));
    return json_is_array(list);
}

/* A token with no worlds is for pair queries, and needs no layers. */
static const refusal *read_claims(scoped_token *token, const json_t *worlds, const json_t *layers) {
    api_grant *grant = &token->grant;
    if (!read_times(token)) {
        return &BAD_TIMES;
    }
    grant->scope = widest_scope(json_string_value(json_object_get(token->claims, "scope")));
    if (grant->scope == SCOPE_NONE) {
        return &BAD_SCOPE;
    }
    if (worlds && !read_names(worlds, is_valid_name, token->names, &grant->worlds)) {
        return &BAD_WORLDS;
    }
    if (grant->scope == SCOPE_QUERY && grant->worlds.count > 0 &&
        !read_names(layers, is_valid_label, token->names + grant->worlds.count, &grant->layers)) {
        return &BAD_LAYERS;
    }
    return NULL;
}

/* Takes over the claims. */
static const refusal *make_token(const char *text, json_t *claims, scoped_token **token) {
    const json_t *worlds = json_object_get(claims, "worlds");
    const json_t *layers = json_object_get(claims, "layers");
    size_t names = json_array_size(worlds) + json_array_size(layers);
    scoped_token *made = malloc(sizeof *made + names * sizeof *made->names);
    if (!made) {
        json_decref(claims);
        return &NO_MEMORY;
    }
    *made = (scoped_token){.text = strdup(text), .claims = claims};
    const refusal *fault = made->text ? read_claims(made, worlds, layers) : &NO_MEMORY;
    if (fault) {
        token_free(made);
    } else {
        *token = made;
    }
    return fault;
}

const refusal *token_read(const char *text, const char *secret, scoped_token **token) {
    json_t *claims = NULL;
    *token = NULL;
    const refusal *fault = verify(text, secret, &claims);
    return fault ? fault : make_token(text, claims, token);
}

const refusal *token_check_time(const scoped_token *token) {
    struct timespec clock;
    clock_gettime(CLOCK_REALTIME, &clock);
    double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (now >= token->expires) {
        return &EXPIRED;
    }
    return now < token->starts ? &EARLY : NULL;
}

void token_free(scoped_token *token) {
    if (token) {
        json_decref(token->claims);
        free(token->text);
        free(token);
    }
}
