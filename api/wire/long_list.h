/* What each format does for an item stream. */
#ifndef API_WIRE_LONG_LIST_H
#define API_WIRE_LONG_LIST_H

#include "api/wire/budget.h"
#include "api/wire/node.h"

/* An array in a document's root, as it lies in the document's bytes. */
typedef struct long_list {
    const char *key;
    const char *bytes; /* of the whole document */
    size_t size;
    size_t count;
    size_t start; /* the offset of its first item */
    size_t next;  /* and of the first that has not been read */
} long_list;

/* Given the first three members, these set the rest. A count of 0 means that nothing was left out.
 */
bool json_parse_around(request_budget *budget, long_list *list, value_node *root);
bool msgpack_parse_around(request_budget *budget, long_list *list, value_node *root);

bool json_next_item(request_budget *budget, long_list *list, value_node *item);
bool msgpack_next_item(request_budget *budget, long_list *list, value_node *item);

#endif
