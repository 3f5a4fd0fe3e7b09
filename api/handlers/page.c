/* A page goes by name, so entries that come and go between pages disturb no others. */
#include "api/handlers/page.h"

#include "api/target.h"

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
        return call_fail(call, PROBLEM_INVALID,
                         "`limit` is `%.32s`. Give a whole number from 1; a page holds at most %d.",
                         text, MAX_PAGE_SIZE);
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

bool answer_page(api_call *call, registry *entries, const char *key, entry_writer *write_entry) {
    size_t limit = DEFAULT_PAGE_SIZE;
    if (!read_limit(call, &limit)) {
        return false;
    }
    const char *after = query_parameter(call, "after");
    registry_entry *page[MAX_PAGE_SIZE + 1]; /* one more tells whether a next page exists */
    size_t count = find_page(call->request->grant, entries, after ? after : "", page, limit + 1);
    json_writer *out = &call->out;
    begin_object(out, NULL);
    begin_array(out, key);
    for (size_t i = 0; i < count && i < limit; i++) {
        write_entry(out, page[i]);
    }
    end_array(out);
    write_text(out, "next", count > limit ? page[limit - 1]->name.text : NULL);
    end_object(out);
    for (size_t i = 0; i < count; i++) {
        entry_release(page[i]);
    }
    return true;
}
