/* Splits HOST[:PORT] strictly, since access decisions rest on the result. */
#include "server/authority.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool parse_port(const char *text, int *port) {
    if (text[0] == '\0') {
        *port = NO_PORT;
        return true;
    }
    size_t digits = strspn(text + 1, DIGITS);
    if (text[0] != ':' || digits == 0 || digits > 5 || text[1 + digits] != '\0') {
        return false;
    }
    *port = (int)strtol(text + 1, NULL, 10);
    return *port <= 65535;
}

bool authority_parse(const char *text, authority *parsed) {
    bool bracketed = text[0] == '[';
    const char *host = text + bracketed;
    size_t length = strspn(host, bracketed ? DIGITS LETTERS ".:%" : DIGITS LETTERS ".-_");
    if (length == 0 || length >= sizeof parsed->host || (bracketed && host[length] != ']')) {
        return false;
    }
    memcpy(parsed->host, host, length);
    parsed->host[length] = '\0';
    return parse_port(host + length + bracketed, &parsed->port);
}

const char *authority_of_origin(const char *origin) {
    size_t scheme = strspn(origin, DIGITS LETTERS "+-.");
    return scheme > 0 && strncmp(origin + scheme, "://", 3) == 0 ? origin + scheme + 3 : NULL;
}
