/* Both back ends keep an item as rows of limited size, each with its place and a checksum. */
#ifndef SERVER_STORE_PIECES_H
#define SERVER_STORE_PIECES_H

#include "api/storage.h"

enum { PIECE_BYTES = 1024 * 1024 };

typedef struct piece {
    size_t start;
    uint32_t checksum;
    const char *bytes;
    size_t size;
} piece;

/* The piece that begins `offset` bytes into a write's own. */
piece piece_of(const storage_write *write, size_t offset);

/*
 * Adds a piece to `out`, and moves `offset` past it. Damaged unless it is intact and begins there.
 * A lack of memory is left in `out->state`.
 */
storage_status join_piece(byte_buffer *out, size_t *offset, piece next);

/* A span of time as it is stored: rounded up, and held to what sums cannot overflow. */
int64_t to_milliseconds(double seconds);
/* Since 1970. */
int64_t wall_milliseconds(void);

#endif
