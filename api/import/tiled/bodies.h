/* Writes the bodies of the world's document. */
#ifndef API_IMPORT_TILED_BODIES_H
#define API_IMPORT_TILED_BODIES_H

#include "api/import/tiled/figures.h"
#include "api/import/tiled/layers.h"

void tiled_write_point(value_writer *out, const char *key, col_vec point);

/* Opens the body "PREFIX-NUMBER" of a chosen layer. The caller adds its shape, and ends it. */
void tiled_begin_body(tiled_reader *reader, const tiled_layer *layer, const char *prefix,
                      int64_t number, col_vec position);
bool tiled_end_body(tiled_reader *reader);

/* Opens a body's `shape`, and the array of its parts. */
void tiled_begin_compound(value_writer *out);

void tiled_write_figure(value_writer *out, const char *key, const tiled_figure *figure,
                        col_vec position);

#endif
