/* Fuzzes ZIP, the choice of its mesh file, and the paths in it. */
#include "tests/fuzz/mesh_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_mesh_file("PK", data, size);
    return 0;
}
