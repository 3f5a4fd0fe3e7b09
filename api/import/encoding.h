/* Character encodings: UTF-16 as Windows tools save it, and UTF-8 that is safe to send back. */
#ifndef API_IMPORT_ENCODING_H
#define API_IMPORT_ENCODING_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

mesh_bytes mesh_without_byte_order_mark(mesh_bytes text);

/* In either byte order, with or without a byte-order mark. */
bool mesh_is_utf16(mesh_bytes bytes);
/* Sets `text` to the UTF-8 form, which is kept in `storage`. */
bool mesh_decode_utf16(mesh_builder *builder, mesh_bytes bytes, mesh_block *storage,
                       mesh_bytes *text);

/* Replaces each byte that is not part of a valid UTF-8 sequence with a question mark. */
void mesh_repair_utf8(char *text);

#endif
