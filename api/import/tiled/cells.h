/* Decodes the cells of a tile layer, or of one of its chunks. */
#ifndef API_IMPORT_TILED_CELLS_H
#define API_IMPORT_TILED_CELLS_H

#include "api/import/tiled/reader.h"

enum { TILED_CELL_BYTES = 4 };

typedef struct tiled_cell_data {
    const json_t *format; /* has the `encoding` and `compression` */
    const json_t *text;
    uint64_t count; /* that it should hold */
} tiled_cell_data;

/* Replaces what `cells` holds with little-endian global ids: `count` of them, or none at all. */
bool tiled_decode_cells(tiled_reader *reader, tiled_cell_data data, byte_buffer *cells);

#endif
