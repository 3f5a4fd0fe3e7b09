/*
 * A watched mover's epoch can be below the recorded one, as it is never corrected; or above it, as
 * an edit that left it in place may now teleport it. So the claims that were stale are dropped, and
 * the others are played without their epochs.
 */
#include "server/replay/playback.h"

#include "api/wire/arena.h"
#include "api/wire/problem.h"
#include "server/replay/rewriting.h"
#include "server/replay/verdicts.h"

#include <stdlib.h>

bool playback_open(playback *self, recording_reader *reader, api_service *service,
                   const api_limits *limits, const mover_overrides *overrides) {
    *self = (playback){reader, overrides, .shown = {service, .limits = *limits},
                       .fates = {.limit = SIZE_MAX}, .rewritten = {.limit = SIZE_MAX}};
    return overrides->count == 0 || replayer_open(&self->as_recorded, limits);
}

void playback_close(playback *self) {
    free(self->shown.reply.body);
    replayer_close(&self->as_recorded);
    free(self->fates.bytes);
    free(self->rewritten.bytes);
}

static bool find_stale_claims(playback *self) {
    arena_mark mark = arena_lift();
    const value_node *verdicts = replayer_verdicts(&self->as_recorded);
    self->fates.size = 0;
    for (size_t i = 0; i < node_length(verdicts); i++) {
        char fate = verdict_has_reason(node_item(verdicts, i), "stale") ? MOVE_DROPPED : MOVE_KEPT;
        buffer_append(&self->fates, &fate, 1);
    }
    arena_return(mark);
    return verdicts && self->fates.state == BUFFER_OK;
}

static bool override_movers(playback *self, recorded_call *call) {
    if (!replayer_play(&self->as_recorded, self->reader, call)) {
        return false;
    }
    bool knows_fates = call->kind != CALL_TICK || find_stale_claims(self);
    rewriting plan = {self->overrides, (const uint8_t *)self->fates.bytes, .keeps_shots = true};
    self->shown.fates = plan.fates;
    return (knows_fates && rewrite_as_watched(call, &plan, &self->rewritten)) ||
           recording_reader_fail(self->reader, "out of memory");
}

bool playback_play(playback *self, recorded_call call) {
    return (self->overrides->count == 0 || override_movers(self, &call)) &&
           replayer_play(&self->shown, self->reader, &call);
}

bool check_overrides(const mover_overrides *overrides, failure *why) {
    static const char WORLD[] = "{\"bodies\": [{\"id\": \"a\", \"mover\": {\"max_speed\": 1},"
                                "\"shape\": {\"type\": \"sphere\", \"radius\": 1}}]}";
    if (overrides_include(overrides, "enforce")) {
        return fail_with(why, "--set cannot change `enforce`: under it, movers are only watched");
    }
    recorded_call call = {CALL_WORLD, "PUT", "/v1/worlds/a", .send = WORLD,
                          .send_size = strlen(WORLD)};
    api_limits limits = api_limits_default();
    byte_buffer room = {.limit = SIZE_MAX};
    replayer trial;
    bool is_taken = replayer_open(&trial, &limits) &&
                    rewrite_as_watched(&call, &(rewriting){.overrides = overrides}, &room) &&
                    replayer_call(&trial, &call);
    if (!is_taken) {
        char detail[PROBLEM_DETAIL_SIZE];
        replayer_describe_problem(&trial, detail, sizeof detail);
        fail_with(why, "--set does not suit a mover. %s", detail);
    }
    replayer_close(&trial);
    free(room.bytes);
    return is_taken;
}
