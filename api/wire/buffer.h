/* Bytes that grow up to a limit. After a failure nothing is added, so check `state` at the end. */
#ifndef API_WIRE_BUFFER_H
#define API_WIRE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum buffer_state { BUFFER_OK, BUFFER_OVER_LIMIT, BUFFER_NO_MEMORY } buffer_state;

/* Start one as {.limit = bytes}, and free `bytes` at the end. Lower `size` to take bytes back. */
typedef struct byte_buffer {
    char *bytes;
    size_t size, capacity, limit;
    buffer_state state;
} byte_buffer;

bool buffer_grow(byte_buffer *out, size_t more);

/* Whether there is room for `more` bytes after `size`. */
static inline bool buffer_reserve(byte_buffer *out, size_t more) {
    return out->state == BUFFER_OK && (more <= out->capacity - out->size || buffer_grow(out, more));
}

/* Counts `size` bytes that there is room for, and returns where they go. */
static inline char *buffer_extend(byte_buffer *out, size_t size) {
    char *place = out->bytes + out->size;
    out->size += size;
    return place;
}

static inline void buffer_fill(byte_buffer *out, const char *bytes, size_t size) {
    memcpy(buffer_extend(out, size), bytes, size);
}

static inline void buffer_append(byte_buffer *out, const char *bytes, size_t size) {
    if (size > 0 && buffer_reserve(out, size)) {
        buffer_fill(out, bytes, size);
    }
}

#endif
