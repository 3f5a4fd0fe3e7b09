/* Recordings of honest play, held in memory so that they can be played many times. */
#ifndef SERVER_TUNING_SAMPLE_H
#define SERVER_TUNING_SAMPLE_H

#include "api/wire/text.h"
#include "server/replay/replayer.h"
#include "server/tuning/progress.h"

#define NO_INDEX SIZE_MAX

typedef struct sample_file {
    const char *path;
    replayer played; /* it keeps the file's meshes from one trial to the next */
} sample_file;

typedef struct sample_step {
    sample_file *file;
    call_kind kind;
    const char *method;
    size_t target, send, send_size; /* in the sample's `bytes` */
    double time;
    size_t first_move, move_count;

    /* A trial may skip a step whose changes will all have been made again before they matter. */
    size_t lasting_changes;
    size_t outdated_at; /* the step that makes the last of the others again */
    bool is_in_focus;
} sample_step;

typedef enum move_kind {
    SAMPLED_CLAIM,
    SAMPLED_MOTION,
    SAMPLED_VOID /* stale or invalid */
} move_kind;

typedef struct sample_move {
    const char *body;
    size_t step;
    size_t previous; /* the same body's that was not void; or NO_INDEX */
    size_t layer;
    move_kind kind;
    bool is_in_focus;
    bool must_find_way; /* it may not be `blocked`: fair settings are known to get it through */
    bool is_excused;    /* no setting is raised for it */
} sample_move;

/* It is described by the first of its movers that made a claim. */
typedef struct sample_layer {
    char name[LABEL_MAX_BYTES + 1];
    double units_per_metre;         /* of every world in which it made claims */
    const char *first_path;         /* of the file with its first claim */
    double mover_width;             /* in metres, where that mover is thinnest */
    byte_buffer recorded, defaults; /* a mover's members, as JSON objects */
    size_t claims;
} sample_layer;

/* Start one with sample_open. */
typedef struct sample {
    byte_buffer bytes;
    byte_buffer steps, moves, layers; /* arrays */
    void *latest; /* a tree of <search.h>: where each body last moved, or had some members set */
    byte_buffer blocking_layers; /* that some mover is `blocked_by`, each with a NUL */
} sample;

sample sample_open(void);
void sample_close(sample *self);

/*
 * Adds a recording as far as it is sound; the reader says if that was not all. It fails without
 * memory, and if no one set of values can suit a layer, since its worlds differ in their units.
 */
bool sample_add(sample *self, sample_file *file, recording_reader *reader, progress *shown,
                failure *why);

/* Whether where one mover is can matter to another. */
bool sample_has_blocking_movers(const sample *self);

static inline size_t sample_step_count(const sample *self) {
    return self->steps.size / sizeof(sample_step);
}

static inline sample_step *sample_step_at(const sample *self, size_t index) {
    return (sample_step *)self->steps.bytes + index;
}

static inline size_t sample_move_count(const sample *self) {
    return self->moves.size / sizeof(sample_move);
}

static inline sample_move *sample_move_at(const sample *self, size_t index) {
    return (sample_move *)self->moves.bytes + index;
}

static inline size_t sample_layer_count(const sample *self) {
    return self->layers.size / sizeof(sample_layer);
}

static inline sample_layer *sample_layer_at(const sample *self, size_t index) {
    return (sample_layer *)self->layers.bytes + index;
}

static inline double sample_time_of(const sample *self, size_t move) {
    return sample_step_at(self, sample_move_at(self, move)->step)->time;
}

#endif
