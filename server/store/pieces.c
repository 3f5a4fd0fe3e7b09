/* Cuts writes into pieces, and joins pieces into items. */
#include "server/store/pieces.h"

#include <math.h>
#include <time.h>
#include <zlib.h>

static uint32_t checksum_of(const char *bytes, size_t size) {
    return (uint32_t)crc32_z(0, (const Bytef *)bytes, size);
}

piece piece_of(const storage_write *write, size_t offset) {
    size_t left = write->size - offset;
    size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
    const char *bytes = size > 0 ? write->bytes + offset : "";
    return (piece){write->start + offset, checksum_of(bytes, size), bytes, size};
}

storage_status join_piece(byte_buffer *out, size_t *offset, piece next) {
    if (next.size == 0 || next.start != *offset ||
        next.checksum != checksum_of(next.bytes, next.size)) {
        return STORAGE_DAMAGED;
    }
    buffer_append(out, next.bytes, next.size);
    *offset += next.size;
    return STORAGE_OK;
}

int64_t to_milliseconds(double seconds) {
    return (int64_t)ceil(1e3 * fmin(seconds, 1e15));
}

int64_t wall_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
