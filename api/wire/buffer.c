/* A buffer doubles while it is small, and never grows past its limit. */
#include "api/wire/buffer.h"

#include <stdlib.h>

/* From this size malloc moves no bytes to grow a piece, and unused room would cost more. */
enum { FIRST_CAPACITY = 1000, LARGE_CAPACITY = 4 << 20 };

bool buffer_grow(byte_buffer *out, size_t more) {
    if (more > out->limit - out->size) {
        out->state = BUFFER_OVER_LIMIT;
        return false;
    }
    size_t spare = out->capacity < LARGE_CAPACITY ? out->capacity : out->capacity / 8;
    size_t capacity = out->capacity + more + spare + FIRST_CAPACITY;
    capacity = capacity < out->limit ? capacity : out->limit;
    char *bytes = realloc(out->bytes, capacity);
    if (!bytes) {
        out->state = BUFFER_NO_MEMORY;
        return false;
    }
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}
