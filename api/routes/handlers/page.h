/* Lists of worlds or meshes, a page at a time, by the parameters `limit`, `after` and `prefix`. */
#ifndef API_ROUTES_HANDLERS_PAGE_H
#define API_ROUTES_HANDLERS_PAGE_H

#include "api/hosting/registry.h"
#include "api/routes/call.h"
#include "api/storage.h"

typedef void entry_writer(value_writer *out, registry_entry *entry);

/* Writes {"worlds" or "meshes": [...], "next": ...}. */
bool answer_page(api_call *call, item_kind kind, entry_writer *write_entry);

#endif
