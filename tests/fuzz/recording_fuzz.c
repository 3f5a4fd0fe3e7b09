/*
 * Fuzzes the reader of recordings, compressed or not, and plays what it gives. Movers are
 * overridden if the input's size is odd.
 */
#include "api/wire/arena.h"
#include "api/wire/parse.h"
#include "server/replay/explanation.h"
#include "server/replay/playback.h"
#include "tests/fuzz/request_check.h"

enum { LONGEST_LINE = 1 << 16, MOST_CALLS = 16 };

static void explain(void *out, const char *json) {
    request_budget budget = budget_without_limits();
    arena_mark mark = arena_lift();
    value_node refusal;
    require(parse_json(&budget, json, strlen(json), &refusal), "a refusal is JSON");
    print_explanation(out, &refusal);
    arena_return(mark);
}

static void play(playback *played) {
    recorded_call call;
    for (int i = 0; i < MOST_CALLS && recording_reader_next(played->reader, &call); i++) {
        require(strncmp(call.target, "/v1/worlds/", strlen("/v1/worlds/")) == 0 ||
                    strncmp(call.target, "/v1/meshes/", strlen("/v1/meshes/")) == 0,
                "a line reaches only worlds and meshes");
        playback_play(played, call);
    }
    require(!played->reader->has_failed || strstr(played->reader->why.text, " ends at line "),
            "a bad file says where it ends");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static mover_overrides overrides;
    overrides.count = 0;
    if (size % 2 == 1) {
        overrides_read(&overrides, "max_speed=3");
    }
    FILE *file = fmemopen((void *)data, size, "r");
    if (!file) {
        return 0;
    }
    FILE *nowhere = fopen("/dev/null", "we");
    api_limits limits = api_limits_default();
    limits.work_seconds = 0.2;
    api_service *service = api_service_create(&limits);
    recording_reader *reader = recording_reader_over(file, "input", LONGEST_LINE);
    playback played;
    require(playback_open(&played, reader, service, &limits, &overrides), "there is memory");
    played.shown.watcher = (api_refusal_watcher){explain, nowhere};
    play(&played);
    playback_close(&played);
    recording_reader_close(reader);
    api_service_destroy(service);
    fclose(nowhere);
    return 0;
}
