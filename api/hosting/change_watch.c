/* A watch that runs out of room says so in its buffer, and costs the writer nothing more. */
#include "api/hosting/change_watch.h"

#include <stdlib.h>
#include <string.h>

void change_watch_begin(change_watches *watches, change_watch *watch, const col_world *core,
                        size_t room_for_ids) {
    *watch = (change_watch){.ids = {.limit = room_for_ids}, .time = col_world_describe(core).time};
    pthread_mutex_lock(&watches->lock);
    LIST_INSERT_HEAD(&watches->all, watch, link);
    pthread_mutex_unlock(&watches->lock);
}

void change_watch_end(change_watches *watches, change_watch *watch) {
    pthread_mutex_lock(&watches->lock);
    LIST_REMOVE(watch, link);
    pthread_mutex_unlock(&watches->lock);
    free(watch->ids.bytes);
}

static void note(change_watch *watch, const col_world *core) {
    size_t count = col_world_change_count(core);
    if (count > 0 && col_world_describe(core).time == watch->time) {
        watch->is_overwritten = true;
    }
    for (size_t i = 0; i < count && watch->ids.state == BUFFER_OK; i++) {
        const char *id = col_world_change(core, i).id;
        buffer_append(&watch->ids, id, strlen(id) + 1);
        watch->id_count++;
    }
}

void change_watches_note(change_watches *watches, const col_world *core) {
    for (change_watch *each = LIST_FIRST(&watches->all); each; each = LIST_NEXT(each, link)) {
        note(each, core);
    }
}
