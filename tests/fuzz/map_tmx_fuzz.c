/* Fuzzes a map in TMX. */
#include "tests/fuzz/map_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return check_map(data, size);
}
