/* Reads any bytes as a stored mesh. One that loads must be stored as the same bytes. */
#include "api/storing/mesh_format.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stored_mesh *mesh = NULL;
    if (decode_mesh("m", (byte_reader){(const char *)data, size, false}, &mesh) != COL_OK) {
        return 0;
    }
    byte_buffer again = {.limit = SIZE_MAX};
    encode_mesh(&again, mesh);
    if (again.size != size || memcmp(again.bytes, data, size) != 0) {
        abort();
    }
    free(again.bytes);
    stored_mesh_release(mesh);
    return 0;
}
