/*
 * Threads for work that is heavy or must wait, behind a bounded queue. Each job belongs to a lane,
 * such as one world, and no lane can take all the threads or all the queue.
 */
#ifndef SERVER_WORKERS_H
#define SERVER_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

typedef struct workers workers;

typedef struct workers_size {
    size_t threads;
    size_t queue;
    size_t lane_threads;
    size_t lane_queue;
} workers_size;

typedef struct job {
    /* Called on a worker, which does not touch the job afterward. */
    void (*run)(void *context);
    void *context;
    unsigned lane;
    bool is_minor; /* it goes by a side lane; all such get half the threads and queue */
    TAILQ_ENTRY(job) link;
} job;

typedef struct workers_load {
    size_t queued;
    size_t running;
} workers_load;

workers *workers_start(workers_size size);

/* Finishes the jobs that are queued first. */
void workers_stop(workers *pool);

/* The lane for a name. */
unsigned workers_lane(const char *name, size_t length);

/* Jobs of one lane start in order. False when the queue, or the lane's share of it, is full. */
bool workers_submit(workers *pool, job *submitted);

workers_load workers_measure(workers *pool);

#endif
