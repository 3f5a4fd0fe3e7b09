/* Finds the tile that a global id stands for. */
#ifndef API_IMPORT_TILED_TILESETS_H
#define API_IMPORT_TILED_TILESETS_H

#include "api/import/tiled/upload.h"

/* The high bits of a global id. The fourth turns hexagons, and means nothing here. */
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U
#define TILED_TILE_BITS 0x0FFFFFFFU

typedef struct tiled_tile {
    uint32_t gid;          /* with its flips */
    uint32_t id;           /* within its tileset */
    tiled_file *file;      /* that holds the tileset */
    const json_t *tileset; /* NULL if that is neither there nor needed */
    const json_t *source;  /* NULL if the tileset has nothing to say of it */
    json_t *properties;    /* or NULL */
} tiled_tile;

/* `user` is the map or template in which the id stands. */
bool tiled_find_tile(tiled_reader *reader, tiled_file *user, uint32_t gid, bool is_needed,
                     tiled_tile *tile);

#endif
