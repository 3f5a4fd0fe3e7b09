/*
 * Reads a document's one long list an item at a time, so that its memory is that of one item.
 * A document that is malformed gets the very problem that parse_document would give it.
 */
#ifndef API_WIRE_ITEM_STREAM_H
#define API_WIRE_ITEM_STREAM_H

#include "api/wire/arena.h"
#include "api/wire/long_list.h"

typedef struct item_stream {
    request_budget *budget;
    long_list list;
    const value_node *parsed; /* the list, if it is not one that could be left unread */
    size_t count;
    size_t taken;
    bool is_broken; /* an item could not be read */
    bool holds_item;
    arena_mark before_item;
} item_stream;

/* Parses all but the root's list of this name, which is left empty there. */
bool item_stream_open(item_stream *items, request_budget *budget, const char *bytes, size_t size,
                      const char *key, value_node *root);

/* Call it up to `count` times. It frees the last item, and all that the arena has given since. */
bool item_stream_next(item_stream *items, value_node *item);

/*
 * For a request that has been refused. Being malformed comes before any other fault, so this takes
 * the place of its problem if the items that were not reached are.
 */
void item_stream_check_rest(item_stream *items);

#endif
