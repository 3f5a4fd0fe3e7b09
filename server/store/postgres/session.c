/* Drives libpq without blocking, since its own calls wait for ever on a database that hangs. */
#include "server/store/postgres/session.h"

#include "server/store/postgres/connecting.h"

#include <endian.h>
#include <errno.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#define READ_ONLY_TRANSACTION "25006"
#define UNKNOWN_STATEMENT "26000"
#define DUPLICATE_STATEMENT "42P05"

enum { LONGEST_SILENCE_MS = 5000 };

/* A node that freezes or vanishes must not keep its rows, or its backends, for long. */
static const char SETTINGS[] =
    "SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '1s';"
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    "SET default_transaction_isolation = 'read committed';"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

/*
 * A backend that waits for a standby or a disk does not notice that its client has gone. This ends
 * the one that a session left, and any that a node which has since exited must have given up on.
 */
static const char END_ABANDONED[] =
    "SELECT pid = $1::bigint, pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE usename = session_user AND datname = current_database() AND state = 'active'"
    " AND pid <> pg_backend_pid() AND application_name = current_setting('application_name')"
    " AND (pid = $1::bigint OR application_name = 'collided' AND wait_event = 'SyncRep'"
    " AND query_start < clock_timestamp() - interval '5 s') ORDER BY 1 DESC";
_Static_assert(LONGEST_SILENCE_MS == 5000, "END_ABANDONED must agree");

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

/* Leaves a statement unfinished. Without a `cause`, libpq has one. */
static bool give_up(session *self, const char *cause) {
    failure described;
    describe_connection_error(self->connection, &described);
    fail(self, cause ? cause : described.text);
    if (!self->abandoned_backend) {
        self->abandoned_backend = self->backend;
    }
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

/* libpq may have taken only part of a TLS record. The rest is then no longer in the socket. */
static bool has_decrypted_input(const session *self) {
    const SSL *tls = PQsslStruct(self->connection, "OpenSSL");
    return tls && SSL_pending(tls) > 0;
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
        if (!has_decrypted_input(self) &&
            !is_ready(self, unsent ? POLLIN | POLLOUT : POLLIN, LONGEST_SILENCE_MS)) {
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

static bool failed_with(const session *self, const char *error_code) {
    return strcmp(self->error_code, error_code) == 0;
}

/* Through a pooler, sessions may share a backend, so one name must always mean one statement. */
static void name_by_text(prepared_statement *statement, const char *sql) {
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, strlen(sql), (const uint8_t *)sql);
    sha256_digest(&hash, sizeof digest, digest);
    base16_encode_update(statement->name, (sizeof statement->name - 1) / 2, digest);
}

/* Each statement is planned once on a connection. NULL on failure. */
static prepared_statement *prepare(session *self, const char *sql) {
    size_t place = 0;
    while (place < MOST_STATEMENTS && self->prepared[place].sql &&
           self->prepared[place].sql != sql) {
        place++;
    }
    if (place == MOST_STATEMENTS) {
        fail(self, "too many different statements");
        return NULL;
    }
    prepared_statement *statement = &self->prepared[place];
    if (!statement->sql) {
        name_by_text(statement, sql);
        if (complete(self, PQsendPrepare(self->connection, statement->name, sql, 0, NULL)) ||
            (self->connection && failed_with(self, DUPLICATE_STATEMENT))) {
            statement->sql = sql;
        }
    }
    return self->failed ? NULL : statement;
}

int session_query(session *self, const char *sql, const parameter *parameters) {
    const prepared_statement *statement = self->failed ? NULL : prepare(self, sql);
    if (!statement) {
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
    int sent =
        PQsendQueryPrepared(self->connection, statement->name, count, values, sizes, binary, 1);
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

static void forget_outcome(session *self) {
    PQclear(self->result);
    self->result = NULL;
    self->failed = false;
    self->error_code[0] = '\0';
}

/*
 * A session takes no new backend while its old one is busy, so they cannot pile up. A database that
 * forbids the question is used all the same.
 */
static bool end_abandoned_backends(session *self) {
    parameter backend[] = {number_parameter(self->abandoned_backend), {0}};
    bool is_busy = session_query(self, END_ABANDONED, backend) > 0 && session_truth(self, 0, 0);
    if (is_busy || !self->connection) {
        return fail(self, "the database is still busy with a statement that it did not answer");
    }
    self->abandoned_backend = 0;
    forget_outcome(self);
    return true;
}

bool session_open(session *self, const char *url) {
    /* An idle connection has nothing to read, unless the database has said goodbye. */
    if (self->connection && !is_ready(self, POLLIN, 0)) {
        return true;
    }
    disconnect(self);
    self->connection = connect_to_database(url, &self->why);
    self->failed = !self->connection;
    self->backend = PQbackendPID(self->connection);
    if (session_execute(self, SETTINGS) && end_abandoned_backends(self)) {
        return true;
    }
    disconnect(self);
    return false;
}

void session_close(session *self) {
    PQclear(self->result);
    self->result = NULL;
    disconnect(self);
}

void session_reset(session *self) {
    /* The host is no longer the primary, or a pooler has put another backend in its place. */
    if (failed_with(self, READ_ONLY_TRANSACTION) || failed_with(self, UNKNOWN_STATEMENT)) {
        disconnect(self);
    }
    self->failed = false;
    if (self->connection && PQtransactionStatus(self->connection) != PQTRANS_IDLE &&
        !session_execute(self, "ROLLBACK")) {
        disconnect(self);
    }
    forget_outcome(self);
}
