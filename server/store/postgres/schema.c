/* Creates and checks the tables. */
#include "server/store/postgres/schema.h"

#include <sys/random.h>

/* The lock keeps nodes that start together from all creating the tables. */
static const char BEGIN_ALONE[] =
    "BEGIN; SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(1131375684)";

_Static_assert(STORAGE_FORMAT == 2, "RAISE_FORMAT must agree");

/* Those of format 1, which a new database passes through. */
static const char CREATE_TABLES[] =
    "CREATE TABLE collided_format (format bigint PRIMARY KEY);"
    "INSERT INTO collided_format VALUES (1);"
    "CREATE TABLE collided_nodes (node bigint PRIMARY KEY, alive_until timestamptz NOT NULL);"
    "CREATE TABLE collided_items (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
    " kind bigint NOT NULL, name text COLLATE \"C\" NOT NULL, version bigint NOT NULL UNIQUE,"
    " size bigint NOT NULL, summary text NOT NULL, node bigint NOT NULL,"
    " lease_until timestamptz NOT NULL, UNIQUE (kind, name)) WITH (fillfactor = 50);"
    "CREATE TABLE collided_pieces (item bigint REFERENCES collided_items ON DELETE CASCADE,"
    " start bigint, checksum bigint NOT NULL, bytes bytea NOT NULL, PRIMARY KEY (item, start));"
    "ALTER TABLE collided_pieces ALTER bytes SET STORAGE EXTERNAL;"
    "CREATE TABLE collided_uses (world bigint REFERENCES collided_items ON DELETE CASCADE,"
    " mesh bigint REFERENCES collided_items (version), PRIMARY KEY (world, mesh));"
    "CREATE INDEX ON collided_uses (mesh)";

static const char RAISE_FORMAT[] =
    "ALTER TABLE collided_items ADD first bigint NOT NULL DEFAULT 0,"
    " ADD changed bigint NOT NULL DEFAULT (1000 * extract(epoch FROM now()))::bigint,"
    " ADD expires_after bigint NOT NULL DEFAULT 0;"
    "CREATE INDEX ON collided_items (id) WHERE expires_after > 0;"
    "CREATE TABLE collided_litter (item bigint, before bigint, PRIMARY KEY (item, before));"
    "DELETE FROM collided_nodes; UPDATE collided_format SET format = 2";

/* A node that was killed counts as alive for a moment longer. One that runs renews its row. */
static const char OUTWAIT_THE_DEAD[] =
    "SELECT pg_sleep(extract(epoch FROM least(alive_until, " GRANTED_UNTIL ") - clock_timestamp()))"
    " FROM (SELECT max(alive_until) AS alive_until FROM collided_nodes) AS latest"
    " WHERE alive_until IS NOT NULL";

/* A node that comes back after it was struck off still finds the worlds that nothing displaced. */
static const char FORGET_LONG_DEAD[] = "DELETE FROM collided_items WHERE " DIED_WITH_ITS_NODE
                                       " AND lease_until < clock_timestamp() - interval '1 day'";

int64_t random_identity(session *self) {
    uint64_t random = 0;
    if (getentropy(&random, sizeof random) != 0) {
        self->failed = true;
        fail_with(&self->why, "the system gives no random numbers");
    }
    return (int64_t)(random >> 1 | 1);
}

/* A node reads the format only when it starts, so none of the older release may still run. */
static bool migrate(session *self, long long format, failure *why) {
    session_execute(self, OUTWAIT_THE_DEAD);
    if (session_query(self, "SELECT FROM collided_nodes WHERE alive_until > clock_timestamp()",
                      NULL)) {
        return fail_with(why,
                         "the database has format %lld, and nodes of an older release are using "
                         "it. Nothing was changed. Stop them all, then start this release",
                         format);
    }
    session_execute(self, RAISE_FORMAT);
    return true;
}

bool schema_prepare(session *self, failure *why) {
    session_execute(self, BEGIN_ALONE);
    if (!session_query(self, "SELECT WHERE to_regclass('collided_format') IS NOT NULL", NULL)) {
        session_execute(self, CREATE_TABLES);
    }
    bool found = session_query(self, "SELECT max(format) FROM collided_format", NULL);
    long long format = found ? session_number(self, 0, 0) : 0;
    if (found && (format < OLDEST_STORAGE_FORMAT || format > STORAGE_FORMAT)) {
        return fail_with(
            why,
            "the database has format %lld, and this release knows only %d to %d. Nothing "
            "was changed. Run the release that wrote it, or a later one",
            format, OLDEST_STORAGE_FORMAT, STORAGE_FORMAT);
    }
    if (found && format < STORAGE_FORMAT && !migrate(self, format, why)) {
        return false;
    }
    return (session_execute(self, FORGET_LONG_DEAD) && session_execute(self, "COMMIT")) ||
           fail_with(why,
                     "cannot set up the database: %s. Give --store a database in which its user "
                     "may create tables",
                     self->why.text);
}
