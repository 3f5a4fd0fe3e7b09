/* Decodes base64 text, with nettle. */
#ifndef API_IMPORT_BASE64_H
#define API_IMPORT_BASE64_H

#include "api/import/bytes.h"

#include <nettle/base64.h>

/*
 * `output` has room for BASE64_DECODE_LENGTH(text.size) bytes. White space is passed over, and the
 * padding may be missing. Returns false for any other text.
 */
static inline bool mesh_decode_base64(mesh_bytes text, void *output, size_t *size) {
    struct base64_decode_ctx context;
    base64_decode_init(&context);
    return base64_decode_update(&context, size, output, text.size, text.data) != 0;
}

#endif
