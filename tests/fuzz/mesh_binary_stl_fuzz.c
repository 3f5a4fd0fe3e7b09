/* Fuzzes binary STL. */
#include "tests/fuzz/mesh_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_mesh_file("binary", data, size);
    return 0;
}
