/* Finds damage in SQLite's write-ahead log, which SQLite itself would take for the log's end. */
#ifndef SERVER_STORE_SQLITE_WRITE_AHEAD_LOG_H
#define SERVER_STORE_SQLITE_WRITE_AHEAD_LOG_H

#include <stdint.h>
#include <stdio.h>

typedef enum wal_condition {
    WAL_SOUND,     /* though its last write may be unfinished */
    WAL_DAMAGED,   /* in its header, or before a later commit */
    WAL_UNREADABLE /* errno says why */
} wal_condition;

/* Reads the file from its start. If it is damaged, SQLite accepts only its first `*sound_bytes`. */
wal_condition write_ahead_log_check(FILE *file, uint64_t *sound_bytes);

#endif
