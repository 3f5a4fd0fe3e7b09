/* libmpack encodes each token, straight into the buffer. */
#include "api/wire/msgpack_output.h"

#include "api/wire/text.h"

#include <mpack.h>
#include <string.h>

static const char REPLACEMENT_CHARACTER[] = "\xEF\xBF\xBD";

/* `bytes` has room for any token. Returns the size. */
static size_t encode(char *bytes, const mpack_token_t *token) {
    mpack_tokbuf_t tokens = MPACK_TOKBUF_INITIAL_VALUE;
    size_t room = MPACK_MAX_TOKEN_LEN;
    mpack_write(&tokens, &bytes, &room, token);
    return MPACK_MAX_TOKEN_LEN - room;
}

static void put_token(byte_buffer *out, mpack_token_t token) {
    if (buffer_reserve(out, MPACK_MAX_TOKEN_LEN)) {
        out->size += encode(out->bytes + out->size, &token);
    }
}

void msgpack_put_null(byte_buffer *out) {
    put_token(out, mpack_pack_nil());
}

void msgpack_put_bool(byte_buffer *out, bool value) {
    put_token(out, mpack_pack_boolean(value));
}

void msgpack_put_integer(byte_buffer *out, int64_t value) {
    put_token(out, mpack_pack_sint(value));
}

void msgpack_put_unsigned(byte_buffer *out, uint64_t value) {
    put_token(out, mpack_pack_uint(value));
}

/* mpack_pack_float would choose 32 bits wherever they suffice. */
void msgpack_put_real(byte_buffer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    mpack_value_t halves = {.lo = (uint32_t)bits, .hi = (uint32_t)(bits >> 32)};
    put_token(out, (mpack_token_t){MPACK_TOKEN_FLOAT, sizeof bits, .data.value = halves});
}

static void put_text_header(byte_buffer *out, size_t size) {
    put_token(out, (mpack_token_t){.type = MPACK_TOKEN_STR, .length = (uint32_t)size});
}

void msgpack_put_valid_text(byte_buffer *out, const char *text, size_t size) {
    put_text_header(out, size);
    buffer_append(out, text, size);
}

void msgpack_put_text(byte_buffer *out, const char *text, size_t size) {
    size_t faults = 0;
    for (size_t at = utf8_valid_size(text, size); at < size; faults++) {
        at += 1 + utf8_valid_size(text + at + 1, size - at - 1);
    }
    put_text_header(out, size + faults * (strlen(REPLACEMENT_CHARACTER) - 1));
    for (; faults > 0; faults--) {
        size_t valid = utf8_valid_size(text, size);
        buffer_append(out, text, valid);
        buffer_append(out, REPLACEMENT_CHARACTER, strlen(REPLACEMENT_CHARACTER));
        text += valid + 1;
        size -= valid + 1;
    }
    buffer_append(out, text, size);
}

static mpack_token_t header_of(bool is_map, uint32_t count) {
    return (mpack_token_t){.type = is_map ? MPACK_TOKEN_MAP : MPACK_TOKEN_ARRAY, .length = count};
}

void msgpack_put_header(byte_buffer *out, bool is_map, uint32_t count) {
    put_token(out, header_of(is_map, count));
}

void msgpack_correct_header(byte_buffer *out, size_t start, bool is_map, uint32_t count) {
    char header[MPACK_MAX_TOKEN_LEN];
    mpack_token_t token = header_of(is_map, count);
    size_t growth = encode(header, &token) - 1;
    if (!buffer_reserve(out, growth)) {
        return;
    }
    if (growth > 0) {
        memmove(out->bytes + start + growth, out->bytes + start, out->size - start);
        out->size += growth;
    }
    memcpy(out->bytes + start, header, growth + 1);
}
