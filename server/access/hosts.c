/* Recognises loopback names and literal addresses. */
#include "server/access/hosts.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <strings.h>

enum { LOOPBACK_NETWORK = 127 };

/* RFC 6761 keeps localhost, and every name under it, for loopback. */
static bool is_localhost(const char *host) {
    const char *last_dot = strrchr(host, '.');
    return strcasecmp(last_dot ? last_dot + 1 : host, "localhost") == 0;
}

bool host_is_loopback(const char *host) {
    unsigned char four[4];
    struct in6_addr six;
    if (inet_pton(AF_INET, host, four) == 1) {
        return four[0] == LOOPBACK_NETWORK;
    }
    if (inet_pton(AF_INET6, host, &six) == 1) {
        return IN6_IS_ADDR_LOOPBACK(&six) ||
               (IN6_IS_ADDR_V4MAPPED(&six) && six.s6_addr[12] == LOOPBACK_NETWORK);
    }
    return is_localhost(host);
}

bool host_is_address(const char *host) {
    struct in6_addr address;
    return inet_pton(AF_INET, host, &address) == 1 || inet_pton(AF_INET6, host, &address) == 1;
}
