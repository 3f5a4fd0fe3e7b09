/* Splits HOST[:PORT], as it is written in --listen, a Host header or an origin. */
#ifndef SERVER_AUTHORITY_H
#define SERVER_AUTHORITY_H

#include <stdbool.h>

enum { NO_PORT = -1 };

typedef struct authority {
    char host[256]; /* an IPv6 address has no brackets here */
    int port;
} authority;

/* False unless all of `text` is a name or an address, with or without a port. */
bool authority_parse(const char *text, authority *parsed);

/* What follows the scheme in an origin such as https://example.com:8443, or NULL. */
const char *authority_of_origin(const char *origin);

#endif
