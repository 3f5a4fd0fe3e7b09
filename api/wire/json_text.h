/* What is asked of JSON's text before or after jansson reads it, for requests and files alike. */
#ifndef API_WIRE_JSON_TEXT_H
#define API_WIRE_JSON_TEXT_H

#include <stddef.h>

/* Both count from 1. Columns count characters, as jansson's do. */
typedef struct text_position {
    int line, column;
} text_position;

text_position text_position_at(const char *text, size_t offset);

/* The offset of the first bracket that is nested more than `limit` deep, or `size`. */
size_t json_find_too_deep(const char *text, size_t size, size_t limit);

#endif
