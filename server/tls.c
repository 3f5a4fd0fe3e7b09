/* Loads and tries the certificate and key, since libmicrohttpd would not say what is wrong. */
#include "server/tls.h"

#include "server/text_file.h"

#include <gnutls/gnutls.h>
#include <stdlib.h>
#include <string.h>

static gnutls_datum_t datum(char *text) {
    return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

static int try_identity(const tls_identity *identity) {
    gnutls_certificate_credentials_t credentials = NULL;
    int status = gnutls_certificate_allocate_credentials(&credentials);
    if (status >= 0) {
        gnutls_datum_t certificate = datum(identity->certificate);
        gnutls_datum_t key = datum(identity->key);
        status = gnutls_certificate_set_x509_key_mem(credentials, &certificate, &key,
                                                     GNUTLS_X509_FMT_PEM);
        gnutls_certificate_free_credentials(credentials);
    }
    return status;
}

static bool check(const tls_identity *identity, const server_options *options, failure *why) {
    if (!strstr(identity->certificate, "CERTIFICATE-----")) {
        return fail_with(why, "--tls-cert: '%s' holds no PEM certificate", options->tls_cert);
    }
    if (!strstr(identity->key, "PRIVATE KEY-----")) {
        return fail_with(why, "--tls-key: '%s' holds no PEM private key", options->tls_key);
    }
    int status = try_identity(identity);
    return status >= 0 ||
           fail_with(why,
                     "cannot use '%s' with '%s': %s The key must be that of the first "
                     "certificate, and have no passphrase",
                     options->tls_cert, options->tls_key, gnutls_strerror(status));
}

bool tls_load(tls_identity *identity, const server_options *options, failure *why) {
    if (!options->tls_cert) {
        return true;
    }
    identity->certificate = text_file_read("--tls-cert", options->tls_cert, why);
    if (!identity->certificate) {
        return false;
    }
    identity->key = text_file_read("--tls-key", options->tls_key, why);
    return identity->key && check(identity, options, why);
}

void tls_release(tls_identity *identity) {
    free(identity->certificate);
    free(identity->key);
}
