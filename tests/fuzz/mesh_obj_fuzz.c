/* Fuzzes OBJ, and with it encodings and the telling of formats apart. */
#include "tests/fuzz/mesh_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_mesh_file("", data, size);
    return 0;
}
