/* The latest times for which the game server itself read nothing. */
#ifndef CORE_WORLD_PAUSES_H
#define CORE_WORLD_PAUSES_H

#include "collide.h"

enum { MAX_PAUSES = 16 };

typedef struct server_pause {
    double seconds;
    double ended;
} server_pause;

typedef struct pauses {
    int count;
    server_pause items[MAX_PAUSES]; /* newest first; between ticks there is room for one more */
} pauses;

/* The sum of those that ended at `since` or later. */
static inline double pauses_since(const pauses *noted, double since) {
    double seconds = 0;
    for (int i = 0; i < noted->count && noted->items[i].ended >= since; i++) {
        seconds += noted->items[i].seconds;
    }
    return seconds;
}

/* For the end of a tick that has noted one. */
void pauses_commit(pauses *noted);
void pauses_roll_back(pauses *noted);

#endif
