/* Keeps the count and the arena. Each format finds and reads the items itself. */
#include "api/wire/item_stream.h"

#include "api/wire/parse.h"

bool item_stream_open(item_stream *items, request_budget *budget, const char *bytes, size_t size,
                      const char *key, value_node *root) {
    long_list list = {.key = key, .bytes = bytes, .size = size};
    bool is_parsed = is_msgpack(bytes, size) ? msgpack_parse_around(budget, &list, root)
                                             : json_parse_around(budget, &list, root);
    if (!is_parsed) {
        return false;
    }
    *items = (item_stream){budget, list, .count = list.count};
    if (list.count == 0) {
        items->parsed = node_member(root, key);
        items->count = node_length(items->parsed);
    }
    return true;
}

static bool read_item(item_stream *items, value_node *item) {
    long_list *list = &items->list;
    if (items->parsed) {
        *item = items->parsed->items[items->taken];
        return true;
    }
    return is_msgpack(list->bytes, list->size) ? msgpack_next_item(items->budget, list, item)
                                               : json_next_item(items->budget, list, item);
}

bool item_stream_next(item_stream *items, value_node *item) {
    if (items->holds_item) {
        arena_return(items->before_item);
    } else {
        items->before_item = arena_here();
        items->holds_item = true;
    }
    items->is_broken = !read_item(items, item);
    items->taken++;
    return !items->is_broken;
}

/* MessagePack was checked whole when it was opened. */
void item_stream_check_rest(item_stream *items) {
    if (items->taken == items->count || items->is_broken || items->budget->spoiled ||
        is_msgpack(items->list.bytes, items->list.size)) {
        return;
    }
    items->holds_item = false; /* whoever refused the last item may still point into the arena */
    value_node item;
    while (items->taken < items->count && !items->is_broken) {
        item_stream_next(items, &item);
    }
}
