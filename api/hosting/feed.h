/* Hands one world's events to its readers. An event is held once, however many await it. */
#ifndef API_HOSTING_FEED_H
#define API_HOSTING_FEED_H

#include "api/hosting/registry.h"
#include "api/stream.h"

#include <sys/queue.h>

/* The memory for events that readers have yet to take, which all feeds share. */
typedef struct feed_pool {
    size_t capacity;
    atomic_size_t used;
} feed_pool;

typedef struct event_feed {
    feed_pool *pool;
    pthread_mutex_t lock; /* held only briefly, so even an event loop may wait for it */
    LIST_HEAD(, api_stream) readers;
    atomic_size_t reader_count;
    struct feed_event *latest; /* NULL once every reader has had it */
} event_feed;

/* Start a feed as {pool, .lock = PTHREAD_MUTEX_INITIALIZER}. */
void feed_destroy(event_feed *feed);

/* Adds a reader, which holds `owner` until it is closed. NULL without memory. */
api_stream *feed_subscribe(event_feed *feed, registry_entry *owner);
bool feed_has_readers(event_feed *feed);

/*
 * Takes over `bytes`, from malloc. A reader that already has more than `backlog_limit` bytes
 * unread, or than the pool has left, is dropped. NULL stands for an event that was lost, and drops
 * them all. Returns how many were dropped.
 */
size_t feed_publish(event_feed *feed, char *bytes, size_t size, size_t backlog_limit);

/* Each reader ends once it has read what was published. */
void feed_end(event_feed *feed);

#endif
