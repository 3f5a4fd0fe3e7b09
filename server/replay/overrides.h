/* Members that take the place of every mover's own. */
#ifndef SERVER_REPLAY_OVERRIDES_H
#define SERVER_REPLAY_OVERRIDES_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_OVERRIDES = 32 };

typedef struct mover_override {
    char name[32];
    char value[1024]; /* JSON */
} mover_override;

typedef struct mover_overrides {
    mover_override items[MOST_OVERRIDES];
    size_t count;
} mover_overrides;

/* The last of a name counts. False if it does not fit. */
bool overrides_set(mover_overrides *overrides, const char *name, const char *value);
/* The same for NAME=VALUE, where a value that is not JSON is taken as text. */
bool overrides_read(mover_overrides *overrides, const char *setting);
bool overrides_include(const mover_overrides *overrides, const char *name);

#endif
