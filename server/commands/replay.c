/* `collided replay` runs a recording, and prints each refusal that its conduct would list. */
#include "api/wire/arena.h"
#include "api/wire/parse.h"
#include "server/commands/commands.h"
#include "server/replay/explanation.h"
#include "server/replay/limits.h"
#include "server/replay/playback.h"
#include "server/replay/verdicts.h"

#include <unistd.h>

typedef struct printer {
    const replay_options *asked;
    size_t printed;
    bool lacks_memory;
} printer;

static bool is_chosen(const replay_options *asked, const value_node *refusal) {
    return number_of(node_member(refusal, "time")) >= asked->from &&
           (!asked->body || strcmp(asked->body, refused_body(refusal)) == 0);
}

static void print_refusal(void *context, const char *json) {
    printer *self = context;
    request_budget budget = budget_without_limits();
    arena_mark mark = arena_lift();
    value_node refusal;
    if (!parse_json(&budget, json, strlen(json), &refusal)) {
        self->lacks_memory = true;
    } else if (is_chosen(self->asked, &refusal)) {
        self->printed++;
        if (self->asked->as_json) {
            puts(json);
        } else {
            print_explanation(stdout, &refusal);
        }
    }
    arena_return(mark);
}

static bool print_all(playback *played, const replay_options *asked, failure *why) {
    printer out = {.asked = asked};
    played->shown.watcher = (api_refusal_watcher){print_refusal, &out};
    recorded_call call;
    bool going = true;
    while (going && !ferror(stdout)) {
        going = recording_reader_next(played->reader, &call) && playback_play(played, call);
    }
    played->shown.watcher = (api_refusal_watcher){0};
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return fail_with(why, "cannot write to standard output");
    }
    replayer_warn_of_invalid(&played->shown, played->reader->path);
    if (played->reader->has_failed || out.lacks_memory) {
        return fail_with(why, "%s", out.lacks_memory ? "out of memory" : played->reader->why.text);
    }
    if (out.printed == 0 && isatty(STDERR_FILENO)) {
        fprintf(stderr, "Nothing%s%s was refused.\n", asked->body ? " of " : "",
                asked->body ? asked->body : "");
    }
    return true;
}

bool command_replay(const server_options *options, failure *why) {
    const replay_options *asked = &options->replay;
    api_limits limits = limits_for_replay(&options->limits, options->memory);
    recording_reader *reader = recording_reader_open(asked->files[0], limits.json_bytes, why);
    if (!reader) {
        return false;
    }
    api_service *service = api_service_create(&limits);
    playback played;
    bool is_ready = playback_open(&played, reader, service, &limits, &asked->overrides) && service;
    bool is_whole = is_ready ? print_all(&played, asked, why) : fail_with(why, "out of memory");
    playback_close(&played);
    api_service_destroy(service);
    recording_reader_close(reader);
    return is_whole;
}
