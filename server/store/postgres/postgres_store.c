/*
 * The shared store. Each operation runs on the worker that asks for it, on a session from the
 * pool; PostgreSQL groups their commits itself.
 */
#include "server/periodic_task.h"
#include "server/store/postgres/connecting.h"
#include "server/store/postgres/heartbeat.h"
#include "server/store/postgres/items.h"
#include "server/store/postgres/pool.h"
#include "server/store/postgres/schema.h"
#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>

enum { EVICT_MILLISECONDS = 1000, CHORES_IN_A_ROUND = 64 };

typedef struct postgres_store {
    store base;
    pool pool;
    heartbeat heartbeat;
    periodic_task beating, evictor;
} postgres_store;

/* While the database is lost only the heartbeat tries it, so that no worker waits in vain. */
static session *borrow_session(postgres_store *self) {
    return heartbeat_is_lost(&self->heartbeat) ? NULL : pool_borrow(&self->pool);
}

static storage_status write_item(api_storage *storage, storage_write *write) {
    postgres_store *self = (postgres_store *)storage;
    session *borrowed = borrow_session(self);
    if (!borrowed) {
        return STORAGE_FAILED;
    }
    storage_status status = postgres_write(borrowed, self->heartbeat.node, write);
    pool_return(&self->pool, borrowed);
    return status;
}

static storage_status end_reading(postgres_store *self, session *borrowed, storage_status status) {
    status = borrowed->failed ? STORAGE_FAILED : status;
    pool_return(&self->pool, borrowed);
    return status;
}

static storage_status open_item(api_storage *storage, item_kind kind, const char *name,
                                storage_item *item) {
    postgres_store *self = (postgres_store *)storage;
    session *borrowed = borrow_session(self);
    if (!borrowed) {
        return STORAGE_FAILED;
    }
    return end_reading(self, borrowed,
                       postgres_open(borrowed, self->heartbeat.node, kind, name, item));
}

static storage_status read_item(api_storage *storage, const storage_item *item, size_t start,
                                byte_buffer *out) {
    postgres_store *self = (postgres_store *)storage;
    session *borrowed = borrow_session(self);
    if (!borrowed) {
        return STORAGE_FAILED;
    }
    return end_reading(self, borrowed, postgres_read(borrowed, item, start, out));
}

static storage_status list_items(api_storage *storage, const storage_query *query) {
    postgres_store *self = (postgres_store *)storage;
    session *borrowed = borrow_session(self);
    return borrowed ? end_reading(self, borrowed, postgres_list(borrowed, query)) : STORAGE_FAILED;
}

static storage_status find_item(api_storage *storage, item_kind kind, const char *name,
                                storage_item *item) {
    postgres_store *self = (postgres_store *)storage;
    session *borrowed = borrow_session(self);
    if (!borrowed) {
        return STORAGE_FAILED;
    }
    return end_reading(self, borrowed, postgres_find(borrowed, kind, name, item));
}

static void tidy(api_storage *storage) {
    postgres_store *self = (postgres_store *)storage;
    bool has_more = true;
    for (int i = 0; has_more && i < CHORES_IN_A_ROUND; i++) {
        session *borrowed = borrow_session(self);
        if (!borrowed) {
            return;
        }
        has_more = postgres_tidy(borrowed);
        pool_return(&self->pool, borrowed);
    }
}

static void beat(void *context) {
    postgres_store *self = context;
    failure why;
    store_report(heartbeat_send(&self->heartbeat, &why) ? NULL : why.text);
}

static bool is_in_reach(const store *asked) {
    return heartbeat_is_recent(&((const postgres_store *)asked)->heartbeat);
}

static void evict(void *service) {
    api_service_evict(service);
}

static void close_store(store *closed) {
    postgres_store *self = (postgres_store *)closed;
    periodic_task_stop(&self->evictor);
    periodic_task_stop(&self->beating);
    heartbeat_end(&self->heartbeat);
    pool_destroy(&self->pool);
    free(self);
}

static bool join_cluster(postgres_store *self, failure *why) {
    session *own = &self->heartbeat.session;
    if (!session_open(own, self->pool.url)) {
        return fail_with(why, "cannot connect to the database: %s. Check --store", own->why.text);
    }
    snprintf(self->base.place, sizeof self->base.place, "postgres://%s:%s/%s",
             PQhost(own->connection), PQport(own->connection), PQdb(own->connection));
    self->heartbeat.node = random_identity(own);
    failure cause;
    return schema_prepare(own, why) &&
           (heartbeat_send(&self->heartbeat, &cause) ||
            fail_with(why, "cannot write to the database: %s. Check --store", cause.text));
}

static bool start_periodic_tasks(postgres_store *self, api_service *service, failure *why) {
    self->beating = (periodic_task){beat, self, .pause_milliseconds = HEARTBEAT_MILLISECONDS};
    self->evictor = (periodic_task){evict, service, .pause_milliseconds = EVICT_MILLISECONDS};
    return (periodic_task_start(&self->beating) && periodic_task_start(&self->evictor)) ||
           fail_with(why, "cannot start a thread");
}

store *postgres_store_open(const char *url, api_service *service, failure *why) {
    postgres_store *self = calloc(1, sizeof *self);
    if (!self) {
        fail_with(why, "out of memory");
        return NULL;
    }
    self->base.storage = (api_storage){.shared = true,
                                       .write = write_item,
                                       .open = open_item,
                                       .read = read_item,
                                       .list = list_items,
                                       .find = find_item,
                                       .tidy = tidy};
    self->base.close = close_store;
    self->base.is_in_reach = is_in_reach;
    self->heartbeat.url = url;
    pool_init(&self->pool, url);
    if (!check_database_url(url, why) || !join_cluster(self, why) ||
        !api_service_attach(service, &self->base.storage, why->text, sizeof why->text) ||
        !start_periodic_tasks(self, service, why)) {
        close_store(&self->base);
        return NULL;
    }
    return &self->base;
}
