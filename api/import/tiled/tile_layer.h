/* A chosen tile layer becomes one body. */
#ifndef API_IMPORT_TILED_TILE_LAYER_H
#define API_IMPORT_TILED_TILE_LAYER_H

#include "api/import/tiled/layers.h"

/* Writes the body `tiles-NUMBER`, unless the layer is empty. */
bool tiled_add_tile_layer(tiled_reader *reader, const tiled_layer *layer, int64_t number);

#endif
