/* A buffer doubles as it grows, but never past its limit. */
#include "api/wire/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1000 };

bool buffer_grow(byte_buffer *out, size_t more) {
    if (more > out->limit - out->size) {
        out->state = BUFFER_OVER_LIMIT;
        return false;
    }
    size_t capacity = 2 * out->capacity + more + FIRST_CAPACITY;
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

void buffer_append(byte_buffer *out, const char *bytes, size_t size) {
    if (size > 0 && buffer_reserve(out, size)) {
        memcpy(out->bytes + out->size, bytes, size);
        out->size += size;
    }
}
