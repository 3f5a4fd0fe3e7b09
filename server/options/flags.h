/* The tables of flags, which drive parsing, the variables and the help. */
#ifndef SERVER_OPTIONS_FLAGS_H
#define SERVER_OPTIONS_FLAGS_H

#include "server/options/values.h"

typedef struct flag {
    const char *name;        /* without dashes; NULL ends the table */
    const char *placeholder; /* stands for the value in the help; NULL for a switch */
    const value_kind *kind;
    size_t offset; /* in server_options */
    const char *help;
    const char *heading; /* starts a section of the help, or is NULL */
} flag;

enum { MOST_FLAGS = 64 };

extern const flag FLAGS[];
/* Those that only one command takes. They have no variables. */
extern const flag TOKEN_FLAGS[];
extern const flag REPLAY_FLAGS[];

#endif
