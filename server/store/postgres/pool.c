/* Once a connection is lost, all who wait are refused at once, instead of timing out in turn. */
#include "server/store/postgres/pool.h"

#include "server/store/store.h"

#include <uv.h>

enum { REST_NANOSECONDS = 200 * 1000 * 1000 };

void pool_init(pool *self, const char *url) {
    *self = (pool){.url = url,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .idle_count = POOL_SIZE};
    for (size_t i = 0; i < POOL_SIZE; i++) {
        self->idle[i] = &self->sessions[i];
    }
}

void pool_destroy(pool *self) {
    for (size_t i = 0; i < POOL_SIZE; i++) {
        session_close(&self->sessions[i]);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

static bool is_resting(const pool *self) {
    return uv_hrtime() < self->rest_until;
}

session *pool_borrow(pool *self) {
    pthread_mutex_lock(&self->lock);
    while (self->idle_count == 0 && !is_resting(self)) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    session *borrowed =
        self->idle_count > 0 && !is_resting(self) ? self->idle[--self->idle_count] : NULL;
    pthread_mutex_unlock(&self->lock);
    if (borrowed && !session_open(borrowed, self->url)) {
        pool_return(self, borrowed);
        return NULL;
    }
    return borrowed;
}

void pool_return(pool *self, session *borrowed) {
    if (borrowed->failed) {
        store_report(borrowed->why.text);
    }
    session_reset(borrowed);
    pthread_mutex_lock(&self->lock);
    if (!borrowed->connection) {
        self->rest_until = uv_hrtime() + REST_NANOSECONDS;
    }
    self->idle[self->idle_count++] = borrowed;
    if (is_resting(self)) {
        pthread_cond_broadcast(&self->changed);
    } else {
        pthread_cond_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
}
