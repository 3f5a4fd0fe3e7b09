/* Checks a compressed view's layout, on which meshoptimizer would assert, and has it decoded. */
#include "api/import/gltf/meshopt.h"

#include <meshoptimizer.h>

/* Two bits can stand for 256 bytes, and nothing in the format stands for more. */
enum { BEST_RATIO = 1024, BYTES_PER_WORK = 16 };

typedef struct layout {
    size_t count;
    size_t stride;
    int (*decode)(void *output, size_t count, size_t stride, const unsigned char *packed,
                  size_t packed_size);                         /* gives 0 on success */
    void (*filter)(void *output, size_t count, size_t stride); /* or NULL */
} layout;

static int decode_attributes(void *output, size_t count, size_t stride, const unsigned char *packed,
                             size_t packed_size) {
    if (packed[0] != MESHOPT_ATTRIBUTES_VERSION_1) {
        return meshopt_decodeVertexBuffer(output, count, stride, packed, packed_size);
    }
    mesh_bytes bytes = {(const char *)packed, packed_size};
    return meshopt_decode_attributes_version_1(output, count, stride, bytes) ? 0 : -1;
}

static bool says(const mesh_place *place, const char *word) {
    return json_is_string(place->value) && strcmp(json_string_value(place->value), word) == 0;
}

static bool choose_mode(const mesh_place *mode, layout *view) {
    if (says(mode, "ATTRIBUTES")) {
        view->decode = decode_attributes;
        return view->stride > 0 && view->stride % 4 == 0 && view->stride <= MESHOPT_LONGEST_STRIDE;
    }
    bool holds_indices = view->stride == 2 || view->stride == 4;
    if (says(mode, "TRIANGLES")) {
        view->decode = meshopt_decodeIndexBuffer;
        return holds_indices && view->count % 3 == 0;
    }
    view->decode = meshopt_decodeIndexSequence;
    return says(mode, "INDICES") && holds_indices;
}

/* COLOR is not among them, as a view is decoded only if geometry lies in it. */
static bool choose_filter(const mesh_place *filter, layout *view) {
    if (filter->value == NULL || says(filter, "NONE")) {
        return true;
    }
    if (view->decode != decode_attributes) {
        return false;
    }
    if (says(filter, "OCTAHEDRAL")) {
        view->filter = meshopt_decodeFilterOct;
        return view->stride == 4 || view->stride == 8;
    }
    if (says(filter, "QUATERNION")) {
        view->filter = meshopt_decodeFilterQuat;
        return view->stride == 8;
    }
    view->filter = meshopt_decodeFilterExp;
    return says(filter, "EXPONENTIAL");
}

static bool read_layout(gltf_model *model, const mesh_place *extension, layout *view) {
    mesh_place mode = mesh_place_member(extension, "mode");
    mesh_place filter = mesh_place_member(extension, "filter");
    if (!gltf_whole(model, extension, "count", &view->count) ||
        !gltf_whole(model, extension, "byteStride", &view->stride)) {
        return false;
    }
    if (!choose_mode(&mode, view)) {
        return mesh_place_fail(model->builder, &mode,
                               "This meshopt mode is unknown, or does not suit %zu elements of %zu "
                               "bytes." GLTF_DAMAGED,
                               view->count, view->stride);
    }
    return choose_filter(&filter, view) ||
           mesh_place_fail(
               model->builder, &filter,
               "This meshopt filter does not suit the geometry in its view." GLTF_DAMAGED);
}

static bool fail_damaged(gltf_model *model, const mesh_place *extension) {
    return mesh_place_fail(model->builder, extension,
                           "The meshopt data is damaged, or of a version after 1. Export the model "
                           "again, or without compression.");
}

bool gltf_decode_meshopt(gltf_model *model, const mesh_place *extension, mesh_bytes packed,
                         mesh_block *storage, mesh_bytes *bytes) {
    layout view = {0};
    if (!read_layout(model, extension, &view)) {
        return false;
    }
    size_t size = view.count * view.stride;
    if (size / BEST_RATIO >= packed.size) {
        return fail_damaged(model, extension);
    }
    /* One more, so that an empty view has an address too. */
    if (!mesh_spend(model->builder, size / BYTES_PER_WORK) ||
        !mesh_block_reserve(model->builder, storage, size + 1, 1)) {
        return false;
    }
    if (view.decode(storage->data, view.count, view.stride, (const unsigned char *)packed.data,
                    packed.size) != 0) {
        return fail_damaged(model, extension);
    }
    if (view.filter != NULL) {
        view.filter(storage->data, view.count, view.stride);
    }
    *bytes = (mesh_bytes){storage->data, size};
    return true;
}
