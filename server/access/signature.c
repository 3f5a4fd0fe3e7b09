/*
 * nettle does the HMAC and base64url, and jansson the JSON. libjwt is no use: the one in Debian 12
 * refuses every `typ` but JWT, and so all OAuth access tokens.
 */
#include "server/access/signature.h"

#include <errno.h>
#include <nettle/base64.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_ROOM = BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) };

/* Returns its length without the padding, for which there must be room. */
static size_t encode(char *text, const void *bytes, size_t size) {
    struct base64_encode_ctx encoder;
    base64url_encode_init(&encoder);
    size_t length = base64_encode_update(&encoder, text, size, bytes);
    length += base64_encode_final(&encoder, text + length);
    while (length > 0 && text[length - 1] == '=') {
        length--;
    }
    return length;
}

static size_t write_signature(char *signature, const char *text, size_t length,
                              const char *secret) {
    struct hmac_sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&hash, strlen(secret), (const uint8_t *)secret);
    hmac_sha256_update(&hash, length, (const uint8_t *)text);
    hmac_sha256_digest(&hash, sizeof digest, digest);
    return encode(signature, digest, sizeof digest);
}

static signature_status read_part(const char *text, const char *end, json_t **part) {
    size_t length = (size_t)(end - text);
    size_t size = BASE64_DECODE_LENGTH(length) + 1;
    uint8_t *bytes = malloc(size);
    if (!bytes) {
        return SIGNATURE_NO_MEMORY;
    }
    struct base64_decode_ctx decoder;
    base64url_decode_init(&decoder);
    errno = 0;
    if (base64_decode_update(&decoder, &size, bytes, length, text)) {
        *part = json_loadb((const char *)bytes, size, 0, NULL);
    }
    signature_status fault = errno == ENOMEM ? SIGNATURE_NO_MEMORY : SIGNATURE_BAD;
    free(bytes);
    return *part ? SIGNATURE_GOOD : fault;
}

/* The time taken tells nothing of which characters were right. */
static bool is_signed(const char *text, const char *last_dot, const char *secret) {
    char expected[SIGNATURE_ROOM];
    size_t length = write_signature(expected, text, (size_t)(last_dot - text), secret);
    return strlen(last_dot + 1) == length && memeql_sec(last_dot + 1, expected, length);
}

/* Nothing of a stranger's text is parsed, since the signature is checked first. */
signature_status signature_verify(const char *text, const char *secret, signed_parts *parts) {
    *parts = (signed_parts){0};
    const char *first_dot = strchr(text, '.');
    const char *last_dot = strrchr(text, '.');
    if (first_dot == last_dot || !is_signed(text, last_dot, secret)) {
        return SIGNATURE_BAD;
    }
    signature_status status = read_part(text, first_dot, &parts->header);
    if (status != SIGNATURE_GOOD) {
        return status;
    }
    const char *algorithm = json_string_value(json_object_get(parts->header, "alg"));
    if (!algorithm || strcmp(algorithm, "HS256") != 0) {
        return SIGNATURE_BAD;
    }
    return read_part(first_dot + 1, last_dot, &parts->payload);
}

char *signature_make(const char *payload, const char *secret) {
    static const char HEADER[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    char *text = malloc(BASE64_ENCODE_RAW_LENGTH(sizeof HEADER) +
                        BASE64_ENCODE_RAW_LENGTH(strlen(payload)) + SIGNATURE_ROOM + sizeof "..");
    if (!text) {
        return NULL;
    }
    size_t length = encode(text, HEADER, strlen(HEADER));
    text[length++] = '.';
    length += encode(text + length, payload, strlen(payload));
    text[length] = '.';
    length += 1 + write_signature(text + length + 1, text, length, secret);
    text[length] = '\0';
    return text;
}
