/*
 * The shares are dynamic thresholds, as in a network switch's buffers: a holder may grow only while
 * what is left over is a fixed fraction of its own size. One alone can take most of the room, yet
 * it stops well before the smaller ones beside it have to.
 */
#include "api/hosting/holdings.h"

#include <math.h>

/* Its tables, locks and the like, beside what the core counts. */
enum { BYTES_PER_WORLD = 4096, MIB = 1024 * 1024 };

static const double PRESENT_PART = 0.85; /* of the capacity; history has the rest, and more */
static const double MOST_PAST_PART = 0.35;
static const double NEWCOMERS_PART = 0.9; /* of the room for the present; live worlds come first */
static const double RECORDINGS_PART = 0.75; /* of the same; they come last */
static const double LEFT_OVER_PER_BYTE = 0.25;

static bool is_within_share(const holdings *all, double total, double own, holder_kind kind) {
    double room = PRESENT_PART * (double)all->capacity;
    switch (kind) {
    case HOLDER_LIVE:
        return total + LEFT_OVER_PER_BYTE * own <= room;
    case HOLDER_NEW:
        return total + LEFT_OVER_PER_BYTE * own <= room && total <= NEWCOMERS_PART * room;
    case HOLDER_RECORDING:
        return total + LEFT_OVER_PER_BYTE * own <= RECORDINGS_PART * room;
    case HOLDER_LOADED:
        return total <= (double)all->capacity;
    default:
        return true;
    }
}

static bool refuse_growth(request_budget *budget, double own, double others) {
    budget->spoiled = true;
    return budget_fail(budget, PROBLEM_OVERLOADED,
                       "This would take %.1f MiB, beside the %.1f MiB of other worlds and meshes, "
                       "which is more than its share of --max-memory. Remove bodies, worlds or "
                       "meshes, or raise the limit. A tick that adds nothing is still taken.",
                       own / MIB, others / MIB);
}

void holding_set(holding *self, size_t bytes) {
    if (bytes != self->present) {
        self->among->present += bytes - self->present;
        self->present = bytes;
    }
}

bool holding_resize(request_budget *budget, holding *self, size_t bytes, holder_kind kind,
                    size_t replaced) {
    size_t before = self->present;
    holding_set(self, bytes); /* first, so that two who grow at once see each other */
    if (bytes <= before || bytes <= replaced) {
        return true;
    }
    double total = (double)self->among->present - (double)replaced;
    double own = (double)bytes + (double)self->recorded;
    if (is_within_share(self->among, total, own, kind)) {
        return true;
    }
    holding_set(self, before);
    return refuse_growth(budget, own, total - own);
}

bool holding_resize_recording(holding *world, holding *recording, size_t bytes) {
    size_t before = recording->present;
    if (bytes == before) {
        return true;
    }
    holding_set(recording, bytes);
    double own = (double)world->present + (double)bytes;
    if (!is_within_share(world->among, (double)world->among->present, own, HOLDER_RECORDING)) {
        holding_set(recording, before);
        return false;
    }
    world->recorded = bytes;
    return true;
}

/* Walking into a trigger is no growth, until there are more such pairs than any game has. */
size_t bytes_of_world(const holding *self, const col_world *core) {
    col_memory memory = col_world_memory(core);
    size_t usual_occupants = memory.present / 8 + BYTES_PER_WORLD;
    size_t further_occupants =
        memory.occupants > usual_occupants ? memory.occupants - usual_occupants : 0;
    return BYTES_PER_WORLD + memory.present + further_occupants + self->beside;
}

bool holding_has_room_beside(const holding *self, size_t bytes) {
    double more = (double)self->beside + 2 * (double)bytes;
    return is_within_share(self->among, (double)self->among->present + more,
                           (double)self->present + more, HOLDER_NEW);
}

void holding_add_beside(holding *self, size_t bytes) {
    self->beside += bytes;
    holding_set(self, self->present + bytes);
}

void holding_drop_beside(holding *self, size_t bytes) {
    self->beside -= bytes;
    holding_set(self, self->present - bytes);
}

/* Worlds that all want more settle at equal shares. */
static size_t share_of_past(const holding *self) {
    const holdings *all = self->among;
    double capacity = (double)all->capacity;
    double present = fmin((double)all->present, PRESENT_PART * capacity);
    double room = fmin(MOST_PAST_PART * capacity, capacity - present);
    double others = (double)all->past - (double)self->past;
    return (size_t)(fmax(room - others, 0) / (1 + LEFT_OVER_PER_BYTE));
}

bool holding_has_too_much_past(const holding *self) {
    return self->past > share_of_past(self);
}

static void set_past(holding *self, size_t bytes) {
    if (bytes != self->past) {
        self->among->past += bytes - self->past;
        self->past = bytes;
    }
}

void holding_settle_world(holding *self, col_world *core) {
    holding_set(self, bytes_of_world(self, core));
    col_world_limit_past(core, share_of_past(self));
    set_past(self, col_world_memory(core).past);
}

void holding_release(holding *self) {
    self->beside = 0;
    holding_set(self, 0);
    set_past(self, 0);
    self->recorded = 0;
}
