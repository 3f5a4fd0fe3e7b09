/*
 * What a world keeps for each mover beside its state. The world notes here what the game does to
 * the mover, and undoes it all at a rollback; the referee reads that when it next judges a move.
 */
#ifndef CORE_WORLD_MOVER_RECORD_H
#define CORE_WORLD_MOVER_RECORD_H

#include "core/world/trail.h"
#include "core/world/world.h"

enum { MOVER_NOTES_SIZE = 3872 };

/* What the game has done to a mover since the referee last looked. */
typedef struct placement {
    bool fresh;     /* it became a mover */
    bool arrived;   /* that, or a teleport */
    bool restarted; /* either, or the end of `flying` */
    bool moved;     /* any of those, or a new position */
    double time;    /* of the latest */
} placement;

/* The last shape in which a mover was clear of things, or else the one that it arrived in. */
typedef struct fit {
    definition *defined; /* held */
    col_pose pose;
    double time;
} fit;

typedef struct mover_facts {
    placement placed;
    fit fitted;
    bool has_claimed;  /* since the server last placed or moved it */
    body *carrier;     /* held: the body under it after its last move, or NULL */
    double seen_at;    /* the time at which that move took the other bodies */
    int notes_version; /* which of the two counts */
} mover_facts;

struct mover_record {
    mover_facts now, saved;
    trail way;
    /* The referee's own plain bytes, with room for a second version, which a rollback drops. */
    _Alignas(double) unsigned char notes[2][MOVER_NOTES_SIZE];
};

static inline const void *mover_record_notes(const mover_record *record) {
    return record->notes[record->now.notes_version];
}

/* At a body's first change in a transaction, and at that transaction's end. None can fail. */
void mover_record_save(mover_record *record);
void mover_record_commit(col_world *world, body *owner);
void mover_record_roll_back(col_world *world, body *owner);

/* Between transactions: lets go of the places and shapes that the mover has had. */
void mover_record_forget_past(col_world *world, body *owner);

/* For a world that is being destroyed. */
void mover_record_free(col_world *world, mover_record *record);

/* Round a change that the game makes: the first allocates, the second cannot fail. */
bool mover_record_prepare(col_world *world, body *changed, const body_state *next);
void mover_record_follow(col_world *world, body *changed, const definition *former,
                         col_vec former_position, bool teleported);

/* The rest are for a body that has been touched. */

/* Where all of the notes' next version is to be written. */
void *mover_record_next_notes(mover_record *record);
void mover_record_set_carrier(col_world *world, mover_record *record, body *carrier);
void mover_record_set_fit(col_world *world, mover_record *record, fit fitted);

#endif
