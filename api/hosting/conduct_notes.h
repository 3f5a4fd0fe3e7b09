/* The claims and shots of a tick in progress. They count as conduct only if it is committed. */
#ifndef API_HOSTING_CONDUCT_NOTES_H
#define API_HOSTING_CONDUCT_NOTES_H

#include "api/wire/buffer.h"
#include "collide.h"

typedef struct conduct_note {
    const char *id; /* the request's own text */
    col_reason reason;
    bool is_shot, is_late;
    /* A refusal as `recent` has it, among `refusals`. The size is 0 for no refusal. */
    size_t refusal_start, refusal_size;
} conduct_note;

/* Both buffers may fail, which costs the conduct some notes and the tick nothing. */
typedef struct conduct_notes {
    byte_buffer items; /* an array of conduct_note, in the order of the tick */
    /* In MessagePack: few are ever read, and most of JSON's cost lies in printing its numbers. */
    byte_buffer refusals;
    size_t open_refusal; /* the start of the one that is being written */
} conduct_notes;

/* A shot that only missed is no offence. */
static inline bool is_refusal_of_shot(col_reason reason) {
    return reason == COL_BAD_ORIGIN || reason == COL_OCCLUDED || reason == COL_UNEXPOSED;
}

static inline void conduct_notes_add(conduct_notes *notes, const conduct_note *note) {
    if (buffer_reserve(&notes->items, sizeof *note)) {
        *(conduct_note *)(notes->items.bytes + notes->items.size) = *note;
        notes->items.size += sizeof *note;
    }
}

static inline size_t conduct_notes_count(const conduct_notes *notes) {
    return notes->items.size / sizeof(conduct_note);
}

static inline const conduct_note *conduct_note_at(const conduct_notes *notes, size_t index) {
    return (const conduct_note *)notes->items.bytes + index;
}

static inline const char *conduct_note_refusal(const conduct_notes *notes,
                                               const conduct_note *note) {
    return notes->refusals.bytes + note->refusal_start;
}

#endif
