/* What is asked of JSON's text before or after jansson reads it, for requests and files alike. */
#ifndef API_WIRE_JSON_TEXT_H
#define API_WIRE_JSON_TEXT_H

#include <stddef.h>

/* Both count from 1. Columns count characters, as jansson's do. */
typedef struct text_position {
    int line, column;
} text_position;

text_position text_position_at(const char *text, size_t offset);

/* 0 if the text does not begin with one. */
size_t json_byte_order_mark_size(const char *text, size_t size);

/* The offset of the quote that closes the string which opens at `from`, or `size`. */
size_t json_find_string_end(const char *text, size_t size, size_t from);

/* The offset of the first bracket that is nested more than `limit` deep, or `size`. */
size_t json_find_too_deep(const char *text, size_t size, size_t limit);

/* The offset of the comma or bracket that ends the item or member at `from`, or `size`. */
size_t json_find_item_end(const char *text, size_t size, size_t from);

/*
 * The offset just inside the root's array of this name, or `size` if it is absent, is empty, or has
 * escapes in its name.
 */
size_t json_find_items_of(const char *text, size_t size, const char *key);

#endif
