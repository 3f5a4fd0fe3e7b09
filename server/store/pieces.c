/* Cuts writes into pieces, and joins pieces into items. */
#include "server/store/pieces.h"

#include <stdlib.h>
#include <string.h>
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

storage_status join_piece(piece_joiner *joiner, piece next) {
    storage_item *item = joiner->item;
    if (next.size == 0 || next.start != item->size ||
        next.checksum != checksum_of(next.bytes, next.size)) {
        return STORAGE_DAMAGED;
    }
    if (next.size > joiner->capacity - item->size) {
        size_t capacity = joiner->capacity + joiner->capacity / 2 + next.size;
        char *bytes = realloc(item->bytes, capacity);
        if (!bytes) {
            return STORAGE_FAILED;
        }
        item->bytes = bytes;
        joiner->capacity = capacity;
    }
    memcpy(item->bytes + item->size, next.bytes, next.size);
    item->size += next.size;
    return STORAGE_OK;
}
