/* Turns a request's bytes into values, or says where they are malformed. */
#ifndef API_WIRE_PARSE_H
#define API_WIRE_PARSE_H

#include "api/wire/budget.h"
#include "api/wire/node.h"

/* No JSON starts with one of MessagePack's marks of a map, an array or a typed value. */
static inline bool is_msgpack(const char *bytes, size_t size) {
    return size > 0 && (unsigned char)bytes[0] >= 0x80 && (unsigned char)bytes[0] < 0xE0;
}

/* The values live in the arena, and may point into `bytes`. */
bool parse_json(request_budget *budget, const char *text, size_t size, value_node *root);
bool parse_msgpack(request_budget *budget, const char *bytes, size_t size, value_node *root);

static inline bool parse_document(request_budget *budget, const char *bytes, size_t size,
                                  value_node *root) {
    return is_msgpack(bytes, size) ? parse_msgpack(budget, bytes, size, root)
                                   : parse_json(budget, bytes, size, root);
}

#endif
