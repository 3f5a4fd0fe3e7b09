/* What the referee remembers of a mover between its moves. */
#ifndef CORE_REFEREE_MOVER_STATE_H
#define CORE_REFEREE_MOVER_STATE_H

#include "core/referee/allowance.h"
#include "core/referee/footing.h"

/* The ground that was within a jump's height under the mover after its last move. */
typedef struct support {
    body *platform; /* held; NULL if there was none */
    col_pose pose;  /* the platform's, as the mover saw it then */
    int64_t epoch;
    double height; /* at which the mover would stand on it */
} support;

typedef struct place {
    col_vec position;
    double time; /* of its arrival */
    bool jumped; /* it did not come along the line from the place before */
} place;

/* A place where it has been, and what the air rule allowed it there. */
typedef struct vantage {
    col_vec position;
    double ceiling;
} vantage;

/* The claim with which it last began to rise. */
typedef struct take_off {
    vantage ends[2];
    double time;
    bool is_new;     /* the latest claim is that one */
    bool under_way;  /* it has been rising through the air ever since */
    bool unsearched; /* for footing beside the path */
} take_off;

/* A platform's velocity, which a mover keeps for as long as a jump from there can last. */
typedef struct momentum {
    col_vec velocity;
    arc jump;
} momentum;

struct mover_state {
    allowance funds;
    arcs jumps;
    double ceiling;   /* what the air rule allowed at its last move */
    double seen_at;   /* the time that its client was seeing then */
    bool just_placed; /* by the game, at `placed_at`; so `under` has yet to be looked for */
    double placed_at;
    take_off last_take_off;
    bool on_steep;
    support under;
    momentum drift;  /* from the last platform that it was over */
    momentum thrown; /* from its last take-off: the platform may have slowed or turned back since */
    int moves_since_thrown;
    size_t place_count, place_capacity;
    place places[]; /* where it has stood in the last `burst` seconds, for its shots */
};

typedef struct mover_edit {
    bool fresh; /* it was no mover before */
    bool teleported, moved, was_flying;
} mover_edit;

static inline void mover_state_prefetch(const mover_state *state) {
    enum { USUAL_PLACES = 12 };
    prefetch(state, sizeof *state + USUAL_PLACES * sizeof(place));
}

/* Gives a body its own copy of its state, for one transaction to change. */
bool mover_state_fork(col_world *world, body *mover);
void mover_state_free(col_world *world, mover_state *state);

/* Makes room for more places in the state of a body that has been touched. */
bool mover_state_reserve(body *mover, size_t places);
void mover_state_add_place(mover_state *state, place arrived);

/* Round a change that the game makes: the first allocates, the second cannot fail. */
bool mover_state_prepare(body *changed, const body_state *next);
void mover_state_follow(col_world *world, body *changed, mover_edit edit);

void mover_state_add_jump(mover_state *state, const rules *rule, arc jump);

/* The server put the mover here, so a jump from here is legal if nothing else makes it so. */
void mover_state_trust_height(mover_state *state, const rules *rule, double height);
void mover_state_set_support(col_world *world, mover_state *state, support under);

#endif
