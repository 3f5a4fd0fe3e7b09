/* One connection to PostgreSQL, on which no wait is endless. One thread uses it at a time. */
#ifndef SERVER_STORE_POSTGRES_SESSION_H
#define SERVER_STORE_POSTGRES_SESSION_H

#include "server/failure.h"

#include <libpq-fe.h>
#include <stdint.h>

enum { MOST_PARAMETERS = 8, MOST_STATEMENTS = 48 };

typedef struct prepared_statement {
    const char *sql;
    char name[33];
} prepared_statement;

/* Start one zeroed. After a failure, statements do nothing until the session is reset. */
typedef struct session {
    PGconn *connection;
    PGresult *result; /* of the last statement */
    bool failed;
    char error_code[6]; /* the SQLSTATE, if the database gave one */
    failure why;
    prepared_statement prepared[MOST_STATEMENTS];
    int backend;           /* the id of the connection's process in the database */
    int abandoned_backend; /* one that may still be at work for a lost connection, or 0 */
} session;

/* Made by the functions below. A list of them ends with {0}. */
typedef struct parameter {
    enum { PARAMETER_END, PARAMETER_NUMBER, PARAMETER_BYTES } kind;
    uint64_t big_endian;
    const char *bytes;
    size_t size;
} parameter;

/* For bigint, text and bytea. A NULL text is SQL's null. */
parameter number_parameter(int64_t value);
parameter text_parameter(const char *text);
parameter bytes_parameter(const char *bytes, size_t size);

/* Connects, unless the session has a connection that still looks alive. */
bool session_open(session *self, const char *url);
void session_close(session *self);
/* Rolls back any open transaction, and forgets the last result and failure. */
void session_reset(session *self);

/* Runs statements that have no parameters and whose rows are not wanted. */
bool session_execute(session *self, const char *sql);
/* Runs one statement, whose text must be static. Returns the rows that it gave, or 0 on failure. */
int session_query(session *self, const char *sql, const parameter *parameters);

/* A bigint and a boolean of the last result. */
int64_t session_number(const session *self, int row, int column);
bool session_truth(const session *self, int row, int column);

#endif
