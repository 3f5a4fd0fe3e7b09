/* `collided health` asks the server for /readyz, so that a container needs no HTTP client. */
#include "server/commands/commands.h"
#include "server/listener.h"

#include <gnutls/gnutls.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 3, STATUS_LINE_SIZE = sizeof "HTTP/1.1 200" };

static const char REQUEST[] =
    "GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";

static void give_up(int signal) {
    static const char MESSAGE[] = "collided: the server did not answer in time\n";
    (void)signal;
    ssize_t written = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    (void)written;
    _exit(EXIT_FAILURE);
}

static void ask_in_the_clear(int socket, char *line) {
    if (send(socket, REQUEST, strlen(REQUEST), 0) > 0) {
        recv(socket, line, STATUS_LINE_SIZE - 1, MSG_WAITALL);
    }
}

/* A session ticket, among other things, makes a read ask to be repeated. */
static void ask_in_session(gnutls_session_t session, char *line) {
    if (gnutls_handshake(session) < 0 ||
        gnutls_record_send(session, REQUEST, strlen(REQUEST)) < 0) {
        return;
    }
    while (gnutls_record_recv(session, line, STATUS_LINE_SIZE - 1) == GNUTLS_E_AGAIN) {
    }
}

/* The certificate is not checked: it is for the public name, and nothing secret is sent. */
static void ask_over_tls(int socket, char *line) {
    gnutls_certificate_credentials_t credentials = NULL;
    gnutls_session_t session = NULL;
    if (gnutls_certificate_allocate_credentials(&credentials) < 0) {
        return;
    }
    if (gnutls_init(&session, GNUTLS_CLIENT) == 0 && gnutls_set_default_priority(session) == 0 &&
        gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, credentials) == 0) {
        gnutls_transport_set_int(session, socket);
        ask_in_session(session, line);
    }
    gnutls_deinit(session);
    gnutls_certificate_free_credentials(credentials);
}

static bool judge(const char *line, failure *why) {
    static const char VERSION[] = "HTTP/1.1 ";
    if (strncmp(line, VERSION, strlen(VERSION)) != 0) {
        return fail_with(why, "no HTTP reply; give this command the server's own --listen, "
                              "--tls-cert and --tls-key");
    }
    long status = strtol(line + strlen(VERSION), NULL, 10);
    if (status != 200) {
        return fail_with(why, "the server is not ready: /readyz answered %ld", status);
    }
    puts("ready");
    return true;
}

bool command_health(const server_options *options, failure *why) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGALRM, give_up);
    alarm(PATIENCE_SECONDS);
    int socket = listener_connect(&options->listen, why);
    if (socket < 0) {
        return false;
    }
    char line[STATUS_LINE_SIZE] = "";
    if (options->tls_cert) {
        ask_over_tls(socket, line);
    } else {
        ask_in_the_clear(socket, line);
    }
    alarm(0);
    close(socket);
    return judge(line, why);
}
