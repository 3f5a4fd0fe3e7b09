/* Fuzzes a Draco stream, as a skinned glTF primitive's data. Each run starts a decoder. */
#include "tests/fuzz/mesh_check.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char json[1024];
    snprintf(json, sizeof json,
             "{'asset': {}, 'nodes': [{'mesh': 0}, {'mesh': 0, 'skin': 0}], "
             "'skins': [{'joints': [0, 1]}], 'accessors': [{'count': 24}], "
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 0, "
             "'WEIGHTS_0': 0}, 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0, "
             "'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}}}]}], "
             "'buffers': [{}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}]}",
             size);
    check_as_glb(json, data, size);
    return 0;
}
