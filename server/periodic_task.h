/* A thread that does one thing over and over, with a pause between. */
#ifndef SERVER_PERIODIC_TASK_H
#define SERVER_PERIODIC_TASK_H

#include <stdbool.h>
#include <uv.h>

/* Start one with its first three members set, and the rest zero. */
typedef struct periodic_task {
    void (*run)(void *context);
    void *context;
    uint64_t pause_milliseconds;

    bool started;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    bool stopping;
} periodic_task;

bool periodic_task_start(periodic_task *self);
/* Does nothing unless it has started. */
void periodic_task_stop(periodic_task *self);

#endif
