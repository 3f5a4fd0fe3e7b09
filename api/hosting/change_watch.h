/* Tells a long read what writers did to a world while it let them pass. */
#ifndef API_HOSTING_CHANGE_WATCH_H
#define API_HOSTING_CHANGE_WATCH_H

#include "api/wire/buffer.h"
#include "collide.h"

#include <pthread.h>
#include <sys/queue.h>

/* It lives on its reader's stack, which may use it whenever it holds the world's read lock. */
typedef struct change_watch {
    /* The ids of the bodies changed, each with its NUL. With a limit of 0, none are kept. */
    byte_buffer ids;
    size_t id_count;
    double time;         /* the world's, when the watch began */
    bool is_overwritten; /* a body changed at that same time, so history lacks how it was */
    LIST_ENTRY(change_watch) link;
} change_watch;

/* Start one as {.lock = PTHREAD_MUTEX_INITIALIZER}. */
typedef struct change_watches {
    pthread_mutex_t lock; /* among readers; a writer has the world to itself */
    LIST_HEAD(, change_watch) all;
} change_watches;

/* Both need the world's read lock. The second frees the ids. */
void change_watch_begin(change_watches *watches, change_watch *watch, const col_world *core,
                        size_t room_for_ids);
void change_watch_end(change_watches *watches, change_watch *watch);

/* For a change that is about to be committed. */
void change_watches_note(change_watches *watches, const col_world *core);

#endif
