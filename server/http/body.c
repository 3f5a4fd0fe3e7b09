/* Buffers a body. It grows with what has come, so that declaring a size claims no memory. */
#include "server/http/body.h"

#include <stdlib.h>
#include <string.h>

static size_t charge_for(size_t capacity) {
    return capacity > SMALL_BODY_BYTES ? capacity : 0;
}

static bool grow(request_body *body, size_t needed) {
    size_t capacity = body->capacity > 0 ? body->capacity : SMALL_BODY_BYTES;
    while (capacity < needed) {
        capacity *= 2;
    }
    capacity = capacity < body->limit ? capacity : body->limit;
    size_t charge = charge_for(capacity) - charge_for(body->capacity);
    if (charge > 0 && !memory_take(body->account, charge)) {
        return false;
    }
    char *bytes = realloc(body->bytes, capacity + 1);
    if (!bytes) {
        memory_hold(body->account, body->account->held - charge);
        return false;
    }
    body->bytes = bytes;
    body->capacity = capacity;
    return true;
}

body_status body_append(request_body *body, const char *bytes, size_t size) {
    if (size > body->limit - body->size) {
        return BODY_TOO_LARGE;
    }
    size_t needed = body->size + size;
    if ((!body->bytes || needed > body->capacity) && !grow(body, needed)) {
        return BODY_NO_MEMORY;
    }
    memcpy(body->bytes + body->size, bytes, size);
    body->bytes[needed] = '\0';
    body->size = needed;
    return BODY_KEPT;
}

void body_release(request_body *body) {
    memory_hold(body->account, body->account->held - charge_for(body->capacity));
    free(body->bytes);
    *body = (request_body){.account = body->account};
}
