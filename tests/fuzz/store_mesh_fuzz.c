/* Reads any bytes as a stored mesh. One that loads must be stored as the same bytes. */
#include "api/storing/mesh_format.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stored_bytes.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stored_mesh *mesh = NULL;
    item_reader in;
    open_stored_bytes(&in, data, size);
    col_status status = decode_mesh("m", &in, &mesh);
    item_reader_close(&in);
    if (status != COL_OK) {
        return 0;
    }
    shared_names *names = name_slot_acquire(mesh->names);
    encoded_mesh again = encode_mesh(mesh, shared_names_view(names));
    shared_names_release(names);
    if (again.size != size || memcmp(again.bytes, data, size) != 0) {
        abort();
    }
    free(again.memory);
    stored_mesh_release(mesh);
    return 0;
}
