/* Covers a layer's filled cells with `tiles` shapes: one, unless that would be mostly empty. */
#ifndef API_IMPORT_TILED_GRIDS_H
#define API_IMPORT_TILED_GRIDS_H

#include "api/import/tiled/reader.h"

typedef struct tiled_cell {
    int32_t column, row;
} tiled_cell;

typedef struct tiled_grid {
    struct tiled_grid *next;
    tiled_cell first, last; /* its corners */
    tiled_cell *cells;
    size_t count;
} tiled_grid;

/*
 * Reorders the cells, and sets the first of a list that is in the arena. `listed_count` is how many
 * cells the file has for the layer, empty ones too.
 */
bool tiled_plan_grids(tiled_reader *reader, tiled_cell *cells, size_t count, size_t listed_count,
                      tiled_grid **first);

void tiled_write_grid(tiled_reader *reader, const char *key, const tiled_grid *grid);

#endif
