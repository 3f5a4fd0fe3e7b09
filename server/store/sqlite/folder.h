/* The data folder and the database in it. Nothing that is there changes until it has been read. */
#ifndef SERVER_STORE_SQLITE_FOLDER_H
#define SERVER_STORE_SQLITE_FOLDER_H

#include "server/failure.h"

#include <limits.h>
#include <sqlite3.h>

typedef struct data_folder {
    int descriptor; /* holds the lock that keeps a second server out; -1 until it is open */
    char database[PATH_MAX + 32];
} data_folder;

/* Makes and locks the folder, and makes an empty database if there is none. */
bool folder_open(data_folder *folder, const char *path, failure *why);
void folder_close(data_folder *folder);

/* Both give a connection to be closed even on failure. The first also checks the file. */
bool folder_connect_to_read(const data_folder *folder, sqlite3 **connection, failure *why);
bool folder_connect_to_write(const data_folder *folder, sqlite3 **connection, failure *why);
/* Once all has loaded, and before anything is written. */
bool folder_migrate(const data_folder *folder, sqlite3 *connection, failure *why);

/* Runs statements that give no rows. */
bool execute(sqlite3 *connection, const char *sql);
/* The first value of a query's first row. */
bool query_integer(sqlite3 *connection, const char *sql, sqlite3_int64 *value);

#endif
