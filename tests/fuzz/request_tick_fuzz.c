/*
 * Fuzzes ticks, and through them the referee and the world queries. Each line of the input is one
 * tick. The world is 2D if the input begins with a space.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static void ignore_wake(void *context) {
    (void)context;
}

static void check_event(api_stream *stream, bool is_due) {
    static const char OPENING[] = "event: tick\ndata: ";
    static char text[1 << 22];
    bool ended = false;
    size_t size =
        api_stream_read(stream, text, sizeof text, (api_waker){ignore_wake, NULL}, &ended);
    require(!ended && (size > 0) == is_due, "a reader is told of each change, and of no other");
    if (size > 0) {
        json_t *event =
            json_loadb(text + strlen(OPENING), size - strlen(OPENING),
                       JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
        require(event != NULL, "an event is JSON");
        json_decref(event);
    }
}

static int64_t present_tick(api_service *service) {
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, "w");
    int64_t tick = hosted_world_summary(world).options.tick;
    hosted_world_release(world);
    return tick;
}

static void check_tick(api_service *service, api_stream *stream, const uint8_t *tick, size_t size) {
    json_t *before = send_text(service, "GET", "/v1/worlds/w", "");
    int64_t former_tick = present_tick(service);
    checked_reply reply = send_bytes(service, "POST", "/v1/worlds/w/tick", tick, size);
    if (reply.status != 200) {
        json_t *after = send_text(service, "GET", "/v1/worlds/w", "");
        require(json_equal(before, after), "a tick that fails changes nothing");
        json_decref(after);
    }
    check_event(stream, present_tick(service) != former_tick);
    json_decref(reply.json);
    json_decref(before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_TICKS = 12 };
    api_service *service = open_service();
    furnish(service, size > 0 && data[0] == ' ' ? 2 : 3);
    api_reply events;
    api_handle(service, &(api_request){.method = "GET", .target = "/v1/worlds/w/events"},
               API_PATIENT, &events);
    for (size_t start = 0, count = 0; start < size && count < MOST_TICKS; count++) {
        const uint8_t *end = memchr(data + start, '\n', size - start);
        size_t length = end ? (size_t)(end - data) - start : size - start;
        check_tick(service, events.stream, data + start, length);
        start += length + 1;
    }
    api_stream_close(events.stream);
    free(events.body);
    api_service_destroy(service);
    return 0;
}
