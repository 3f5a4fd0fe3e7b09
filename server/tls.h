/* The certificate and key for HTTPS. */
#ifndef SERVER_TLS_H
#define SERVER_TLS_H

#include "server/options/options.h"

/* PEM text, or NULL for plain HTTP. */
typedef struct tls_identity {
    char *certificate;
    char *key;
} tls_identity;

/* Release the identity whether or not this succeeds. */
bool tls_load(tls_identity *identity, const server_options *options, failure *why);
void tls_release(tls_identity *identity);

#endif
