/* Finds the bytes behind a buffer view. A buffer is decoded once, and only if geometry needs it. */
#include "api/import/gltf/base64.h"
#include "api/import/gltf/model.h"

#define EMBED " Export it as one file: glTF Binary (.glb), or glTF Embedded."

static bool load_buffer(gltf_model *model, const mesh_place *buffer, gltf_buffer *state) {
    mesh_place uri = mesh_place_member(buffer, "uri");
    mesh_bytes text = {0};
    if (mesh_document_data_uri(model->document, uri.value, &text)) {
        return gltf_decode_data_uri(model->builder, text, &state->decoded, &state->bytes) ||
               mesh_place_blame(model->builder, &uri);
    }
    if (json_is_string(uri.value)) {
        return mesh_place_fail(model->builder, &uri,
                               "The geometry is in an outside buffer, \"%.80s\", and an upload "
                               "never opens another file." EMBED,
                               json_string_value(uri.value));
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

bool gltf_view_bytes(gltf_model *model, const mesh_place *owner, mesh_bytes *bytes,
                     size_t *stride) {
    mesh_place view = {0};
    size_t length = 0;
    *stride = 0;
    if (!gltf_follow_member(model, owner, "bufferView", &model->views, &view) ||
        !gltf_whole(model, &view, "byteLength", &length) ||
        !gltf_optional_whole(model, &view, "byteStride", stride) ||
        !buffer_bytes(model, &view, bytes) || !apply_offset(model, &view, length, bytes)) {
        return false;
    }
    bytes->size = length;
    return apply_offset(model, owner, 0, bytes);
}
