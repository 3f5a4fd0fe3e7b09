/* The daemon does not tell what is left of its pool, so that is reckoned from how it is used. */
#include "server/http/head_reader.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

enum {
    FIELD_RECORD_BYTES = 64, /* for each header, cookie, query parameter and trailer */
    FIRST_READ_BYTES = CONNECTION_POOL_BYTES / 2,
    READ_AHEAD_BYTES = 4 * 1024, /* past a long head; the next request may fill them */
    REPLY_HEAD_BYTES = 2 * 1024  /* apart from what it repeats of the request */
};

/*
 * libmicrohttpd 0.9.75 adds a folded line to the header's name, not its value. All that shows of
 * this is that the name has been moved to a place after the value.
 */
static bool was_folded(const char *name, const char *value) {
    return (uintptr_t)name > (uintptr_t)value;
}

static enum MHD_Result keep_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    request_head *head = context;
    head->is_malformed |= value && was_folded(name, value);
    head_add_header(head, name, value ? value : "");
    return MHD_YES;
}

/* To 0.9.75, a body is not chunked if so much as a space follows the word. */
static bool is_plainly_chunked(const request_head *head, struct MHD_Connection *handle) {
    const char *as_sent = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Transfer-Encoding");
    return !head->content_length && strcasecmp(head->transfer_encoding, "chunked") == 0 &&
           strcasecmp(as_sent, "chunked") == 0;
}

void head_read(request_head *head, struct MHD_Connection *handle) {
    MHD_get_connection_values(handle, MHD_HEADER_KIND, keep_header, head);
    head->is_ambiguous |= head->transfer_encoding && !is_plainly_chunked(head, handle);
}

typedef struct pool_use {
    size_t read;  /* the request's own bytes */
    size_t added; /* what is made of them */
} pool_use;

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

static enum MHD_Result count_field(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    pool_use *use = context;
    use->added += FIELD_RECORD_BYTES;
    if (kind == MHD_FOOTER_KIND) {
        use->read += strlen(name) + strlen(": \r\n") + length_of(value);
    } else if (kind == MHD_HEADER_KIND && strcasecmp(name, "Cookie") == 0) {
        use->added += length_of(value); /* it is split in a copy */
    }
    return MHD_YES;
}

bool head_leaves_room(const request_head *head, struct MHD_Connection *handle) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    pool_use use = {.read = (info ? info->header_size : 0) + READ_AHEAD_BYTES};
    MHD_get_connection_values(
        handle, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND | MHD_FOOTER_KIND,
        count_field, &use);
    size_t buffer = use.read > FIRST_READ_BYTES ? use.read : FIRST_READ_BYTES;
    size_t reply = REPLY_HEAD_BYTES + length_of(head->origin) + length_of(head->preflight_headers);
    return buffer + use.added + reply <= CONNECTION_POOL_BYTES;
}
