/*
 * Plays a sample with some settings, and finds what they refuse of one layer's claims. A search
 * needs hundreds of trials, so most are only of the *focus*: the few seconds before each claim that
 * has been found to be hard.
 */
#ifndef SERVER_TUNING_TRIAL_H
#define SERVER_TUNING_TRIAL_H

#include "server/tuning/knobs.h"
#include "server/tuning/sample.h"

typedef struct refused_claim {
    size_t move;
    const char *reason; /* static */
    double excess;
    double position[3];
    size_t dimensions;
} refused_claim;

/* Start one with trials_open. */
typedef struct trials {
    sample *played;
    size_t layer;
    progress *shown;
    bool plays_all_moves; /* since movers block each other */
    bool has_failed;      /* for want of memory; nothing is refused from then on */
    size_t count;
    double longest_silence; /* before a move in the focus */
    byte_buffer refusals;   /* an array, from the latest trial, in order */
    byte_buffer fates, rewritten;
    mover_overrides overrides;
} trials;

/* It takes over the sample's focus, which starts empty. */
void trials_open(trials *self, sample *played, size_t layer, progress *shown);
void trials_close(trials *self);

/* These two list all that is refused, even if it is excused. */
void try_on_all(trials *self, const settings *chosen);
void try_on_focus(trials *self, const settings *chosen);
/* Stops at the first refusal that counts: see a sample_move's `is_excused` and `must_find_way`. */
bool focus_passes(trials *self, const settings *chosen);

/* Adds a claim, and its mover's moves for `seconds` before. False if that was all of them. */
bool focus_on(trials *self, size_t move, double seconds);

static inline size_t refusal_count(const trials *self) {
    return self->refusals.size / sizeof(refused_claim);
}

static inline const refused_claim *refusal_at(const trials *self, size_t index) {
    return (const refused_claim *)self->refusals.bytes + index;
}

static inline bool is_excused(const trials *self, const refused_claim *found) {
    return sample_move_at(self->played, found->move)->is_excused;
}

#endif
