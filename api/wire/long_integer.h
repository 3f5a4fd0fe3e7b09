/*
 * Integers beyond 64 signed bits, which jansson refuses. They are valid JSON, and as ids or in a
 * body's `data` they must keep every digit.
 */
#ifndef API_WIRE_LONG_INTEGER_H
#define API_WIRE_LONG_INTEGER_H

#include <jansson.h>

/* As arena_load_json, but takes any integer that a double can approach. */
json_t *load_with_long_integers(const char *text, size_t size, size_t flags, json_error_t *error);

/* The decimal text of such an integer, or NULL for any other value. */
const char *long_integer_text(const json_t *value);

#endif
