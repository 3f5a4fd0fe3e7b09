/* The rest of a reply that has no end: the events that follow a world's snapshot. */
#ifndef API_STREAM_H
#define API_STREAM_H

#include <stdbool.h>
#include <stddef.h>

typedef struct api_stream api_stream;

/* Called on any thread, under a lock, so it must be brief and must not call the stream. */
typedef struct api_waker {
    void (*wake)(void *context);
    void *context;
} api_waker;

/*
 * Takes up to `size` bytes, and returns how many. With none to take, the stream has either `ended`
 * or now waits, and then calls the waker exactly once, when it is worth reading again.
 */
size_t api_stream_read(api_stream *stream, char *bytes, size_t size, api_waker waker, bool *ended);

/* Has a stream that waits call its waker now. */
void api_stream_interrupt(api_stream *stream);

/*
 * Ends the stream after the event that it is in the middle of, unless memory for events is short.
 */
void api_stream_end(api_stream *stream);

/* Takes NULL. */
void api_stream_close(api_stream *stream);

#endif
