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

/* Gathers an item's pieces. Start one as {item}. */
typedef struct piece_joiner {
    storage_item *item;
    size_t capacity;
} piece_joiner;

/* Damaged unless the piece is intact and is the next one. */
storage_status join_piece(piece_joiner *joiner, piece next);

#endif
