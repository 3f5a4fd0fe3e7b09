/* Resolves --listen and binds it, explaining each way in which that commonly fails. */
#include "server/listener.h"

#include "server/access/hosts.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Of a name's addresses, IPv4 is the one that every client of "localhost" can reach. */
static const struct addrinfo *preferred(const struct addrinfo *found) {
    for (const struct addrinfo *each = found; each; each = each->ai_next) {
        if (each->ai_family == AF_INET) {
            return each;
        }
    }
    return found;
}

static void describe(listener *opened, const struct sockaddr *address, socklen_t length) {
    char host[80] = "";
    char port[8] = "";
    getnameinfo(address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    opened->is_loopback = host_is_loopback(host);
    snprintf(opened->address, sizeof opened->address, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host,
             port);
}

/* SO_REUSEADDR allows a quick restart. SO_REUSEPORT would let a second server in unnoticed. */
static bool bind_and_listen(int socket, const struct addrinfo *address) {
    int on = 1;
    int off = 0;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (address->ai_family == AF_INET6) {
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    }
    return bind(socket, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

static const char *explain(int error) {
    switch (error) {
    case EADDRINUSE:
        return "the port is in use; stop the program that has it, or choose another with --listen";
    case EACCES:
        return "this user may not use that port; choose one above 1023 with --listen";
    case EADDRNOTAVAIL:
        return "this machine has no such address; choose one of its own with --listen";
    default:
        return strerror(error);
    }
}

static bool open_address(listener *opened, const struct addrinfo *address, bool loopback_only,
                         failure *why) {
    describe(opened, address->ai_addr, address->ai_addrlen);
    if (loopback_only && !opened->is_loopback) {
        return fail_with(why,
                         "will not listen on %s without a token, since anyone who can reach it "
                         "could change every world. Set --token or --token-file (COLLIDED_TOKEN, "
                         "COLLIDED_TOKEN_FILE), or --insecure if the network is trusted",
                         opened->address);
    }
    opened->socket = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_storage bound;
    socklen_t length = sizeof bound;
    if (opened->socket < 0 || !bind_and_listen(opened->socket, address) ||
        getsockname(opened->socket, (struct sockaddr *)&bound, &length) != 0) {
        fail_with(why, "cannot listen on %s: %s", opened->address, explain(errno));
        listener_close(opened);
        return false;
    }
    describe(opened, (struct sockaddr *)&bound, length);
    return true;
}

/* NULL on failure. */
static struct addrinfo *resolve(const char *host, unsigned port, failure *why) {
    char service[16];
    snprintf(service, sizeof service, "%u", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, service, &hints, &found);
    if (error != 0 || !found) {
        fail_with(why, "--listen: cannot find the address of '%s': %s", host, gai_strerror(error));
        return NULL;
    }
    return found;
}

bool listener_open(listener *opened, const listen_address *address, bool loopback_only,
                   failure *why) {
    struct addrinfo *found = resolve(address->host, address->port, why);
    if (!found) {
        return false;
    }
    bool is_open = open_address(opened, preferred(found), loopback_only, why);
    freeaddrinfo(found);
    return is_open;
}

static int connect_to(const struct addrinfo *address, failure *why) {
    listener remote = {.socket = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    describe(&remote, address->ai_addr, address->ai_addrlen);
    if (remote.socket < 0 || connect(remote.socket, address->ai_addr, address->ai_addrlen) != 0) {
        fail_with(why, "cannot reach %s: %s; start the server, or give its --listen",
                  remote.address, strerror(errno));
        listener_close(&remote);
    }
    return remote.socket;
}

/* [::] takes IPv4 too, and a container may have no IPv6 loopback. */
int listener_connect(const listen_address *address, failure *why) {
    bool is_any = strcmp(address->host, "0.0.0.0") == 0 || strcmp(address->host, "::") == 0;
    struct addrinfo *found = resolve(is_any ? "127.0.0.1" : address->host, address->port, why);
    if (!found) {
        return -1;
    }
    int connected = connect_to(preferred(found), why);
    freeaddrinfo(found);
    return connected;
}

void listener_close(listener *opened) {
    if (opened->socket >= 0) {
        close(opened->socket);
        opened->socket = -1;
    }
}
