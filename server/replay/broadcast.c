/* One call is always read ahead, and waits until it is due. */
#include "server/replay/broadcast.h"

#include "api/wire/budget.h"
#include "api/wire/json_members.h"
#include "server/log.h"
#include "server/periodic_task.h"
#include "server/replay/limits.h"
#include "server/replay/playback.h"

#include <math.h>
#include <stdlib.h>

enum { PAUSE_MILLISECONDS = 2 };

/* So that it can be stopped even while it is behind. */
static const double LONGEST_RUN_SECONDS = 0.05;

struct broadcast {
    recording_reader *reader;
    playback played;
    periodic_task task;
    recorded_call next;
    bool has_next, has_told_end;
    name_key paced_world; /* whose clock is followed; or empty */
    double clock_offset;  /* from that world's time to steady_time */
};

/* NaN for a call that is no tick. The text is followed by a comma or a brace, which ends strtod. */
static double time_of(const recorded_call *call) {
    json_members members = json_members_of(call->send, call->send_size);
    json_member member;
    while (call->kind == CALL_TICK && json_members_next(&members, &member)) {
        if (json_member_is(&member, "time")) {
            return strtod(member.value, NULL);
        }
    }
    return NAN;
}

static void play_next(broadcast *self) {
    if (self->next.kind == CALL_WORLD) {
        self->paced_world = (name_key){""};
    }
    self->has_next = playback_play(&self->played, self->next) &&
                     recording_reader_next(self->reader, &self->next);
}

static bool is_due(broadcast *self) {
    double time = time_of(&self->next);
    if (!isfinite(time)) {
        return true;
    }
    if (!*self->paced_world.text) {
        self->paced_world = self->next.name;
        self->clock_offset = steady_time() - time;
    }
    return strcmp(self->paced_world.text, self->next.name.text) != 0 ||
           time + self->clock_offset <= steady_time();
}

static void tell_end(broadcast *self) {
    if (self->reader->has_failed) {
        log_write(LOG_WARNING, "replay ended",
                  (log_field[]){{"detail", .text = self->reader->why.text}, {0}});
    } else {
        log_write(LOG_INFO, "replay ended", NULL);
    }
    self->has_told_end = true;
}

static void play_what_is_due(void *context) {
    broadcast *self = context;
    double until = steady_time() + LONGEST_RUN_SECONDS;
    while (self->has_next && is_due(self) && steady_time() < until) {
        play_next(self);
    }
    if (!self->has_next && !self->has_told_end) {
        tell_end(self);
    }
}

static bool is_pending(const sigset_t *signals) {
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, signals);
    return !sigisemptyset(&pending);
}

/* False if not even a world could be made. */
static bool play_before(broadcast *self, double from, const sigset_t *stop_signals) {
    bool has_world = false;
    self->has_next = recording_reader_next(self->reader, &self->next);
    while (self->has_next && !(time_of(&self->next) >= from) && !is_pending(stop_signals)) {
        bool makes_world = self->next.kind == CALL_WORLD;
        play_next(self);
        has_world |= makes_world && self->played.shown.reply.status == 201;
    }
    return has_world || !self->reader->has_failed;
}

static bool prepare(broadcast *self, const server_options *options, api_service *service,
                    failure *why) {
    const replay_options *asked = &options->replay;
    api_limits limits = limits_for_replay(&options->limits, options->memory);
    self->reader = recording_reader_open(asked->files[0], limits.json_bytes, why);
    return self->reader &&
           (playback_open(&self->played, self->reader, service, &limits, &asked->overrides) ||
            fail_with(why, "out of memory"));
}

broadcast *broadcast_open(const server_options *options, api_service *service,
                          const sigset_t *stop_signals, failure *why) {
    broadcast *self = calloc(1, sizeof *self);
    if (!self) {
        fail_with(why, "out of memory");
        return NULL;
    }
    if (prepare(self, options, service, why) &&
        (play_before(self, options->replay.from, stop_signals) ||
         fail_with(why, "%s", self->reader->why.text))) {
        return self;
    }
    broadcast_close(self);
    return NULL;
}

bool broadcast_start(broadcast *self) {
    self->task = (periodic_task){play_what_is_due, self, .pause_milliseconds = PAUSE_MILLISECONDS};
    return periodic_task_start(&self->task);
}

void broadcast_close(broadcast *self) {
    if (self) {
        periodic_task_stop(&self->task);
        playback_close(&self->played);
        recording_reader_close(self->reader);
        free(self);
    }
}
