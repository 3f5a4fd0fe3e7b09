/* What a node asks of libpq when it connects. */
#include "server/store/postgres/connecting.h"

#include <stdio.h>
#include <string.h>

/* What the URL sets wins. */
static const struct {
    const char *name, *value;
} DEFAULTS[] = {
    {"fallback_application_name", "collided"},
    {"connect_timeout", "3"},
    /* After a fail-over, the first host may be back as a standby. */
    {"target_session_attrs", "read-write"},
    /* An idle connection must not be forgotten by a firewall, nor seem alive once it is not. */
    {"keepalives_idle", "5"},
    {"keepalives_interval", "2"},
    {"keepalives_count", "3"},
};

enum { DEFAULT_COUNT = sizeof DEFAULTS / sizeof *DEFAULTS };

/* Part of a password with a bare @ or / would be taken for the host, which errors do quote. */
static bool has_stray_at_sign(const char *authority) {
    const char *last = strrchr(authority, '@');
    return last && last != authority + strcspn(authority, "@/");
}

bool check_database_url(const char *url, failure *why) {
    if (strncmp(url, "postgres://", 11) != 0 && strncmp(url, "postgresql://", 13) != 0) {
        return fail_with(why, "--store takes a URL such as postgres://user@host/database; for "
                              "the embedded store, leave it out and use --data");
    }
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool readable = options && !has_stray_at_sign(strstr(url, "//") + 2);
    PQconninfoFree(options);
    return readable || fail_with(why, "the URL of --store cannot be read. Check the names of its "
                                      "parameters, and write any @, / or %% in a user name or "
                                      "password as %%40, %%2F or %%25");
}

/* libpq indents its general advice, which would crowd out the causes. */
void describe_connection_error(const PGconn *connection, failure *why) {
    why->text[0] = '\0';
    const char *line = PQerrorMessage(connection);
    while (*line) {
        size_t length = strcspn(line, "\n");
        size_t used = strlen(why->text);
        if (*line != '\t') {
            snprintf(why->text + used, sizeof why->text - used, "%s%.*s", used ? "; " : "",
                     (int)length, line);
        }
        line += length + strspn(line + length, "\n");
    }
}

/* libpq would print them, in the middle of the log. */
static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

PGconn *connect_to_database(const char *url, failure *why) {
    const char *names[DEFAULT_COUNT + 2] = {[DEFAULT_COUNT] = "dbname"};
    const char *values[DEFAULT_COUNT + 2] = {[DEFAULT_COUNT] = url};
    for (size_t i = 0; i < DEFAULT_COUNT; i++) {
        names[i] = DEFAULTS[i].name;
        values[i] = DEFAULTS[i].value;
    }
    PGconn *connection = PQconnectdbParams(names, values, 1);
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, 1) != 0) {
        describe_connection_error(connection, why);
        PQfinish(connection);
        return NULL;
    }
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    return connection;
}
