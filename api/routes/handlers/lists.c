/*
 * Lists worlds or meshes, a page at a time, by the parameters `limit`, `after` and `prefix`. A page
 * goes by name, so entries that come and go between pages disturb no others.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/target.h"
#include "api/storing/storage_problems.h"
#include "api/wire/convert.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PAGE_SIZE = 100, MAX_PAGE_SIZE = 1000 };

static bool read_limit(api_call *call, size_t *limit) {
    const char *text = query_parameter(call, "limit");
    if (!text || !*text) {
        return true;
    }
    char *end = NULL;
    long long asked = strtoll(text, &end, 10);
    if (*end || asked < 1) {
        return budget_fail(
            &call->budget, PROBLEM_INVALID,
            "`limit` is `%.32s`. Give a whole number from 1; a page holds at most %d.", text,
            MAX_PAGE_SIZE);
    }
    *limit = asked < MAX_PAGE_SIZE ? (size_t)asked : MAX_PAGE_SIZE;
    return true;
}

/* As registry_page. A scoped token may list only worlds, and sees its own. */
static size_t find_page(const api_grant *grant, registry *entries, const char *after,
                        registry_entry **page, size_t limit) {
    if (!grant) {
        return registry_page(entries, after, page, limit);
    }
    size_t count = 0;
    for (size_t i = 0; i < grant->worlds.count && count < limit; i++) {
        const char *name = grant->worlds.names[i];
        page[count] = strcmp(name, after) > 0 ? registry_acquire(entries, name) : NULL;
        count += page[count] != NULL;
    }
    return count;
}

typedef struct page_writer {
    api_call *call;
    item_kind kind;
    const char *prefix;
    size_t room;
    name_key last;
    bool has_next;
} page_writer;

/* One entry more than there is room for tells that a next page exists. */
static bool admit_to_page(page_writer *self, const char *name) {
    if (strncmp(name, self->prefix, strlen(self->prefix)) != 0) {
        return false; /* as for all later names */
    }
    self->has_next = self->room == 0;
    if (!self->has_next) {
        self->room--;
        self->last = name_key_from(name, strlen(name));
    }
    return !self->has_next;
}

static void write_held(const page_writer *self, registry_entry *entry) {
    if (self->kind == ITEM_WORLD) {
        write_listed_world(&self->call->out, (hosted_world *)entry);
    } else {
        write_mesh_summary(&self->call->out, (const stored_mesh *)entry);
    }
}

static bool write_from_memory(page_writer *self, const char *after) {
    api_service *service = self->call->host.service;
    registry *entries = self->kind == ITEM_WORLD ? &service->worlds : &service->meshes.meshes;
    registry_entry *page[MAX_PAGE_SIZE + 1];
    size_t count = find_page(self->call->request->grant, entries, after, page, self->room + 1);
    for (size_t i = 0; i < count; i++) {
        if (admit_to_page(self, page[i]->name.text)) {
            write_held(self, page[i]);
        }
        entry_release(page[i]);
    }
    return true;
}

/* Storage hears of a world that is not durable only now and then, so its own node knows better. */
static bool write_stored(void *context, const storage_listing *listed) {
    const char *name = listed->name;
    const char *summary = listed->summary;
    page_writer *self = context;
    if (!admit_to_page(self, name)) {
        return false;
    }
    registry *worlds = &self->call->host.service->worlds;
    hosted_world *held =
        self->kind == ITEM_WORLD ? (hosted_world *)registry_acquire(worlds, name) : NULL;
    if (held && !held->durable && strstr(summary, held->instance)) {
        write_held(self, &held->entry);
    } else if (self->kind == ITEM_WORLD) {
        write_listed_summary(&self->call->out, summary, listed->idle_seconds);
    } else {
        write_encoded(&self->call->out, NULL, FORMAT_JSON, summary, strlen(summary),
                      NUMBERS_BY_KEY);
    }
    hosted_world_release(held);
    return true;
}

static bool write_from_storage(page_writer *self, const char *after) {
    api_call *call = self->call;
    api_storage *storage = call->host.service->storage;
    const api_grant *grant = call->request->grant;
    storage_query query = {self->kind, write_stored,   self,
                           after,      self->room + 1, .among = grant ? &grant->worlds : NULL};
    return budget_may_wait(&call->budget) &&
           check_storage(&call->budget, storage->list(storage, &query));
}

static const char *parameter_or_empty(api_call *call, const char *name) {
    const char *text = query_parameter(call, name);
    return text ? text : "";
}

/* Names with one prefix lie together, so a page of them need only begin in the right place. */
static name_key just_before(const char *prefix) {
    enum { AFTER_ANY_LETTER = 0x7F };
    name_key before = name_key_from(prefix, strlen(prefix));
    size_t length = strlen(before.text);
    if (length > 0) {
        before.text[length - 1]--;
    }
    if (length > 0 && length < NAME_MAX_BYTES) {
        before.text[length] = AFTER_ANY_LETTER;
    }
    return before;
}

static bool answer_page(api_call *call, item_kind kind) {
    page_writer page = {call, kind, parameter_or_empty(call, "prefix"), .room = DEFAULT_PAGE_SIZE};
    if (!read_limit(call, &page.room)) {
        return false;
    }
    const char *after = parameter_or_empty(call, "after");
    name_key before = just_before(page.prefix);
    after = strcmp(after, before.text) > 0 ? after : before.text;
    begin_object(&call->out, NULL);
    begin_array(&call->out, kind == ITEM_WORLD ? "worlds" : "meshes");
    bool listed = service_is_shared(call->host.service) ? write_from_storage(&page, after)
                                                        : write_from_memory(&page, after);
    end_array(&call->out);
    write_text(&call->out, "next", page.has_next ? page.last.text : NULL);
    end_object(&call->out);
    return listed;
}

bool list_worlds(api_call *call) {
    return answer_page(call, ITEM_WORLD);
}

bool list_meshes(api_call *call) {
    return answer_page(call, ITEM_MESH);
}
