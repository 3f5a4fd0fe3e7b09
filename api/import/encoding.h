/* Text is UTF-8, unless its byte-order mark says UTF-16 or UTF-32. */
#ifndef API_IMPORT_ENCODING_H
#define API_IMPORT_ENCODING_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

mesh_bytes mesh_without_byte_order_mark(mesh_bytes text);

/* iconv's name for UTF-16 or UTF-32, if the bytes open with the mark of one. Otherwise NULL. */
const char *mesh_marked_encoding(mesh_bytes bytes);
/* Sets `text` to the UTF-8 form, which is kept in `storage`. */
bool mesh_convert_to_utf8(mesh_builder *builder, mesh_bytes bytes, const char *encoding,
                          mesh_block *storage, mesh_bytes *text);

/* Fails for UTF-16 or UTF-32 that no mark announced, which could be misread as OBJ or STL. */
bool mesh_refuse_wide_text(mesh_builder *builder, mesh_bytes bytes);

#endif
