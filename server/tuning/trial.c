/* A mover enters the focus by a teleport, which leaves it as free as it could have been there. */
#include "server/tuning/trial.h"

#include "api/wire/arena.h"
#include "server/replay/rewriting.h"
#include "server/replay/verdicts.h"

#include <math.h>
#include <stdlib.h>

typedef enum extent { ALL_OF_IT, THE_FOCUS, THE_FOCUS_UNTIL_REFUSED } extent;

/* A mesh cannot go back to an earlier version while a world has it. */
static void delete_worlds(trials *self, size_t end) {
    for (size_t i = 0; i < end; i++) {
        const sample_step *step = sample_step_at(self->played, i);
        if (step->kind == CALL_WORLD) {
            const char *target = self->played->bytes.bytes + step->target;
            replayer_call(&step->file->played,
                          &(recorded_call){CALL_DELETE, "DELETE", target, .send = ""});
        }
    }
}

void trials_open(trials *self, sample *played, size_t layer, progress *shown) {
    byte_buffer empty = {.limit = SIZE_MAX};
    *self = (trials){played,
                     layer,
                     shown,
                     sample_has_blocking_movers(played),
                     .refusals = empty,
                     .fates = empty,
                     .rewritten = empty};
    for (size_t i = 0; i < sample_step_count(played); i++) {
        sample_step_at(played, i)->is_in_focus = false;
    }
    for (size_t i = 0; i < sample_move_count(played); i++) {
        sample_move_at(played, i)->is_in_focus = false;
    }
    delete_worlds(self, sample_step_count(played));
}

void trials_close(trials *self) {
    free(self->refusals.bytes);
    free(self->fates.bytes);
    free(self->rewritten.bytes);
}

/* Only a claim says where its mover is, so the focus begins with one. */
bool focus_on(trials *self, size_t move, double seconds) {
    sample *played = self->played;
    double since = sample_time_of(played, move) - seconds;
    size_t first = move;
    for (;;) {
        sample_move *each = sample_move_at(played, first);
        each->is_in_focus = true;
        bool is_early = each->kind == SAMPLED_CLAIM && sample_time_of(played, first) < since;
        if (is_early || each->previous == NO_INDEX) {
            break;
        }
        double silence = sample_time_of(played, first) - sample_time_of(played, each->previous);
        self->longest_silence = fmax(self->longest_silence, silence);
        first = each->previous;
    }
    const sample_move *start = sample_move_at(played, first);
    for (size_t i = start->step; i <= sample_move_at(played, move)->step; i++) {
        sample_step *step = sample_step_at(played, i);
        step->is_in_focus = step->kind == CALL_TICK;
    }
    return start->previous != NO_INDEX;
}

/* Out of the focus, others are only put where they claim to be, for the layer's movers to meet. */
static move_fate fate_of(const trials *self, const sample_move *move, extent played) {
    if (move->kind == SAMPLED_VOID) {
        return MOVE_DROPPED;
    }
    if (played == ALL_OF_IT) {
        return MOVE_KEPT;
    }
    if (move->is_in_focus) {
        bool goes_on =
            move->previous == NO_INDEX || sample_move_at(self->played, move->previous)->is_in_focus;
        return goes_on ? MOVE_KEPT : MOVE_PLACED;
    }
    if (!self->plays_all_moves) {
        return MOVE_DROPPED;
    }
    return move->kind == SAMPLED_CLAIM ? MOVE_PLACED : MOVE_KEPT;
}

static const char *reason_of(const value_node *verdict) {
    static const char *const reasons[] = {"too_fast", "blocked", "airborne"};
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        if (verdict_has_reason(verdict, reasons[i])) {
            return reasons[i];
        }
    }
    return "invalid";
}

static void add_refusal(trials *self, size_t move, const value_node *verdict) {
    const value_node *position = node_member(verdict, "position");
    refused_claim found = {move, reason_of(verdict), number_of(node_member(verdict, "excess")),
                           .dimensions = node_length(position)};
    for (size_t axis = 0; axis < 3; axis++) {
        found.position[axis] = number_of(node_item(position, axis));
    }
    buffer_append(&self->refusals, (const char *)&found, sizeof found);
}

static bool is_of_speed_or_height(const value_node *verdict) {
    return verdict_has_reason(verdict, "too_fast") || verdict_has_reason(verdict, "airborne");
}

/* Returns whether any of them counts. */
static bool note_refusals(trials *self, const sample_step *step) {
    arena_mark mark = arena_lift();
    const value_node *verdicts = replayer_verdicts(&step->file->played);
    bool has_refusal = false;
    size_t kept = 0;
    for (size_t i = 0; verdicts && i < step->move_count; i++) {
        const sample_move *move = sample_move_at(self->played, step->first_move + i);
        const value_node *verdict =
            self->fates.bytes[i] == MOVE_KEPT ? node_item(verdicts, kept++) : NULL;
        if (move->kind == SAMPLED_CLAIM && move->layer == self->layer &&
            node_is(node_member(verdict, "accepted"), NODE_FALSE)) {
            add_refusal(self, step->first_move + i, verdict);
            has_refusal |=
                !move->is_excused && (move->must_find_way || is_of_speed_or_height(verdict));
        }
    }
    arena_return(mark);
    self->has_failed |= !verdicts || self->refusals.state != BUFFER_OK;
    return has_refusal;
}

static recorded_call call_of_step(const sample *played, const sample_step *step) {
    return (recorded_call){step->kind, step->method, played->bytes.bytes + step->target,
                           .send = played->bytes.bytes + step->send, .send_size = step->send_size};
}

/* As note_refusals. */
static bool play_step(trials *self, const sample_step *step, extent played) {
    self->fates.size = 0;
    for (size_t i = 0; i < step->move_count; i++) {
        char fate = (char)fate_of(self, sample_move_at(self->played, step->first_move + i), played);
        buffer_append(&self->fates, &fate, 1);
    }
    recorded_call call = call_of_step(self->played, step);
    rewriting plan = {&self->overrides, (const uint8_t *)self->fates.bytes, .keeps_shots = false};
    if (self->fates.state != BUFFER_OK || !rewrite_as_watched(&call, &plan, &self->rewritten)) {
        self->has_failed = true;
        return false;
    }
    bool is_taken = replayer_call(&step->file->played, &call);
    self->has_failed |= step->file->played.reply.status == 503;
    return is_taken && step->move_count > 0 && note_refusals(self, step);
}

/* NO_INDEX if there is none. */
static size_t next_in_focus(const sample *played, size_t from) {
    for (size_t i = from; i < sample_step_count(played); i++) {
        if (sample_step_at(played, i)->is_in_focus) {
            return i;
        }
    }
    return NO_INDEX;
}

static bool leads_to(const sample *played, const sample_step *step, size_t goal) {
    if (step->file != sample_step_at(played, goal)->file) {
        return false;
    }
    return step->is_in_focus || step->lasting_changes > 0 || step->outdated_at > goal;
}

static bool run(trials *self, const settings *chosen, extent played) {
    const sample_layer *layer = sample_layer_at(self->played, self->layer);
    override_with(&self->overrides, chosen, layer->units_per_metre);
    self->refusals.size = 0;
    self->count++;
    bool passes = true;
    size_t goal = played == ALL_OF_IT ? 0 : next_in_focus(self->played, 0);
    size_t index = 0;
    for (; index < sample_step_count(self->played) && goal != NO_INDEX; index++) {
        const sample_step *step = sample_step_at(self->played, index);
        if (played == ALL_OF_IT ? step->kind == CALL_TICK || step->lasting_changes > 0
                                : leads_to(self->played, step, goal)) {
            progress_show(self->shown, "trial %zu, %zu%% through, of the layer %s", self->count,
                          100 * index / sample_step_count(self->played), layer->name);
            passes &= !play_step(self, step, played);
        }
        if (self->has_failed || (!passes && played == THE_FOCUS_UNTIL_REFUSED)) {
            goal = NO_INDEX;
        } else if (played != ALL_OF_IT && index == goal) {
            goal = next_in_focus(self->played, index + 1);
        }
    }
    delete_worlds(self, index);
    return passes;
}

void try_on_all(trials *self, const settings *chosen) {
    run(self, chosen, ALL_OF_IT);
}

void try_on_focus(trials *self, const settings *chosen) {
    run(self, chosen, THE_FOCUS);
}

bool focus_passes(trials *self, const settings *chosen) {
    return run(self, chosen, THE_FOCUS_UNTIL_REFUSED);
}
