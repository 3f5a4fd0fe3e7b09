/* Readers of heightmaps, which fill the file's `heightmap` and add no triangles. */
#ifndef API_IMPORT_HEIGHTMAP_H
#define API_IMPORT_HEIGHTMAP_H

#include "api/import/document.h"
#include "api/import/place.h"

bool mesh_is_png(mesh_bytes start);
bool mesh_is_grey_png(mesh_bytes start);
bool mesh_read_png(mesh_builder *builder, mesh_bytes bytes);

/* The side of the square of 16-bit samples that has this size, or 0 if none has. */
size_t mesh_r16_side(uint64_t size);
bool mesh_read_r16(mesh_builder *builder, mesh_bytes bytes);

/* `root` is {heights, spacing}. */
bool mesh_read_json_heights(mesh_builder *builder, const mesh_place *root);
/* `root` is {samples, columns, top, spacing}, as recordings have it: r16 in a data URI. */
bool mesh_read_json_samples(mesh_builder *builder, const mesh_document *document,
                            const mesh_place *root);

/* Spreads a grid over the options' `size`, and gives it `samples` that are yet to be written. */
bool mesh_start_samples(mesh_builder *builder, size_t columns, size_t rows);

#endif
