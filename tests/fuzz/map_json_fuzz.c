/* Fuzzes a map in Tiled's JSON. */
#include "tests/fuzz/map_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return check_map(data, size);
}
