/* libjwt checks the signature. The algorithm and the claims are checked here. */
#include "server/access/token.h"

#include "api/wire/text.h"
#include "server/text_file.h"

#include <errno.h>
#include <jansson.h>
#include <jwt.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* RFC 7518 asks for a key as long as the hash. */
enum { SHORTEST_SECRET = 32 };

/* As seconds this is 30,000 years off; as milliseconds it was 2001. */
static const double TIME_IN_MILLISECONDS = 1e12;

static const refusal NOT_SIGNED = {
    401, "unauthorized",
    "The token is neither the admin token nor a JWT signed with HS256 and this server's secret. "
    "Check it against --token and --jwt-secret."};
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

/* libjwt takes whichever algorithm the token names. */
static const refusal *verify(const char *text, const char *secret, json_t **claims) {
    jwt_t *decoded = NULL;
    int error = jwt_decode(&decoded, text, (const unsigned char *)secret, (int)strlen(secret));
    if (error != 0) {
        return error == ENOMEM ? &NO_MEMORY : &NOT_SIGNED;
    }
    bool is_signed = jwt_get_alg(decoded) == JWT_ALG_HS256;
    char *json = is_signed ? jwt_get_grants_json(decoded, NULL) : NULL;
    *claims = json ? json_loads(json, 0, NULL) : NULL;
    free(json);
    jwt_free(decoded);
    if (!is_signed) {
        return &NOT_SIGNED;
    }
    return *claims ? NULL : &NO_MEMORY;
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
    grant->scope = scope_named(json_string_value(json_object_get(token->claims, "scope")));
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

char *token_sign(const char *claims, const char *secret) {
    jwt_t *token = NULL;
    bool is_ready =
        jwt_new(&token) == 0 && jwt_add_grants_json(token, claims) == 0 &&
        jwt_set_alg(token, JWT_ALG_HS256, (const unsigned char *)secret, (int)strlen(secret)) == 0;
    char *text = is_ready ? jwt_encode_str(token) : NULL;
    jwt_free(token);
    return text;
}
