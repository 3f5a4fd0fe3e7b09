/*
 * Shares out the memory that lasts between requests: worlds, their pasts and meshes. Shares go by
 * what things hold, not by what the process happens to use, so what was taken once fits again.
 */
#ifndef API_HOSTING_HOLDINGS_H
#define API_HOSTING_HOLDINGS_H

#include "api/wire/budget.h"

/* Start it zeroed but for `capacity`. Any thread may call the functions. */
typedef struct holdings {
    size_t capacity;
    atomic_size_t present; /* bodies and meshes */
    atomic_size_t past;
} holdings;

typedef enum holder_kind {
    HOLDER_LIVE,      /* a world that is being played */
    HOLDER_NEW,       /* a world or a mesh that is being put */
    HOLDER_RECORDING, /* of a world */
    HOLDER_LOADED,    /* one that some node had taken before */
    HOLDER_STORED     /* one that the server must load in order to start */
} holder_kind;

/* One world's or mesh's part in the totals. Start it zeroed. */
typedef struct holding {
    holdings *among;
    atomic_size_t present;
    atomic_size_t past;
    size_t beside; /* the part of `present` that a world keeps outside the core */
    atomic_size_t recorded; /* by its recording, which has its own part in the totals */
} holding;

/*
 * Sets the bytes that it holds at present, unless that is more than before and than its share.
 * `replaced` is what will be freed if it is kept.
 */
bool holding_resize(request_budget *budget, holding *self, size_t bytes, holder_kind kind,
                    size_t replaced);
/* The same, whatever the share. */
void holding_set(holding *self, size_t bytes);

/*
 * Sets the bytes of a world's recording, which count toward that world's share. False, with nothing
 * changed, well before they would keep the world itself from growing.
 */
bool holding_resize_recording(holding *world, holding *recording, size_t bytes);

/* Cuts the world's history down to its share, and counts all of the world. Not in a change. */
void holding_settle_world(holding *self, col_world *core);
/* Whether that would cut anything. It needs no lock. */
bool holding_has_too_much_past(const holding *self);
/* What a world would count as at present. */
size_t bytes_of_world(const holding *self, const col_world *core);

/*
 * For what a world keeps beside its bodies, under its write lock. It is added only as a change is
 * committed, so it never has one refused. There is room only while the world could still grow by as
 * much as all of that.
 */
bool holding_has_room_beside(const holding *self, size_t bytes);
void holding_add_beside(holding *self, size_t bytes);
void holding_drop_beside(holding *self, size_t bytes);

void holding_release(holding *self);

#endif
