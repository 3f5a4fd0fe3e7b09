/* The compact form of a JSON Web Signature (RFC 7515), with HS256 as its only algorithm. */
#ifndef SERVER_ACCESS_SIGNATURE_H
#define SERVER_ACCESS_SIGNATURE_H

#include <jansson.h>

typedef enum signature_status {
    SIGNATURE_GOOD,
    SIGNATURE_BAD,
    SIGNATURE_NO_MEMORY
} signature_status;

typedef struct signed_parts {
    json_t *header;
    json_t *payload;
} signed_parts;

/* The parts are the caller's to release, whatever the status. */
signature_status signature_verify(const char *text, const char *secret, signed_parts *parts);

/* For the caller to free; NULL without memory. */
char *signature_make(const char *payload, const char *secret);

#endif
