/* Restates a request's body as one line of JSON that the service would take in just the same way.
 */
#ifndef API_WIRE_REQUEST_JSON_H
#define API_WIRE_REQUEST_JSON_H

#include "api/wire/buffer.h"

/*
 * `bytes` are an object, in JSON or MessagePack. Its members that are named in `left_out`, which
 * ends with NULL, are dropped. False if they are no object; a lack of memory is left in `out`.
 */
bool write_request_as_json(byte_buffer *out, const char *bytes, size_t size,
                           const char *const *left_out);

#endif
