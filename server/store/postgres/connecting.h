/* Makes connections to PostgreSQL, and words their errors. */
#ifndef SERVER_STORE_POSTGRES_CONNECTING_H
#define SERVER_STORE_POSTGRES_CONNECTING_H

#include "server/failure.h"

#include <libpq-fe.h>

/* Refuses, without quoting it, a URL that libpq would misread or quote in an error. */
bool check_database_url(const char *url, failure *why);

/* To the first of the URL's hosts that takes writes. NULL on failure. It does not block later. */
PGconn *connect_to_database(const char *url, failure *why);

/* On one line, with the cause for each host that was tried. */
void describe_connection_error(const PGconn *connection, failure *why);

#endif
