/* The pause is a wait on a condition, so that stopping need not sit it out. */
#include "server/periodic_task.h"

static bool pause_unless_stopping(periodic_task *self) {
    uv_mutex_lock(&self->lock);
    if (!self->stopping) {
        uv_cond_timedwait(&self->changed, &self->lock, self->pause_milliseconds * 1000 * 1000);
    }
    bool stopping = self->stopping;
    uv_mutex_unlock(&self->lock);
    return !stopping;
}

static void repeat(void *context) {
    periodic_task *self = context;
    while (pause_unless_stopping(self)) {
        self->run(self->context);
    }
}

bool periodic_task_start(periodic_task *self) {
    self->started = uv_mutex_init(&self->lock) == 0 && uv_cond_init(&self->changed) == 0 &&
                    uv_thread_create(&self->thread, repeat, self) == 0;
    return self->started;
}

void periodic_task_stop(periodic_task *self) {
    if (!self->started) {
        return;
    }
    uv_mutex_lock(&self->lock);
    self->stopping = true;
    uv_cond_signal(&self->changed);
    uv_mutex_unlock(&self->lock);
    uv_thread_join(&self->thread);
    uv_cond_destroy(&self->changed);
    uv_mutex_destroy(&self->lock);
}
