/* The names with which a stored mesh begins, if it has any. See docs/storage.md. */
#ifndef API_STORING_NAMES_FORMAT_H
#define API_STORING_NAMES_FORMAT_H

#include "api/schema/name_slot.h"
#include "api/storing/item_reader.h"

void encode_names(byte_buffer *out, const mesh_names *names);
/* From the head of a mesh. It fails as decode_mesh does. */
col_status decode_names(item_reader *in, shared_names **names);

#endif
