/* Finds the bytes behind a buffer view. A buffer is decoded once, and only if geometry needs it. */
#include "api/import/archive.h"
#include "api/import/data_uri.h"
#include "api/import/gltf/meshopt.h"

#include <ctype.h>
#include <stdlib.h>

#define EMBED " Export it as one file: glTF Binary (.glb), or glTF Embedded."

enum { URI_SIZE = 1024 };

/* `room` is as long as `uri`. A % that starts no escape stays. */
static mesh_bytes without_escapes(mesh_bytes uri, char *room) {
    size_t size = 0;
    for (size_t at = 0; at < uri.size; at++) {
        const char *next = uri.data + at;
        room[size++] = *next;
        if (*next == '%' && at + 2 < uri.size && isxdigit((unsigned char)next[1]) &&
            isxdigit((unsigned char)next[2])) {
            room[size - 1] = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
    return (mesh_bytes){room, size};
}

/* Some exporters write a file's name as it is, so that is tried second. */
static bool find_entry(mesh_builder *builder, mesh_bytes uri, size_t *entry) {
    char room[URI_SIZE];
    *entry = MESH_ARCHIVE_NO_ENTRY;
    if (uri.size <= sizeof room &&
        !mesh_archive_find(builder->archive, builder->entry, without_escapes(uri, room), entry)) {
        return false;
    }
    return *entry != MESH_ARCHIVE_NO_ENTRY ||
           mesh_archive_find(builder->archive, builder->entry, uri, entry);
}

static bool load_outside_buffer(mesh_builder *builder, const mesh_place *uri, gltf_buffer *state) {
    mesh_bytes text = {json_string_value(uri->value), json_string_length(uri->value)};
    size_t entry = 0;
    if (builder->archive == NULL) {
        return mesh_place_fail(builder, uri,
                               "The geometry is in an outside buffer, \"%.80s\". Send a ZIP that "
                               "holds both files, or export it as glTF Binary (.glb).",
                               text.data);
    }
    if (!find_entry(builder, text, &entry)) {
        return false;
    }
    if (entry == MESH_ARCHIVE_NO_ENTRY) {
        return mesh_place_fail(builder, uri,
                               "The ZIP lacks the buffer \"%.80s\". Pack it too, where that path "
                               "leads from this file's folder without leaving the ZIP.",
                               text.data);
    }
    return mesh_archive_read(builder->archive, entry, &state->decoded, &state->bytes);
}

static bool load_buffer(gltf_model *model, const mesh_place *buffer, gltf_buffer *state) {
    mesh_place uri = mesh_place_member(buffer, "uri");
    mesh_bytes text = {0};
    if (mesh_document_data_uri(model->document, uri.value, &text)) {
        return mesh_decode_data_uri(model->builder, text, &state->decoded, &state->bytes) ||
               mesh_place_blame(model->builder, &uri);
    }
    if (json_is_string(uri.value)) {
        return load_outside_buffer(model->builder, &uri, state);
    }
    if (buffer->step.index != 0 || model->binary.data == NULL) {
        return mesh_place_fail(model->builder, buffer, "A buffer's data is not in the file." EMBED);
    }
    state->bytes = model->binary;
    return true;
}

static bool buffer_bytes(gltf_model *model, const mesh_place *view, mesh_bytes *bytes) {
    mesh_place buffer = {0};
    if (!gltf_follow_member(model, view, "buffer", &model->buffers, &buffer)) {
        return false;
    }
    gltf_buffer *state = (gltf_buffer *)model->buffer_states.data + buffer.step.index;
    if (state->bytes.data == NULL && !load_buffer(model, &buffer, state)) {
        return false;
    }
    *bytes = state->bytes;
    return true;
}

/* Drops as many bytes as `owner`'s byteOffset says, and checks that `needed` are left. */
static bool apply_offset(gltf_model *model, const mesh_place *owner, size_t needed,
                         mesh_bytes *bytes) {
    size_t offset = 0;
    if (!gltf_optional_whole(model, owner, "byteOffset", &offset)) {
        return false;
    }
    if (offset > bytes->size || needed > bytes->size - offset) {
        return mesh_place_fail(model->builder, owner,
                               "Data lies past the end of its buffer." GLTF_DAMAGED);
    }
    *bytes = mesh_bytes_after(*bytes, offset);
    return true;
}

/* `range` has a buffer, a byteOffset and a byteLength. */
static bool range_bytes(gltf_model *model, const mesh_place *range, mesh_bytes *bytes) {
    size_t length = 0;
    if (!gltf_whole(model, range, "byteLength", &length) || !buffer_bytes(model, range, bytes) ||
        !apply_offset(model, range, length, bytes)) {
        return false;
    }
    bytes->size = length;
    return true;
}

/* A compressed view's own buffer is only a fallback, and mostly has no data. */
static bool whole_view_bytes(gltf_model *model, const mesh_place *view, mesh_bytes *bytes) {
    mesh_place extensions = mesh_place_member(view, "extensions");
    mesh_place meshopt = mesh_place_member(&extensions, "KHR_meshopt_compression");
    if (meshopt.value == NULL) {
        meshopt = mesh_place_member(&extensions, "EXT_meshopt_compression");
    }
    if (meshopt.value == NULL) {
        return range_bytes(model, view, bytes);
    }
    gltf_buffer *kept = &((gltf_view *)model->view_states.data)[view->step.index].meshopt;
    mesh_bytes packed = {0};
    if (kept->bytes.data == NULL &&
        !(range_bytes(model, &meshopt, &packed) &&
          gltf_decode_meshopt(model, &meshopt, packed, &kept->decoded, &kept->bytes))) {
        return false;
    }
    *bytes = kept->bytes;
    return true;
}

bool gltf_view_bytes(gltf_model *model, const mesh_place *owner, mesh_bytes *bytes,
                     size_t *stride) {
    mesh_place view = {0};
    *stride = 0;
    return gltf_follow_member(model, owner, "bufferView", &model->views, &view) &&
           gltf_optional_whole(model, &view, "byteStride", stride) &&
           whole_view_bytes(model, &view, bytes) && apply_offset(model, owner, 0, bytes);
}
