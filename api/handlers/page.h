/* Lists of worlds or meshes, a page at a time, by the parameters `limit` and `after`. */
#ifndef API_HANDLERS_PAGE_H
#define API_HANDLERS_PAGE_H

#include "api/call.h"
#include "api/state/registry.h"

typedef void entry_writer(json_writer *out, registry_entry *entry);

/* Writes {key: [...], "next": ...}. */
bool answer_page(api_call *call, registry *entries, const char *key, entry_writer *write_entry);

#endif
