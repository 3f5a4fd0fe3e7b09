/*
 * The worker pool. libuv's own has one queue in strict order, where requests that wait for one
 * busy world would fill every thread; here groups take turns, and none goes past its share.
 */
#include "server/sharing/workers.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <uv.h>

/* What one kind, group or member has of the pool. */
typedef struct usage {
    unsigned running;
    unsigned queued;
    uint64_t last_start; /* the count of all jobs started, when one of its own was */
} usage;

/* The most threads that each kind may hold, as multiples of a group's. */
static const size_t GROUPS_AT_WORK[PARTY_KINDS] = {
    [PARTY_STRANGER] = 1, [PARTY_PLAYER] = 2, [PARTY_READER] = 4, [PARTY_BUILDER] = 4};

/* How many places in the queue must stay free for each that one player's token has. */
enum { FREE_PLACES_PER_PLAYER_JOB = 3 };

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
    uint64_t starts;
    bool stopping;
    usage kinds[PARTY_KINDS], groups[PARTY_PLACES], members[PARTY_PLACES];
    size_t started;
    uv_thread_t threads[];
};

static bool can_start(const workers *pool, party who) {
    size_t group_threads = pool->size.group_threads;
    if (pool->groups[who.group].running >= group_threads) {
        return false;
    }
    if (who.kind == PARTY_GAME) {
        return true;
    }
    size_t all_but_games = pool->running - pool->kinds[PARTY_GAME].running;
    return all_but_games < (pool->size.threads + 1) / 2 &&
           pool->kinds[who.kind].running < GROUPS_AT_WORK[who.kind] * group_threads &&
           (who.kind != PARTY_PLAYER ||
            pool->members[who.member].running < (group_threads + 1) / 2);
}

/* Games go first, and otherwise whoever has gone longest without a turn. */
static bool comes_before(const workers *pool, party later, party earlier) {
    if ((later.kind == PARTY_GAME) != (earlier.kind == PARTY_GAME)) {
        return later.kind == PARTY_GAME;
    }
    if (later.group != earlier.group) {
        return pool->groups[later.group].last_start < pool->groups[earlier.group].last_start;
    }
    return pool->members[later.member].last_start < pool->members[earlier.member].last_start;
}

static job *next_to_start(workers *pool) {
    job *next = NULL;
    for (job *each = TAILQ_FIRST(&pool->queue); each; each = TAILQ_NEXT(each, link)) {
        if (can_start(pool, each->who) && (!next || comes_before(pool, each->who, next->who))) {
            next = each;
        }
    }
    return next;
}

/* A group may have as many places as it leaves free. A quarter of them are for games alone. */
static bool has_room(const workers *pool, party who) {
    size_t free = pool->size.queue - pool->queued;
    if (who.kind != PARTY_GAME) {
        size_t all_but_games = pool->queued - pool->kinds[PARTY_GAME].queued;
        size_t free_to_them = pool->size.queue - pool->size.queue / 4 - all_but_games;
        free = free_to_them < free ? free_to_them : free;
    }
    size_t member_jobs = who.kind == PARTY_PLAYER ? pool->members[who.member].queued : 0;
    return pool->groups[who.group].queued < free && FREE_PLACES_PER_PLAYER_JOB * member_jobs < free;
}

static void count_jobs(workers *pool, party who, int queued, int running) {
    usage *usages[] = {&pool->kinds[who.kind], &pool->groups[who.group],
                       &pool->members[who.member]};
    pool->queued += (size_t)queued;
    pool->running += (size_t)running;
    pool->starts += running > 0;
    for (size_t i = 0; i < sizeof usages / sizeof usages[0]; i++) {
        usages[i]->queued += (unsigned)queued;
        usages[i]->running += (unsigned)running;
        usages[i]->last_start = running > 0 ? pool->starts : usages[i]->last_start;
    }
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
    party who = taken->who;
    TAILQ_REMOVE(&pool->queue, taken, link);
    count_jobs(pool, who, -1, +1);
    /* A wake-up may have been spent on this job when it was meant for another. */
    if (next_to_start(pool)) {
        wake_one(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    taken->run(taken->context);
    pthread_mutex_lock(&pool->lock);
    count_jobs(pool, who, 0, -1);
}

static void work(void *context) {
    workers *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (;;) {
        job *next = next_to_start(pool);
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
    pthread_mutex_lock(&pool->lock);
    bool is_taken = has_room(pool, submitted->who);
    if (is_taken) {
        TAILQ_INSERT_TAIL(&pool->queue, submitted, link);
        count_jobs(pool, submitted->who, +1, 0);
    }
    if (is_taken && can_start(pool, submitted->who)) {
        wake_one(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return is_taken;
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
