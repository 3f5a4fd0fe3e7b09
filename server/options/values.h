/* The kinds of value that a flag can take. */
#ifndef SERVER_OPTIONS_VALUES_H
#define SERVER_OPTIONS_VALUES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct value_kind {
    /* What a good value is like, to end the sentence "--flag must be ...". */
    const char *expected;
    /* Stores the value in a member of server_options. */
    bool (*read)(const char *text, void *member);
    /* Shows a default in the help, or is NULL. */
    void (*show)(const void *member, char *text, size_t size);
} value_kind;

extern const value_kind VALUE_SWITCH;   /* bool */
extern const value_kind VALUE_TEXT;     /* const char * */
extern const value_kind VALUE_COUNT;    /* size_t */
extern const value_kind VALUE_THREADS;  /* size_t */
extern const value_kind VALUE_BYTES;    /* size_t */
extern const value_kind VALUE_SECONDS;  /* double */
extern const value_kind VALUE_MOMENT;   /* double */
extern const value_kind VALUE_OVERRIDE; /* mover_overrides, which each use adds to */
extern const value_kind VALUE_LEVEL;    /* log_level */
extern const value_kind VALUE_SCOPE;    /* api_scope */
extern const value_kind VALUE_ADDRESS;  /* listen_address */
extern const value_kind VALUE_HOSTS;    /* name_list, which each use adds to */
extern const value_kind VALUE_ORIGINS;  /* name_list, likewise */
extern const value_kind VALUE_WORLDS;   /* name_list, likewise */
extern const value_kind VALUE_LAYERS;   /* name_list, likewise */

#endif
