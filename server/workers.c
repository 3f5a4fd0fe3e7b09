/*
 * The worker pool. libuv's own has one queue in strict order, where requests that wait for one
 * busy world would fill every thread; here a worker passes over lanes that have their share.
 */
#include "server/workers.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <uv.h>

/* Names are hashed to lanes, so a few will share one. */
enum { LANE_COUNT = 16384 };

typedef struct lane {
    unsigned running;
    unsigned queued;
} lane;

typedef struct idle_worker {
    pthread_cond_t wake;
    bool is_woken;
    struct idle_worker *next;
} idle_worker;

struct workers {
    workers_size size;
    pthread_mutex_t lock;
    idle_worker *idle; /* the latest to finish comes first, as its memory is still warm */
    TAILQ_HEAD(, job) queue;
    size_t queued;
    size_t running;
    size_t minor_running;
    bool stopping;
    lane lanes[LANE_COUNT][2]; /* each with its side lane */
    size_t started;
    uv_thread_t threads[];
};

unsigned workers_lane(const char *name, size_t length) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)name[i]) * 16777619U;
    }
    return (hash ^ hash >> 16) % LANE_COUNT;
}

static lane *lane_of(workers *pool, const job *asked) {
    return &pool->lanes[asked->lane][asked->is_minor];
}

static bool can_start(workers *pool, const job *waiting) {
    return lane_of(pool, waiting)->running < pool->size.lane_threads &&
           (!waiting->is_minor || pool->minor_running < (pool->size.threads + 1) / 2);
}

static job *first_startable(workers *pool) {
    job *each = TAILQ_FIRST(&pool->queue);
    while (each && !can_start(pool, each)) {
        each = TAILQ_NEXT(each, link);
    }
    return each;
}

/* These two are called with the lock held. */
static void wake_one(workers *pool) {
    idle_worker *woken = pool->idle;
    if (woken) {
        pool->idle = woken->next;
        woken->is_woken = true;
        pthread_cond_signal(&woken->wake);
    }
}

static void sleep_until_woken(workers *pool) {
    static _Thread_local idle_worker self = {.wake = PTHREAD_COND_INITIALIZER};
    self.is_woken = false;
    self.next = pool->idle;
    pool->idle = &self;
    while (!self.is_woken) {
        pthread_cond_wait(&self.wake, &pool->lock);
    }
}

/* Called with the lock held, which it gives up while the job runs. */
static void run_job(workers *pool, job *taken) {
    lane *its_lane = lane_of(pool, taken);
    bool is_minor = taken->is_minor;
    TAILQ_REMOVE(&pool->queue, taken, link);
    pool->queued--;
    its_lane->queued--;
    its_lane->running++;
    pool->running++;
    pool->minor_running += is_minor;
    /* A wake-up may have been spent on this job when it was meant for another. */
    if (first_startable(pool)) {
        wake_one(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    taken->run(taken->context);
    pthread_mutex_lock(&pool->lock);
    its_lane->running--;
    pool->running--;
    pool->minor_running -= is_minor;
}

static void work(void *context) {
    workers *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (;;) {
        job *next = first_startable(pool);
        if (next) {
            run_job(pool, next);
        } else if (pool->stopping) {
            break;
        } else {
            sleep_until_woken(pool);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

bool workers_submit(workers *pool, job *submitted) {
    lane *its_lane = lane_of(pool, submitted);
    size_t places = submitted->is_minor ? (pool->size.queue + 1) / 2 : pool->size.queue;
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->queued < places && its_lane->queued < pool->size.lane_queue;
    bool wakes = has_room && can_start(pool, submitted);
    if (has_room) {
        TAILQ_INSERT_TAIL(&pool->queue, submitted, link);
        pool->queued++;
        its_lane->queued++;
    }
    if (wakes) {
        wake_one(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

workers_load workers_measure(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    workers_load load = {pool->queued, pool->running};
    pthread_mutex_unlock(&pool->lock);
    return load;
}

workers *workers_start(workers_size size) {
    workers *pool = calloc(1, sizeof *pool + size.threads * sizeof(uv_thread_t));
    if (!pool) {
        return NULL;
    }
    pool->size = size;
    pthread_mutex_init(&pool->lock, NULL);
    TAILQ_INIT(&pool->queue);
    for (; pool->started < size.threads; pool->started++) {
        if (uv_thread_create(&pool->threads[pool->started], work, pool) != 0) {
            workers_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void workers_stop(workers *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    while (pool->idle) {
        wake_one(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++) {
        uv_thread_join(&pool->threads[i]);
    }
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
