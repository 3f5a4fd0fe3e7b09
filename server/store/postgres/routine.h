/* A thread that does one thing over and over, with a pause between. */
#ifndef SERVER_STORE_POSTGRES_ROUTINE_H
#define SERVER_STORE_POSTGRES_ROUTINE_H

#include <stdbool.h>
#include <uv.h>

/* Start one with its first three members set, and the rest zero. */
typedef struct routine {
    void (*run)(void *context);
    void *context;
    uint64_t pause_milliseconds;

    bool started;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    bool stopping;
} routine;

bool routine_start(routine *self);
/* Does nothing unless it has started. */
void routine_stop(routine *self);

#endif
