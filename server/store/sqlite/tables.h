/* Every statement that changes the database. One thread runs them. */
#ifndef SERVER_STORE_SQLITE_TABLES_H
#define SERVER_STORE_SQLITE_TABLES_H

#include "api/storage.h"

#include <sqlite3.h>

enum { LITTER_ROWS = 2048 };

typedef enum table_statement {
    BEGIN_WRITING,
    COMMIT_WRITING,
    MEASURE_DATABASE,
    ADD_PIECE,
    ADD_ITEM,
    DROP_ITEM,
    MOVE_FIRST,
    LITTER_ITEM,
    LITTER_HEAD,
    DELETE_LITTER,
    FORGET_LITTER,
    TABLE_STATEMENTS
} table_statement;

typedef struct tables {
    sqlite3 *connection;
    sqlite3_int64 page_size;
    sqlite3_stmt *statements[TABLE_STATEMENTS];
} tables;

/* A range of a write's bytes. The part that reaches their end completes the write. */
typedef struct write_part {
    const storage_write *write;
    size_t from, to;
} write_part;

/* Release them even after a failure. */
bool tables_prepare(tables *self, sqlite3 *connection, int64_t *last_version);
void tables_release(tables *self);

bool tables_begin(tables *self);
bool tables_apply(tables *self, const write_part *part);
/* Grows the file to hold the open transaction. If it cannot, the connection shows no error. */
bool tables_claim_room(tables *self);
bool tables_commit(tables *self);

/* Makes sure that a transaction which failed cannot come back after a crash. */
bool tables_seal(tables *self);
/* Makes litter of the pieces of large writes that were never completed. */
bool tables_note_strays(tables *self);
/*
 * Within a transaction, deletes up to 1 MiB or LITTER_ROWS of the pieces that nothing needs any
 * more. `found` says whether there was any litter.
 */
bool tables_delete_litter(tables *self, bool *found);
/* Gives some free space back to the disk, if there is much. Returns whether it did. */
bool tables_shrink(tables *self);

#endif
