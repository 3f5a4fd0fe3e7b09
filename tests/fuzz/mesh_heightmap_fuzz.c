/* Fuzzes PNG, with its checksums put right so that libpng reads on. Other data is taken as r16. */
#include "tests/fuzz/mesh_check.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_SIZE = 8, FIELD_SIZE = 4, FRAME_SIZE = 3 * FIELD_SIZE };

static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = SIGNATURE_SIZE; at + FRAME_SIZE <= size;) {
        uint32_t length = 0;
        memcpy(&length, png + at, FIELD_SIZE);
        length = ntohl(length);
        if (length > size - at - FRAME_SIZE) {
            return;
        }
        uint32_t checksum = htonl((uint32_t)crc32(0, png + at + FIELD_SIZE, FIELD_SIZE + length));
        at += FRAME_SIZE + length;
        memcpy(png + at - FIELD_SIZE, &checksum, FIELD_SIZE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *copy = size > 0 ? malloc(size) : NULL;
    if (copy != NULL) {
        memcpy(copy, data, size);
        mend_checksums(copy, size);
        check_heightmap_file(copy, size, data[0] != 0x89);
        free(copy);
    }
    return 0;
}
