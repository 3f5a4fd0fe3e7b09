/* A party follows from the route and the token, never from anything that a client may make up. */
#include "server/sharing/party.h"

#include "api/routes/target.h"

#include <string.h>

enum { FIRST_GAME_PLACE = PARTY_PLACES / 2 };

static uint32_t hash_start;

void party_seed(uint32_t random) {
    hash_start = random;
}

/* FNV-1a. */
static uint32_t hash_more(uint32_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    return hash;
}

/* Games have places of their own, so that nothing that a reader holds can count against one. */
static unsigned place_of(party_kind kind, uint32_t hash) {
    uint32_t mixed = (hash ^ hash >> 15) * 2246822519U >> 8;
    if (kind == PARTY_GAME) {
        return FIRST_GAME_PLACE + mixed % (PARTY_PLACES - FIRST_GAME_PLACE);
    }
    return FIRST_HASHED_PLACE + mixed % (FIRST_GAME_PLACE - FIRST_HASHED_PLACE);
}

static party_kind kind_of(const api_route *route, const api_grant *grant) {
    if (grant && grant->scope == SCOPE_QUERY) {
        return PARTY_PLAYER;
    }
    if (route->needs < SCOPE_WRITE || strcmp(route->method, "GET") == 0) {
        return PARTY_READER;
    }
    bool is_within_world = route->world == WORLD_WRITE && strstr(route->path, "}/");
    return is_within_world ? PARTY_GAME : PARTY_BUILDER;
}

/* All else that a scoped token asks counts toward its first world. */
static uint32_t hash_subject(uint32_t hash, const api_route *route, const char *target,
                             const api_grant *grant) {
    name_key name = target_name(route, target);
    if (!grant) {
        hash = route_names_world(route) ? hash
                                        : hash_more(hash, route->path, strcspn(route->path, "{"));
        return hash_more(hash, name.text, strlen(name.text));
    }
    const char *first = grant->worlds.count > 0 ? grant->worlds.names[0] : "";
    const char *world =
        route_names_world(route) && name_set_has(grant->worlds, name.text) ? name.text : first;
    return hash_more(hash, world, strlen(world));
}

party party_of(const api_route *route, const char *target, const api_grant *grant,
               const char *token_text) {
    if (!route || route->needs == SCOPE_NONE) {
        return (party){.kind = PARTY_STRANGER};
    }
    party_kind kind = kind_of(route, grant);
    uint32_t group = hash_subject(hash_start + kind, route, target, grant);
    const char *signature = token_text && kind != PARTY_GAME ? strrchr(token_text, '.') : NULL;
    const char *detail = signature ? signature : "the group itself";
    return (party){kind, place_of(kind, group),
                   place_of(kind, hash_more(group, detail, strlen(detail)))};
}
