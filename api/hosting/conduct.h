/* How each of a world's players has behaved since it was loaded. The world's lock guards it. */
#ifndef API_HOSTING_CONDUCT_H
#define API_HOSTING_CONDUCT_H

#include "api/hosting/conduct_notes.h"
#include "api/hosting/holdings.h"
#include "api/wire/writer.h"

#include <sys/queue.h>

enum { MOST_RECENT_REFUSALS = 16, MOST_REMOVED_MOVERS = 1000 };

typedef struct mover_conduct {
    const char *id; /* first, so that a pointer to an id serves as a key; it follows the struct */
    size_t place;   /* in the list */
    size_t next_place; /* of the one whose claim came after its last; only a guess */
    int64_t claims, too_fast, blocked, airborne, late, shots, refused_shots;
    STAILQ_HEAD(, kept_refusal) recent; /* oldest first */
    int recent_count;
    bool is_mover;                       /* or else it is some other body that shot */
    struct removed_queue *removed_among; /* or NULL, while it is in the world */
    TAILQ_ENTRY(mover_conduct) removal;
} mover_conduct;

typedef struct removed_queue {
    TAILQ_HEAD(, mover_conduct) items; /* the earliest first */
    size_t count;
} removed_queue;

typedef struct conduct {
    holding *held; /* the world's */
    void *by_id;   /* a tree of <search.h> */
    /*
     * In no order. One only ever moves to an earlier place, so a reader that goes backward in turns
     * misses none.
     */
    mover_conduct **list;
    size_t count, capacity;
    size_t last_place; /* of the one that the last claim was of */
    /* Apart, so that a game's short-lived turrets or grenades do not push its players out. */
    removed_queue removed_movers, removed_others;
} conduct;

/* It points into itself. */
void conduct_init(conduct *self, holding *held);
void conduct_clear(conduct *self);

/*
 * Takes in a change that is about to be committed: who was removed, and a tick's notes. It cannot
 * fail. When the world's share of memory has no room, older refusals give way to a new one.
 */
void conduct_note_change(conduct *self, const col_world *core, const conduct_notes *notes);

/* NULL if that body has neither claimed nor shot. */
const mover_conduct *conduct_find(const conduct *self, const char *id);

void write_mover_conduct(value_writer *out, const mover_conduct *mover);

#endif
