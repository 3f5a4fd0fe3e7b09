/*
 * Events form a chain, and each reader holds a run of it. A stream never skips an event, so what
 * a reader has seen is always true.
 */
#include "api/hosting/feed.h"

#include <stdlib.h>
#include <string.h>

typedef struct feed_event {
    struct feed_event *next;
    size_t holders;
    char *bytes;
    size_t size;
} feed_event;

struct api_stream {
    event_feed *feed;
    registry_entry *owner;
    LIST_ENTRY(api_stream) link;
    bool subscribed;
    feed_event *first; /* of the `held` events */
    size_t held;
    size_t offset;  /* bytes read of the first */
    size_t backlog; /* bytes unread, while it is subscribed */
    api_waker waker;
};

static void release_event(event_feed *feed, feed_event *event) {
    if (--event->holders > 0) {
        return;
    }
    if (feed->latest == event) {
        feed->latest = NULL;
    }
    feed->pool->used -= event->size;
    free(event->bytes);
    free(event);
}

/* Lets go of all but the first `kept` of the events that it holds, which may be fewer. */
static void keep_only(api_stream *stream, size_t kept) {
    feed_event *event = stream->first;
    for (size_t i = 0; i < stream->held; i++) {
        feed_event *next = event->next;
        if (i >= kept) {
            release_event(stream->feed, event);
        }
        event = next;
    }
    stream->held = stream->held < kept ? stream->held : kept;
}

static void wake(api_stream *stream) {
    api_waker waker = stream->waker;
    stream->waker = (api_waker){0};
    if (waker.wake) {
        waker.wake(waker.context);
    }
}

static void unsubscribe(api_stream *stream) {
    if (stream->subscribed) {
        stream->subscribed = false;
        LIST_REMOVE(stream, link);
        stream->feed->reader_count--;
        wake(stream);
    }
}

/* Stalled readers must not each keep an event of their own beyond the pool. */
static void drop(api_stream *stream) {
    const feed_pool *pool = stream->feed->pool;
    keep_only(stream, stream->offset > 0 && pool->used <= pool->capacity);
    unsubscribe(stream);
}

void feed_destroy(event_feed *feed) {
    pthread_mutex_destroy(&feed->lock);
}

api_stream *feed_subscribe(event_feed *feed, registry_entry *owner) {
    api_stream *stream = malloc(sizeof *stream);
    if (!stream) {
        return NULL;
    }
    *stream = (api_stream){.feed = feed, .owner = entry_retain(owner), .subscribed = true};
    pthread_mutex_lock(&feed->lock);
    LIST_INSERT_HEAD(&feed->readers, stream, link);
    feed->reader_count++;
    pthread_mutex_unlock(&feed->lock);
    return stream;
}

bool feed_has_readers(event_feed *feed) {
    return feed->reader_count > 0;
}

static void deliver(api_stream *stream, feed_event *event) {
    if (stream->held++ == 0) {
        stream->first = event;
    }
    event->holders++;
    stream->backlog += event->size;
    wake(stream);
}

/* The publisher is its first holder. */
static feed_event *append_event(event_feed *feed, char *bytes, size_t size) {
    feed_event *event = bytes ? malloc(sizeof *event) : NULL;
    if (!event) {
        free(bytes);
        return NULL;
    }
    *event = (feed_event){.holders = 1, .bytes = bytes, .size = size};
    feed->pool->used += size;
    if (feed->latest) {
        feed->latest->next = event;
    }
    feed->latest = event;
    return event;
}

static size_t room_left(const feed_pool *pool) {
    size_t used = pool->used;
    return used < pool->capacity ? pool->capacity - used : 0;
}

size_t feed_publish(event_feed *feed, char *bytes, size_t size, size_t backlog_limit) {
    size_t room = room_left(feed->pool);
    size_t dropped = 0;
    pthread_mutex_lock(&feed->lock);
    feed_event *event = append_event(feed, bytes, size);
    api_stream *next = NULL;
    for (api_stream *each = LIST_FIRST(&feed->readers); each; each = next) {
        next = LIST_NEXT(each, link);
        if (event && each->backlog <= backlog_limit && each->backlog <= room) {
            deliver(each, event);
        } else {
            drop(each);
            dropped++;
        }
    }
    if (event) {
        release_event(feed, event);
    }
    pthread_mutex_unlock(&feed->lock);
    return dropped;
}

void feed_end(event_feed *feed) {
    pthread_mutex_lock(&feed->lock);
    while (!LIST_EMPTY(&feed->readers)) {
        unsubscribe(LIST_FIRST(&feed->readers));
    }
    pthread_mutex_unlock(&feed->lock);
}

static size_t take_from_first(api_stream *stream, char *bytes, size_t size) {
    feed_event *event = stream->first;
    size_t left = event->size - stream->offset;
    size_t taken = left < size ? left : size;
    memcpy(bytes, event->bytes + stream->offset, taken);
    stream->offset += taken;
    stream->backlog -= taken;
    if (taken == left) {
        stream->first = event->next;
        stream->held--;
        stream->offset = 0;
        release_event(stream->feed, event);
    }
    return taken;
}

size_t api_stream_read(api_stream *stream, char *bytes, size_t size, api_waker waker, bool *ended) {
    size_t taken = 0;
    pthread_mutex_lock(&stream->feed->lock);
    while (taken < size && stream->held > 0) {
        taken += take_from_first(stream, bytes + taken, size - taken);
    }
    *ended = taken == 0 && !stream->subscribed;
    if (taken == 0 && stream->subscribed) {
        stream->waker = waker;
    }
    pthread_mutex_unlock(&stream->feed->lock);
    return taken;
}

void api_stream_interrupt(api_stream *stream) {
    pthread_mutex_lock(&stream->feed->lock);
    wake(stream);
    pthread_mutex_unlock(&stream->feed->lock);
}

void api_stream_end(api_stream *stream) {
    pthread_mutex_lock(&stream->feed->lock);
    drop(stream);
    pthread_mutex_unlock(&stream->feed->lock);
}

void api_stream_close(api_stream *stream) {
    if (!stream) {
        return;
    }
    pthread_mutex_lock(&stream->feed->lock);
    stream->waker = (api_waker){0};
    keep_only(stream, 0);
    unsubscribe(stream);
    pthread_mutex_unlock(&stream->feed->lock);
    entry_release(stream->owner);
    free(stream);
}
