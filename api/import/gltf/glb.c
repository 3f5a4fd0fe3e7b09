/* Unwraps GLB: a 12-byte header, a chunk of JSON, and perhaps a chunk of binary data. */
#include "api/import/encoding.h"
#include "api/import/gltf/gltf.h"
#include "api/import/readers.h"

enum { VERSION_OFFSET = 4, LENGTH_OFFSET = 8, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool fail_cut_short(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "The GLB file is cut short or damaged: it is smaller than it declares. Copy "
                     "or export it again, and with curl send it by --data-binary @FILE, not -d.");
}

/* `type` is four bytes. */
static bool starts_with_chunk(mesh_bytes rest, const char *type) {
    return rest.size >= CHUNK_HEADER_SIZE && memcmp(rest.data + 4, type, 4) == 0;
}

static bool take_chunk(mesh_builder *builder, mesh_bytes *rest, mesh_bytes *chunk) {
    size_t size = mesh_load_u32(rest->data);
    if (size > rest->size - CHUNK_HEADER_SIZE) {
        return fail_cut_short(builder);
    }
    *chunk = (mesh_bytes){rest->data + CHUNK_HEADER_SIZE, size};
    *rest = mesh_bytes_after(*rest, CHUNK_HEADER_SIZE + size);
    return true;
}

static bool check_header(mesh_builder *builder, mesh_bytes bytes) {
    if (bytes.size < HEADER_SIZE) {
        return fail_cut_short(builder);
    }
    uint32_t version = mesh_load_u32(bytes.data + VERSION_OFFSET);
    if (version != 2) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "This is GLB version %u. Export the model as glTF 2.0 (.glb).", version);
    }
    if (mesh_load_u32(bytes.data + LENGTH_OFFSET) > bytes.size) {
        return fail_cut_short(builder);
    }
    return starts_with_chunk(mesh_bytes_after(bytes, HEADER_SIZE), "JSON") ||
           mesh_fail(builder, MESH_FILE_INVALID,
                     "The GLB file is damaged: its first chunk is not JSON. Export it again.");
}

/* The padding should be spaces, but some programs write zeros. */
static mesh_bytes without_padding(mesh_bytes json) {
    while (json.size > 0 && json.data[json.size - 1] == '\0') {
        json.size--;
    }
    return mesh_without_byte_order_mark(json);
}

bool mesh_read_glb(mesh_builder *builder, mesh_bytes bytes) {
    if (!check_header(builder, bytes)) {
        return false;
    }
    mesh_bytes rest = mesh_bytes_after(bytes, HEADER_SIZE);
    mesh_bytes json = {0};
    mesh_bytes binary = {0};
    if (!take_chunk(builder, &rest, &json) ||
        (starts_with_chunk(rest, "BIN\0") && !take_chunk(builder, &rest, &binary))) {
        return false;
    }
    mesh_document document = {0};
    bool read = mesh_document_parse(builder, without_padding(json), &document) &&
                gltf_read(builder, &document, binary);
    mesh_document_free(builder, &document);
    return read;
}
