/*
 * Threads for work that is heavy or must wait, behind a bounded queue. Each job is for a party,
 * and no party can take all the threads or all the queue.
 */
#ifndef SERVER_SHARING_WORKERS_H
#define SERVER_SHARING_WORKERS_H

#include "server/sharing/party.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

typedef struct workers workers;

typedef struct workers_size {
    size_t threads;
    size_t queue;
    size_t group_threads;
} workers_size;

typedef struct job {
    /* Called on a worker, which does not touch the job afterward. */
    void (*run)(void *context);
    void *context;
    party who;
    TAILQ_ENTRY(job) link;
} job;

typedef struct workers_load {
    size_t queued;
    size_t running;
} workers_load;

workers *workers_start(workers_size size);

/* Finishes the jobs that are queued first. */
void workers_stop(workers *pool);

/* One member's jobs start in order. False when its share of the queue is full. */
bool workers_submit(workers *pool, job *submitted);

workers_load workers_measure(workers *pool);

#endif
