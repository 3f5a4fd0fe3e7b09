/* Lists and reads items at the start, before the database is migrated. */
#include "server/store/sqlite/reading.h"

#include "server/store/pieces.h"
#include "server/store/sqlite/folder.h"

#include <math.h>

#define WITH_LAST_PIECES                                                                           \
    " FROM items LEFT JOIN pieces ON pieces.version = items.version"                               \
    " AND start = (SELECT max(start) FROM pieces WHERE version = items.version)"

/* NULL on failure, which the calls that bind, step and finalize all take. */
static sqlite3_stmt *begin_query(sqlite3 *connection, const char *sql) {
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(connection, sql, -1, &query, NULL);
    return query;
}

static storage_status end_query(sqlite3_stmt *query, storage_status status) {
    if (!query) {
        return STORAGE_FAILED;
    }
    int outcome = sqlite3_finalize(query);
    if (outcome == SQLITE_OK) {
        return status;
    }
    return outcome == SQLITE_CORRUPT ? STORAGE_DAMAGED : STORAGE_FAILED;
}

storage_status sqlite_open_item(sqlite3 *connection, item_kind kind, const char *name,
                                storage_item *item) {
    static const char IN_FORMAT_1[] =
        "SELECT items.version, 0, start + length(bytes), 0" WITH_LAST_PIECES
        " WHERE kind = ?1 AND name = ?2 AND ?3";
    static const char IN_FORMAT_2[] =
        "SELECT items.version, first, start + length(bytes), ?3 - changed" WITH_LAST_PIECES
        " WHERE kind = ?1 AND name = ?2";
    sqlite3_int64 format = 0;
    query_integer(connection, "PRAGMA user_version", &format);
    sqlite3_stmt *query = begin_query(connection, format == 1 ? IN_FORMAT_1 : IN_FORMAT_2);
    sqlite3_bind_int(query, 1, (int)kind);
    sqlite3_bind_text(query, 2, name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(query, 3, wall_milliseconds());
    *item = (storage_item){.kind = kind};
    if (sqlite3_step(query) == SQLITE_ROW) {
        item->version = sqlite3_column_int64(query, 0);
        item->first = (size_t)sqlite3_column_int64(query, 1);
        item->end = (size_t)sqlite3_column_int64(query, 2);
        item->idle_seconds = fmax(0, sqlite3_column_double(query, 3) / 1e3);
    }
    return end_query(query, item->first < item->end ? STORAGE_OK : STORAGE_DAMAGED);
}

static piece piece_in_row(sqlite3_stmt *query) {
    piece found = {.start = (size_t)sqlite3_column_int64(query, 0),
                   .checksum = (uint32_t)sqlite3_column_int64(query, 1),
                   .bytes = sqlite3_column_blob(query, 2)};
    found.size = found.bytes ? (size_t)sqlite3_column_bytes(query, 2) : 0;
    return found;
}

storage_status sqlite_read_item(sqlite3 *connection, const storage_item *item, size_t start,
                                byte_buffer *out) {
    sqlite3_stmt *query =
        begin_query(connection, "SELECT start, checksum, bytes FROM pieces WHERE version = ?1"
                                " AND start >= ?2 AND start < ?2 + ?3 ORDER BY start");
    sqlite3_bind_int64(query, 1, item->version);
    sqlite3_bind_int64(query, 2, (sqlite3_int64)start);
    sqlite3_bind_int(query, 3, PIECE_BYTES);
    size_t reached = start;
    storage_status status = STORAGE_OK;
    while (status == STORAGE_OK && sqlite3_step(query) == SQLITE_ROW) {
        status = join_piece(out, &reached, piece_in_row(query));
    }
    return end_query(query, reached > start ? status : STORAGE_DAMAGED);
}

storage_status sqlite_list_items(sqlite3 *connection, const storage_query *wanted) {
    sqlite3_stmt *query =
        begin_query(connection, "SELECT name" WITH_LAST_PIECES
                                " WHERE kind = ?1 ORDER BY start + length(bytes) DESC, name");
    sqlite3_bind_int(query, 1, (int)wanted->kind);
    bool going = true;
    while (going && sqlite3_step(query) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(query, 0);
        going = wanted->visit(wanted->context, &(storage_listing){.name = name ? name : ""});
    }
    return end_query(query, STORAGE_OK);
}
