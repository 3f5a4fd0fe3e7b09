/* The way from a document's root to one of its values, and that way as a JSON pointer. */
#ifndef API_WIRE_POINTER_H
#define API_WIRE_POINTER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pointer_step {
    const struct pointer_step *parent; /* NULL for the root */
    const char *key;                   /* NULL for the root, and for an item of an array */
    size_t index;
} pointer_step;

/* If it is too long, it stops at the last ancestor that fits, and the result is false. */
bool pointer_write(const pointer_step *last, char *pointer, size_t capacity);

#endif
