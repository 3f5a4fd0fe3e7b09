/*
 * `items` gives each name a version, and `pieces` holds each version's bytes. Pieces that are no
 * longer needed are only noted in `litter`, since deleting many at once would hold up every world.
 */
#include "server/store/sqlite/tables.h"

#include "server/store/pieces.h"
#include "server/store/sqlite/folder.h"

#include <stdio.h>

enum {
    SPARE_PAGES = 1024, /* of 4 KiB each; fewer free ones than this are soon used again */
    GROWTH_BYTES = 64 * 1024
};

#define ALL_PIECES "9223372036854775807"
#define FIRST_LITTER "(SELECT min(version) FROM litter)"

static const char *const SQL[TABLE_STATEMENTS] = {
    [BEGIN_WRITING] = "BEGIN IMMEDIATE",
    [COMMIT_WRITING] = "COMMIT",
    [MEASURE_DATABASE] = "PRAGMA page_count",
    [ADD_PIECE] = ("INSERT INTO pieces (version, start, checksum, bytes, changed)"
                   " VALUES (?1, ?2, ?3, ?4, ?5)"),
    [ADD_ITEM] = "INSERT INTO items (kind, name, version) VALUES (?1, ?2, ?3)",
    [DROP_ITEM] = "DELETE FROM items WHERE kind = ?1 AND name = ?2",
    [MOVE_FIRST] = "UPDATE items SET first = ?2 WHERE version = ?1",
    [LITTER_ITEM] = ("REPLACE INTO litter SELECT version, " ALL_PIECES
                     " FROM items WHERE kind = ?1 AND name = ?2"),
    [LITTER_HEAD] = "REPLACE INTO litter VALUES (?1, ?2)",
    [DELETE_LITTER] = ("DELETE FROM pieces WHERE rowid IN (SELECT pieces.rowid FROM litter"
                       " JOIN pieces USING (version) WHERE version = " FIRST_LITTER
                       " AND start < min(before, ?1 + (SELECT min(start) FROM pieces"
                       " WHERE version = " FIRST_LITTER ")) ORDER BY start LIMIT ?2)"),
    [FORGET_LITTER] = ("DELETE FROM litter WHERE version = " FIRST_LITTER " AND NOT EXISTS"
                       " (SELECT 1 FROM pieces WHERE version = litter.version AND start < before)"),
};

bool tables_prepare(tables *self, sqlite3 *connection, int64_t *last_version) {
    *self = (tables){.connection = connection};
    int growth = GROWTH_BYTES;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_CHUNK_SIZE, &growth);
    sqlite3_int64 last = 0;
    bool prepared = query_integer(connection,
                                  "SELECT max(version) FROM (SELECT max(version) AS version"
                                  " FROM pieces UNION SELECT version FROM litter)",
                                  &last) &&
                    query_integer(connection, "PRAGMA page_size", &self->page_size);
    for (size_t i = 0; prepared && i < TABLE_STATEMENTS; i++) {
        prepared = sqlite3_prepare_v3(connection, SQL[i], -1, SQLITE_PREPARE_PERSISTENT,
                                      &self->statements[i], NULL) == SQLITE_OK;
    }
    *last_version = last;
    return prepared;
}

void tables_release(tables *self) {
    for (size_t i = 0; i < TABLE_STATEMENTS; i++) {
        sqlite3_finalize(self->statements[i]);
    }
}

static bool run(sqlite3_stmt *statement) {
    int outcome = sqlite3_step(statement);
    sqlite3_reset(statement);
    return outcome == SQLITE_DONE;
}

bool tables_begin(tables *self) {
    return run(self->statements[BEGIN_WRITING]);
}

/*
 * A commit needs room only in the write-ahead log. But a log that cannot then be copied into the
 * database stays full for good, and not even a deletion could be committed.
 */
bool tables_claim_room(tables *self) {
    sqlite3_stmt *query = self->statements[MEASURE_DATABASE];
    bool measured = sqlite3_step(query) == SQLITE_ROW;
    sqlite3_int64 size = measured ? sqlite3_column_int64(query, 0) * self->page_size : 0;
    sqlite3_reset(query);
    return measured && sqlite3_file_control(self->connection, "main", SQLITE_FCNTL_SIZE_HINT,
                                            &size) == SQLITE_OK;
}

bool tables_commit(tables *self) {
    return run(self->statements[COMMIT_WRITING]);
}

static bool add_piece(tables *self, const storage_write *write, piece added) {
    sqlite3_stmt *statement = self->statements[ADD_PIECE];
    sqlite3_bind_int64(statement, 1, write->version);
    sqlite3_bind_int64(statement, 2, (sqlite3_int64)added.start);
    sqlite3_bind_int64(statement, 3, added.checksum);
    sqlite3_bind_blob(statement, 4, added.bytes, (int)added.size, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 5, wall_milliseconds() - to_milliseconds(write->idle_seconds));
    return run(statement);
}

static bool run_on_item(sqlite3_stmt *statement, const storage_write *write) {
    sqlite3_bind_int(statement, 1, (int)write->kind);
    sqlite3_bind_text(statement, 2, write->name, -1, SQLITE_STATIC);
    return run(statement);
}

static bool replace_item(tables *self, const storage_write *write) {
    sqlite3_bind_int64(self->statements[ADD_ITEM], 3, write->version);
    return run_on_item(self->statements[LITTER_ITEM], write) &&
           run_on_item(self->statements[DROP_ITEM], write) &&
           (write->action == STORAGE_DELETE || run_on_item(self->statements[ADD_ITEM], write));
}

static bool run_on_head(sqlite3_stmt *statement, const storage_write *write) {
    sqlite3_bind_int64(statement, 1, write->version);
    sqlite3_bind_int64(statement, 2, (sqlite3_int64)write->start);
    return run(statement);
}

bool tables_apply(tables *self, const write_part *part) {
    const storage_write *write = part->write;
    if (write->action == STORAGE_TRIM) {
        return run_on_head(self->statements[MOVE_FIRST], write) &&
               run_on_head(self->statements[LITTER_HEAD], write);
    }
    bool replaces = write->action != STORAGE_APPEND && part->to == write->size;
    bool applied = !replaces || replace_item(self, write);
    for (size_t at = part->from; applied && at < part->to; at += PIECE_BYTES) {
        applied = add_piece(self, write, piece_of(write, at));
    }
    return applied;
}

/*
 * A commit that failed only in its sync is whole in the write-ahead log, where recovery would find
 * it. The next commit is written over it, so this makes one that changes nothing. The checkpoint
 * lets the log start again from its beginning, in room that it has even on a full disk.
 */
bool tables_seal(tables *self) {
    char sql[48];
    snprintf(sql, sizeof sql, "PRAGMA user_version = %d", STORAGE_FORMAT);
    bool sealed = execute(self->connection, sql);
    sqlite3_wal_checkpoint_v2(self->connection, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return sealed || execute(self->connection, sql);
}

bool tables_note_strays(tables *self) {
    return execute(self->connection,
                   "REPLACE INTO litter SELECT DISTINCT version, " ALL_PIECES
                   " FROM pieces WHERE version NOT IN (SELECT version FROM items)");
}

bool tables_delete_litter(tables *self, bool *found) {
    sqlite3_stmt *statement = self->statements[DELETE_LITTER];
    sqlite3_bind_int(statement, 1, PIECE_BYTES);
    sqlite3_bind_int(statement, 2, LITTER_ROWS);
    int before = sqlite3_total_changes(self->connection);
    bool deleted = run(statement) && run(self->statements[FORGET_LITTER]);
    *found = sqlite3_total_changes(self->connection) != before;
    return deleted;
}

static sqlite3_int64 count_pages(tables *self, const char *pragma) {
    sqlite3_int64 count = 0;
    query_integer(self->connection, pragma, &count);
    return count;
}

bool tables_shrink(tables *self) {
    sqlite3_int64 unused = count_pages(self, "PRAGMA freelist_count");
    if (unused < SPARE_PAGES || unused < count_pages(self, "PRAGMA page_count") / 2) {
        return false;
    }
    execute(self->connection, "PRAGMA incremental_vacuum(256)");
    sqlite3_wal_checkpoint_v2(self->connection, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return count_pages(self, "PRAGMA freelist_count") < unused;
}
