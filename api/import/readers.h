/* One reader for each format, and the tests that tell the formats apart. */
#ifndef API_IMPORT_READERS_H
#define API_IMPORT_READERS_H

#include "api/import/archive.h"

#define MESH_IS_TILED_MAP                                                                          \
    "a Tiled map, which makes a whole 2D world. Send it to PUT /v1/worlds/{name}/map."

/* Text is UTF-8, or any other superset of ASCII, without a byte-order mark. */
bool mesh_read_obj(mesh_builder *builder, mesh_bytes text);

bool mesh_is_text_stl(mesh_bytes text);
bool mesh_read_text_stl(mesh_builder *builder, mesh_bytes text);

/*
 * The format has no signature. It is certain when its count of triangles matches the file's `size`,
 * or when the file is padded and its first triangles are plainly such.
 */
bool mesh_is_surely_binary_stl(mesh_bytes start, uint64_t size);
bool mesh_may_be_binary_stl(mesh_bytes bytes);
bool mesh_read_binary_stl(mesh_builder *builder, mesh_bytes bytes);

/* One of glTF, {vertices, triangles} and {heights, spacing}. */
bool mesh_read_json(mesh_builder *builder, mesh_bytes text);
bool mesh_read_glb(mesh_builder *builder, mesh_bytes bytes);

/* How likely a ZIP's entry is to be the mesh file that was meant: see mesh_archive_criteria. */
bool mesh_rank_entry(mesh_archive *archive, size_t entry, int *rank);

/* Whether a word stands among a file's first bytes, in any letter case. */
bool mesh_has_nearby(mesh_bytes bytes, const char *lower_case);
/* Fails, with advice, for a file that is known to be something else. */
bool mesh_refuse_foreign(mesh_builder *builder, mesh_bytes bytes);
/* Whether a file opens with bytes that text does not have. */
bool mesh_looks_binary(mesh_bytes bytes);
bool mesh_fail_unrecognised(mesh_builder *builder, mesh_bytes bytes);

#endif
