/* A sorted table of things that begin with their name. It owns none of them, and has no lock. */
#ifndef API_HOSTING_NAME_TABLE_H
#define API_HOSTING_NAME_TABLE_H

#include "api/wire/text.h"

typedef struct name_key {
    char text[NAME_MAX_BYTES + 1];
} name_key;

/* Start one zeroed, and free `items` at the end. */
typedef struct name_table {
    void **items; /* each points to a struct whose first member is a name_key */
    size_t count, capacity;
} name_table;

/* A name is cut at NAME_MAX_BYTES. */
name_key name_key_from(const char *name, size_t size);

/* The index of the first item whose name is not less than `name`. */
size_t name_table_place(const name_table *table, const char *name);
void *name_table_find(const name_table *table, const char *name);
/* Makes room for `more` items. False without memory. */
bool name_table_reserve(name_table *table, size_t more);
/* Adds an item, or replaces the one of its name. False without memory. */
bool name_table_put(name_table *table, void *item);
/* The name must be in the table. */
void name_table_remove(name_table *table, const char *name);

#endif
