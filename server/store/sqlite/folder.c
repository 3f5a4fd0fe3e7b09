/* Locks the folder, creates the database whole or not at all, and checks one that is there. */
#include "server/store/sqlite/folder.h"

#include "server/store/pieces.h"
#include "server/store/sqlite/write_ahead_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DATABASE "collided.db"
#define WRITE_AHEAD_LOG DATABASE "-wal"
#define DRAFT DATABASE ".new"

enum { APPLICATION_ID = 0x436F6C44 }; /* "ColD" */

/* That of format 1, which a new database passes through. */
static const char SCHEMA[] =
    "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL;"
    "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;"
    "CREATE TABLE items (version INTEGER PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL,"
    " UNIQUE (kind, name));"
    "CREATE TABLE pieces (version INTEGER NOT NULL, start INTEGER NOT NULL,"
    " checksum INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (version, start));"
    "COMMIT";

_Static_assert(STORAGE_FORMAT == 2, "RAISE_FORMAT must agree");
static const char RAISE_FORMAT[] =
    "BEGIN IMMEDIATE; ALTER TABLE items ADD first INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE pieces ADD changed INTEGER NOT NULL DEFAULT %lld;"
    "CREATE TABLE litter (version INTEGER PRIMARY KEY, before INTEGER NOT NULL);"
    "PRAGMA user_version = 2; COMMIT";

/* EXTRA is FULL, and also covers the one journal that is used on the way into WAL mode. */
static const char WRITER_SETTINGS[] =
    "PRAGMA busy_timeout = 1000; PRAGMA synchronous = EXTRA; PRAGMA journal_mode = WAL;"
    "PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY";

bool execute(sqlite3 *connection, const char *sql) {
    return sqlite3_exec(connection, sql, NULL, NULL, NULL) == SQLITE_OK;
}

bool query_integer(sqlite3 *connection, const char *sql, sqlite3_int64 *value) {
    sqlite3_stmt *query = NULL;
    bool found = sqlite3_prepare_v2(connection, sql, -1, &query, NULL) == SQLITE_OK &&
                 sqlite3_step(query) == SQLITE_ROW;
    *value = found ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return found;
}

/* A new folder would not outlast a loss of power unless its parent's entry for it did. */
static void sync_parent(const char *path) {
    char parent[PATH_MAX + 4];
    snprintf(parent, sizeof parent, "%s/..", path);
    int descriptor = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static bool make_folders(const char *path) {
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0') {
            continue;
        }
        char partial[PATH_MAX];
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (mkdir(partial, 0700) == 0) {
            sync_parent(partial);
        } else if (errno != EEXIST) {
            return false;
        }
    }
    return true;
}

/* -1 if there is no such file. */
static off_t size_of(const data_folder *folder, const char *name) {
    struct stat status;
    return fstatat(folder->descriptor, name, &status, 0) == 0 ? status.st_size : -1;
}

static bool write_draft(const data_folder *folder, failure *why) {
    char path[sizeof folder->database + 8];
    char schema[sizeof SCHEMA + 32];
    snprintf(path, sizeof path, "%s.new", folder->database);
    snprintf(schema, sizeof schema, SCHEMA, APPLICATION_ID, OLDEST_STORAGE_FORMAT);
    unlinkat(folder->descriptor, DRAFT, 0);
    sqlite3 *connection = NULL;
    bool written = sqlite3_open(path, &connection) == SQLITE_OK && execute(connection, schema);
    if (!written) {
        fail_with(why, "cannot create %s: %s. Choose a writable folder with room, with --data",
                  folder->database, sqlite3_errmsg(connection));
    }
    sqlite3_close(connection);
    return written;
}

/* The database takes its name only once it is whole, so an empty file is always damage. */
static bool create_database(const data_folder *folder, failure *why) {
    int here = folder->descriptor;
    if (size_of(folder, WRITE_AHEAD_LOG) > 0) {
        return fail_with(why,
                         "%s is missing, but its log is there. Put it back, restore a backup "
                         "into an empty folder, or delete the log to start afresh",
                         folder->database);
    }
    if (!write_draft(folder, why)) {
        unlinkat(here, DRAFT, 0);
        return false;
    }
    return (renameat(here, DRAFT, here, DATABASE) == 0 && fsync(here) == 0) ||
           fail_with(why, "cannot create %s: %s", folder->database, strerror(errno));
}

bool folder_open(data_folder *folder, const char *path, failure *why) {
    char absolute[PATH_MAX]; /* SQLite would take a relative path such as file:x for a URI */
    bool found = make_folders(path) && realpath(path, absolute);
    folder->descriptor = found ? open(absolute, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder->descriptor < 0) {
        return fail_with(why, "cannot use %s as the data folder: %s. Choose another with --data",
                         path, strerror(errno));
    }
    if (flock(folder->descriptor, LOCK_EX | LOCK_NB) != 0) {
        const char *cause = errno == EWOULDBLOCK ? "another server is using it" : strerror(errno);
        return fail_with(why,
                         "cannot lock the data folder %s: %s. Give each server a folder of its "
                         "own with --data",
                         path, cause);
    }
    snprintf(folder->database, sizeof folder->database, "%s/" DATABASE, absolute);
    return size_of(folder, DATABASE) >= 0 || create_database(folder, why);
}

void folder_close(data_folder *folder) {
    if (folder->descriptor >= 0) {
        close(folder->descriptor);
    }
}

/*
 * An ordinary connection, even one that only reads, would make or mend files beside the database.
 * Without a log the file can be read as it is; with one, the log's index is kept in memory.
 */
static bool connect_without_trace(const data_folder *folder, sqlite3 **connection) {
    char uri[3 * sizeof folder->database + 32] = "file:";
    char *end = uri + strlen(uri);
    for (const char *at = folder->database; *at; at++) {
        end += sprintf(end, "%%%02X", (unsigned char)*at);
    }
    bool has_log = size_of(folder, WRITE_AHEAD_LOG) > 0;
    stpcpy(end, has_log ? "?vfs=unix-none" : "?immutable=1");
    return sqlite3_open_v2(uri, connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) ==
               SQLITE_OK &&
           sqlite3_db_config(*connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
           execute(*connection, "PRAGMA locking_mode = EXCLUSIVE");
}

static bool refuse_as_damaged(const data_folder *folder, const char *cause, failure *why) {
    return fail_with(why,
                     "%s is damaged (%s). Nothing was changed. Restore a backup into an empty "
                     "folder, or choose another with --data",
                     folder->database, cause);
}

static bool refuse_as_foreign(const data_folder *folder, failure *why) {
    return fail_with(why,
                     "%s is not a database of collided's, or its start is damaged. Nothing was "
                     "changed. Choose another folder with --data, or restore a backup",
                     folder->database);
}

static bool explain_read_failure(const data_folder *folder, sqlite3 *connection, failure *why) {
    switch (sqlite3_errcode(connection)) {
    case SQLITE_NOTADB:
        return refuse_as_foreign(folder, why);
    case SQLITE_CORRUPT:
        return refuse_as_damaged(folder, sqlite3_errmsg(connection), why);
    default:
        return fail_with(why, "cannot read %s: %s. Check its permissions and its disk",
                         folder->database, sqlite3_errmsg(connection));
    }
}

static bool check_log(const data_folder *folder, failure *why) {
    char path[sizeof folder->database + 8];
    snprintf(path, sizeof path, "%s-wal", folder->database);
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT) {
        return true;
    }
    uint64_t sound_bytes = 0;
    wal_condition condition = file ? write_ahead_log_check(file, &sound_bytes) : WAL_UNREADABLE;
    if (condition == WAL_UNREADABLE) {
        fail_with(why, "cannot read %s: %s. Check its permissions and its disk", path,
                  strerror(errno));
    } else if (condition == WAL_DAMAGED) {
        fail_with(why,
                  "%s is damaged, and commits after the damage would be lost. Nothing was changed. "
                  "Restore a backup into an empty folder; or, to give up those commits, copy the "
                  "folder and cut this file to %llu bytes",
                  path, (unsigned long long)sound_bytes);
    }
    if (file) {
        fclose(file);
    }
    return condition == WAL_SOUND;
}

/* As a statement, since from SQLite 3.46 the function of this name takes its 1 for a table. */
static bool check_integrity(const data_folder *folder, sqlite3 *connection, failure *why) {
    sqlite3_stmt *query = NULL;
    bool answered = sqlite3_prepare_v2(connection, "PRAGMA integrity_check(1)", -1, &query, NULL) ==
                        SQLITE_OK &&
                    sqlite3_step(query) == SQLITE_ROW;
    const char *verdict = answered ? (const char *)sqlite3_column_text(query, 0) : NULL;
    bool intact = verdict && strcmp(verdict, "ok") == 0;
    if (!verdict) {
        explain_read_failure(folder, connection, why);
    } else if (!intact) {
        refuse_as_damaged(folder, "it fails SQLite's integrity check", why);
    }
    sqlite3_finalize(query);
    return intact;
}

/*
 * SQLite would apply any log that it finds. A backup has never had one, as a byte of its header
 * shows, so a log beside it is left from the database that it replaced.
 */
static bool check_log_is_its_own(const data_folder *folder, failure *why) {
    enum { JOURNAL_KIND_OFFSET = 18, ROLLBACK_JOURNAL = 1 };
    unsigned char journal_kind = 0;
    int file = openat(folder->descriptor, DATABASE, O_RDONLY | O_CLOEXEC);
    bool is_known = file >= 0 && pread(file, &journal_kind, 1, JOURNAL_KIND_OFFSET) == 1;
    if (file >= 0) {
        close(file);
    }
    if (!is_known || journal_kind != ROLLBACK_JOURNAL || size_of(folder, WRITE_AHEAD_LOG) <= 0) {
        return true;
    }
    return fail_with(why,
                     "%s is a backup, and the log beside it is another database's. Nothing was "
                     "changed. Restore the backup into an empty folder",
                     folder->database);
}

bool folder_connect_to_read(const data_folder *folder, sqlite3 **connection, failure *why) {
    if (size_of(folder, DATABASE) == 0) {
        return refuse_as_damaged(folder, "it is empty", why);
    }
    if (!check_log_is_its_own(folder, why) || !check_log(folder, why)) {
        return false;
    }
    sqlite3_int64 application = 0;
    sqlite3_int64 format = 0;
    if (!connect_without_trace(folder, connection) ||
        !query_integer(*connection, "PRAGMA application_id", &application) ||
        !query_integer(*connection, "PRAGMA user_version", &format)) {
        return explain_read_failure(folder, *connection, why);
    }
    if (application != APPLICATION_ID || format < OLDEST_STORAGE_FORMAT) {
        return refuse_as_foreign(folder, why);
    }
    if (format > STORAGE_FORMAT) {
        return fail_with(why,
                         "%s has format %lld, which is newer than this release's %d. Nothing was "
                         "changed. Run the release that wrote it, or a later one",
                         folder->database, format, STORAGE_FORMAT);
    }
    return check_integrity(folder, *connection, why);
}

bool folder_connect_to_write(const data_folder *folder, sqlite3 **connection, failure *why) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    bool opened = sqlite3_open_v2(folder->database, connection, flags, NULL) == SQLITE_OK &&
                  execute(*connection, WRITER_SETTINGS);
    if (opened && !sqlite3_db_readonly(*connection, "main")) {
        return true;
    }
    return fail_with(why, "cannot write to %s: %s. Check its permissions, and the room on its disk",
                     folder->database, opened ? "it is read-only" : sqlite3_errmsg(*connection));
}

bool folder_migrate(const data_folder *folder, sqlite3 *connection, failure *why) {
    char raise_format[sizeof RAISE_FORMAT + 32];
    snprintf(raise_format, sizeof raise_format, RAISE_FORMAT, (long long)wall_milliseconds());
    sqlite3_int64 format = 0;
    return (query_integer(connection, "PRAGMA user_version", &format) &&
            (format == STORAGE_FORMAT || execute(connection, raise_format))) ||
           fail_with(why, "cannot bring %s up to format %d: %s. Check the room on its disk",
                     folder->database, STORAGE_FORMAT, sqlite3_errmsg(connection));
}
