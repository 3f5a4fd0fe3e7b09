/* Lists whose items succeed or fail one by one: queries, moves and shots. */
#ifndef API_ROUTES_HANDLERS_ITEMS_H
#define API_ROUTES_HANDLERS_ITEMS_H

#include "api/routes/call.h"

/* Each adds members to the item's reply, an object that is open. */
typedef struct item_handler {
    bool (*answer)(field item);
    void (*mark_failure)(field item); /* what goes beside `error`; may be NULL */
    /* Or NULL. It gets the list too, with what `answer` adds to it alone. Both must be in JSON. */
    value_writer *copy;
} item_handler;

/* Writes the array `key`. Fails only for what spoils the whole request. */
bool answer_items(field list, const char *key, item_handler handler);

#endif
