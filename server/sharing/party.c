/* A party follows from the route and the token, never from anything that a client may make up. */
#include "server/sharing/party.h"

#include "api/routes/target.h"

#include <string.h>

static const uint32_t HASH_START = 2166136261U;

/* FNV-1a. */
static uint32_t hash_more(uint32_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    return hash;
}

static unsigned place_of(uint32_t hash) {
    return FIRST_HASHED_PLACE + (hash ^ hash >> 16) % (PARTY_PLACES - FIRST_HASHED_PLACE);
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

static bool grants_world(const api_grant *grant, const char *name) {
    for (size_t i = 0; i < grant->worlds.count; i++) {
        if (strcmp(grant->worlds.names[i], name) == 0) {
            return true;
        }
    }
    return false;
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
        route_names_world(route) && grants_world(grant, name.text) ? name.text : first;
    return hash_more(hash, world, strlen(world));
}

party party_of(const api_route *route, const char *target, const api_grant *grant,
               const char *token_text) {
    if (!route || route->needs == SCOPE_NONE) {
        return (party){.kind = PARTY_STRANGER};
    }
    party_kind kind = kind_of(route, grant);
    uint32_t group = hash_subject(HASH_START + kind, route, target, grant);
    const char *signature = token_text ? strrchr(token_text, '.') : NULL;
    uint32_t member = signature ? hash_more(group, signature, strlen(signature)) : group;
    return (party){kind, place_of(group), place_of(member)};
}
