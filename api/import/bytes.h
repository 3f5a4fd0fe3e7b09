/* A run of a file's bytes, and the little-endian numbers that binary formats keep in one. */
#ifndef API_IMPORT_BYTES_H
#define API_IMPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct mesh_bytes {
    const char *data;
    size_t size;
} mesh_bytes;

static inline mesh_bytes mesh_bytes_after(mesh_bytes bytes, size_t count) {
    return (mesh_bytes){bytes.data + count, bytes.size - count};
}

static inline bool mesh_bytes_start_with(mesh_bytes bytes, const char *prefix) {
    size_t length = strlen(prefix);
    return bytes.size >= length && memcmp(bytes.data, prefix, length) == 0;
}

static inline uint16_t mesh_load_u16(const char *at) {
    return (uint16_t)((uint8_t)at[0] | (uint8_t)at[1] << 8);
}

static inline uint32_t mesh_load_u32(const char *at) {
    return mesh_load_u16(at) | (uint32_t)mesh_load_u16(at + 2) << 16;
}

static inline float mesh_load_float(const char *at) {
    uint32_t bits = mesh_load_u32(at);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
