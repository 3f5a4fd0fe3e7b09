/*
 * Fuzzes a meshopt stream, as a glTF's positions. Four bytes come first: the mode and filter, the
 * stride less one, and the count.
 */
#include "tests/fuzz/mesh_check.h"

#include <stdio.h>

enum { LAYOUT_SIZE = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    if (size < LAYOUT_SIZE) {
        return 0;
    }
    char json[1024];
    snprintf(json, sizeof json,
             "{'asset': {}, 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
             "'accessors': [{'bufferView': 0, 'componentType': 5122, 'type': 'VEC3', 'count': 3}], "
             "'buffers': [{}], 'bufferViews': [{'extensions': {'KHR_meshopt_compression': "
             "{'buffer': 0, 'byteLength': %zu, 'mode': '%s', 'filter': '%s', 'byteStride': %d, "
             "'count': %d}}}]}",
             size - LAYOUT_SIZE, modes[data[0] % 3], filters[data[0] / 3 % 4], data[1] + 1,
             data[2] | data[3] << 8);
    check_as_glb(json, data + LAYOUT_SIZE, size - LAYOUT_SIZE);
    return 0;
}
