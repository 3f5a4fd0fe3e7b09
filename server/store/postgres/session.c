/* Drives libpq without blocking, since its own calls wait for ever on a database that hangs. */
#include "server/store/postgres/session.h"

#include <endian.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SILENCE_MS = 5000 };

/* A node that freezes in a transaction must not keep its rows from the others for long. */
static const char SETTINGS[] =
    "SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '1s';"
    "SET default_transaction_isolation = 'read committed';"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

parameter number_parameter(int64_t value) {
    return (parameter){PARAMETER_NUMBER, .big_endian = htobe64((uint64_t)value),
                       .size = sizeof value};
}

parameter bytes_parameter(const char *bytes, size_t size) {
    return (parameter){PARAMETER_BYTES, .bytes = bytes, .size = size};
}

parameter text_parameter(const char *text) {
    return bytes_parameter(text, text ? strlen(text) : 0);
}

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

/* Only the first line: the rest is hints and context. */
static bool fail(session *self, const char *cause) {
    if (!self->failed) {
        self->failed = true;
        fail_with(&self->why, "%.*s", (int)strcspn(cause, "\n"), cause);
    }
    return false;
}

static void disconnect(session *self) {
    PQfinish(self->connection);
    self->connection = NULL;
    memset(self->prepared, 0, sizeof self->prepared);
}

static bool give_up(session *self, const char *cause) {
    fail(self, cause ? cause : PQerrorMessage(self->connection));
    disconnect(self);
    return false;
}

static bool is_ready(const session *self, short events, int milliseconds) {
    struct pollfd watched = {PQsocket(self->connection), events, 0};
    int ready = 0;
    do {
        ready = poll(&watched, 1, milliseconds);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

/* Sends and receives until PQgetResult would not block. */
static bool await_result(session *self) {
    for (;;) {
        int unsent = PQflush(self->connection);
        if (unsent < 0 || PQstatus(self->connection) != CONNECTION_OK) {
            return give_up(self, NULL);
        }
        if (!unsent && !PQisBusy(self->connection)) {
            return true;
        }
        if (!is_ready(self, unsent ? POLLIN | POLLOUT : POLLIN, LONGEST_SILENCE_MS)) {
            return give_up(self, "the database does not answer");
        }
        if (!PQconsumeInput(self->connection)) {
            return give_up(self, NULL);
        }
    }
}

static void keep_result(session *self, PGresult *result) {
    PQclear(self->result);
    self->result = result;
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && !self->failed) {
        const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        snprintf(self->error_code, sizeof self->error_code, "%s", code ? code : "");
        fail(self, PQresultErrorMessage(result));
    }
}

static bool complete(session *self, int sent) {
    if (!sent) {
        return give_up(self, NULL);
    }
    PGresult *result = NULL;
    while (await_result(self) && (result = PQgetResult(self->connection))) {
        keep_result(self, result);
    }
    return !self->failed;
}

bool session_execute(session *self, const char *sql) {
    return !self->failed && complete(self, PQsendQuery(self->connection, sql));
}

/* Each statement is planned once on a connection, and named by its place in `prepared`. */
static bool prepare(session *self, const char *sql, char name[2]) {
    size_t place = 0;
    while (place < MOST_STATEMENTS && self->prepared[place] && self->prepared[place] != sql) {
        place++;
    }
    if (place == MOST_STATEMENTS) {
        return fail(self, "too many different statements");
    }
    name[0] = (char)('A' + place);
    if (!self->prepared[place] &&
        complete(self, PQsendPrepare(self->connection, name, sql, 0, NULL))) {
        self->prepared[place] = sql;
    }
    return !self->failed;
}

int session_query(session *self, const char *sql, const parameter *parameters) {
    char name[2] = "";
    if (self->failed || !prepare(self, sql, name)) {
        return 0;
    }
    const char *values[MOST_PARAMETERS];
    int sizes[MOST_PARAMETERS];
    int binary[MOST_PARAMETERS];
    int count = 0;
    for (const parameter *each = parameters; each && each->kind != PARAMETER_END; each++, count++) {
        values[count] =
            each->kind == PARAMETER_NUMBER ? (const char *)&each->big_endian : each->bytes;
        sizes[count] = (int)each->size;
        binary[count] = 1;
    }
    int sent = PQsendQueryPrepared(self->connection, name, count, values, sizes, binary, 1);
    return complete(self, sent) ? PQntuples(self->result) : 0;
}

int64_t session_number(const session *self, int row, int column) {
    uint64_t big_endian = 0;
    if (PQgetlength(self->result, row, column) == sizeof big_endian) {
        memcpy(&big_endian, PQgetvalue(self->result, row, column), sizeof big_endian);
    }
    return (int64_t)be64toh(big_endian);
}

bool session_truth(const session *self, int row, int column) {
    return *PQgetvalue(self->result, row, column) != 0;
}

/* libpq would print them, in the middle of the log. */
static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

bool session_open(session *self, const char *url) {
    /* An idle connection has nothing to read, unless the database has said goodbye. */
    if (self->connection && !is_ready(self, POLLIN, 0)) {
        return true;
    }
    disconnect(self);
    /* What the URL sets wins, as it comes last. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname", NULL};
    const char *const values[] = {"3", "collided", url, NULL};
    self->connection = PQconnectdbParams(keys, values, 1);
    if (PQstatus(self->connection) != CONNECTION_OK || PQsetnonblocking(self->connection, 1) != 0) {
        return give_up(self, NULL);
    }
    PQsetNoticeProcessor(self->connection, ignore_notice, NULL);
    return session_execute(self, SETTINGS) || give_up(self, NULL);
}

void session_close(session *self) {
    PQclear(self->result);
    self->result = NULL;
    disconnect(self);
}

void session_reset(session *self) {
    self->failed = false;
    if (self->connection && PQtransactionStatus(self->connection) != PQTRANS_IDLE &&
        !session_execute(self, "ROLLBACK")) {
        disconnect(self);
    }
    PQclear(self->result);
    self->result = NULL;
    self->failed = false;
    self->error_code[0] = '\0';
}
