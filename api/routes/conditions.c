/* Reads lists of entity tags. A member that is malformed matches nothing. */
#include "api/routes/conditions.h"

#include "api/storing/storage_problems.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define WEAK "W/"

typedef struct list_member {
    const char *text;
    size_t length;
} list_member;

/* False at the end of the list. A comma within quotes is part of its tag. */
static bool take_member(const char **rest, list_member *member) {
    const char *start = *rest + strspn(*rest, ", \t");
    const char *end = start;
    for (bool is_quoted = false; *end && (is_quoted || !strchr(", \t", *end)); end++) {
        is_quoted = is_quoted != (*end == '"');
    }
    *member = (list_member){start, (size_t)(end - start)};
    *rest = end;
    return end > start;
}

static bool lists(const char *header, const char *wanted) {
    list_member member;
    while (header && take_member(&header, &member)) {
        if (member.length == strlen(wanted) && memcmp(member.text, wanted, member.length) == 0) {
            return true;
        }
    }
    return false;
}

static bool lists_world(const char *header, const char *mark, const hosted_world *world) {
    char tag[sizeof WEAK "\"\"" + INSTANCE_SIZE];
    snprintf(tag, sizeof tag, "%s\"%s\"", mark, world->instance);
    return lists(header, tag);
}

bool condition_has_wildcard(const char *header) {
    return lists(header, "*");
}

bool conditions_need_world(const api_request *request) {
    return request->if_match ||
           (request->if_none_match && !condition_has_wildcard(request->if_none_match));
}

bool check_if_match(api_call *call) {
    const char *header = call->request->if_match;
    const hosted_world *world = call->host.world;
    if (!header || (world && (condition_has_wildcard(header) || lists_world(header, "", world)))) {
        return true;
    }
    if (!world) {
        return budget_fail(&call->budget, PROBLEM_OTHER_INSTANCE,
                           "There is no world `%s` for If-Match to match. Leave the header out to "
                           "create one.",
                           call->host.name);
    }
    return budget_fail(&call->budget, PROBLEM_OTHER_INSTANCE,
                       "The world `%s` is not the one in If-Match: it has been replaced, or the "
                       "header is not its `instance` in double quotes, with no W/ before them.",
                       call->host.name);
}

bool check_if_none_match(api_call *call) {
    const char *header = call->request->if_none_match;
    const hosted_world *world = call->host.world;
    bool matches = header && world &&
                   (condition_has_wildcard(header) || lists_world(header, "", world) ||
                    lists_world(header, WEAK, world));
    return !matches || refuse_existing(&call->budget, "world");
}

bool check_mesh_conditions(api_call *call) {
    return !call->request->if_match || strcmp(call->route->method, "GET") == 0 ||
           budget_fail(&call->budget, PROBLEM_INVALID,
                       "A change of a mesh cannot depend on If-Match. Leave the header out.");
}

void tag_reply(api_call *call, const hosted_world *world) {
    snprintf(call->entity_tag, sizeof call->entity_tag, "\"%s\"", world->instance);
}

/* The tag is weak, since JSON and MessagePack share it. */
bool tag_geometry(api_call *call, uint32_t checksum) {
    const char *header = call->request->if_none_match;
    char *tag = call->entity_tag;
    snprintf(tag, sizeof call->entity_tag, WEAK "\"%08" PRIx32 "\"", checksum);
    return condition_has_wildcard(header) || lists(header, tag) ||
           lists(header, tag + strlen(WEAK));
}
