/* Ticks tend to name their players in the same order, so most notes need no search. */
#include "api/hosting/conduct.h"

#include "api/wire/convert.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A node of the tree, two places in the list, and what the allocator adds. */
enum { BYTES_BESIDE_A_MOVER = 96 };

/* What the allocator adds. */
enum { BYTES_BESIDE_A_REFUSAL = 16 };

typedef struct kept_refusal {
    STAILQ_ENTRY(kept_refusal) link;
    size_t size;
    char packed[]; /* in MessagePack */
} kept_refusal;

void conduct_init(conduct *self, holding *held) {
    *self = (conduct){.held = held};
    TAILQ_INIT(&self->removed_movers.items);
    TAILQ_INIT(&self->removed_others.items);
}

static size_t bytes_for(const char *id) {
    return sizeof(mover_conduct) + strlen(id) + 1;
}

static size_t bytes_of_refusal(const kept_refusal *kept) {
    return sizeof *kept + kept->size + BYTES_BESIDE_A_REFUSAL;
}

/* These two return the bytes that they free. */
static size_t drop_oldest_refusal(mover_conduct *mover) {
    kept_refusal *oldest = STAILQ_FIRST(&mover->recent);
    size_t bytes = bytes_of_refusal(oldest);
    STAILQ_REMOVE_HEAD(&mover->recent, link);
    mover->recent_count--;
    free(oldest);
    return bytes;
}

static size_t drop_refusals(mover_conduct *mover) {
    size_t bytes = 0;
    while (mover->recent_count > 0) {
        bytes += drop_oldest_refusal(mover);
    }
    return bytes;
}

static void free_mover(void *mover) {
    drop_refusals(mover);
    free(mover);
}

void conduct_clear(conduct *self) {
    tdestroy(self->by_id, free_mover);
    free(self->list);
    conduct_init(self, self->held);
}

static int compare_ids(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static mover_conduct *find(const conduct *self, const char *id) {
    mover_conduct *const *node = tfind(&id, &self->by_id, compare_ids);
    return node ? *node : NULL;
}

const mover_conduct *conduct_find(const conduct *self, const char *id) {
    return find(self, id);
}

static bool reserve_place(conduct *self) {
    if (self->count < self->capacity) {
        return true;
    }
    size_t capacity = 2 * self->capacity + 8;
    mover_conduct **list = reallocarray(self->list, capacity, sizeof(mover_conduct *));
    if (list) {
        self->list = list;
        self->capacity = capacity;
    }
    return list != NULL;
}

/* It is taken whatever the share: it is a fortieth of the mover that the world has been let add. */
static mover_conduct *add_mover(conduct *self, const char *id) {
    mover_conduct *added = reserve_place(self) ? malloc(bytes_for(id)) : NULL;
    if (!added) {
        return NULL;
    }
    *added = (mover_conduct){.id = memcpy(added + 1, id, strlen(id) + 1), .place = self->count};
    STAILQ_INIT(&added->recent);
    if (!tsearch(added, &self->by_id, compare_ids)) {
        free(added);
        return NULL;
    }
    self->list[self->count++] = added;
    holding_add_beside(self->held, bytes_for(id) + BYTES_BESIDE_A_MOVER);
    return added;
}

static mover_conduct *mover_named(conduct *self, const char *id) {
    mover_conduct *found = find(self, id);
    return found ? found : add_mover(self, id);
}

/* Only claims keep an order. Who shoots differs from tick to tick, and would spoil the guesses. */
static mover_conduct *claimant_named(conduct *self, const char *id) {
    mover_conduct *last = self->last_place < self->count ? self->list[self->last_place] : NULL;
    mover_conduct *found =
        last && last->next_place < self->count ? self->list[last->next_place] : NULL;
    if (!found || strcmp(found->id, id) != 0) {
        found = mover_named(self, id);
    }
    if (found && last) {
        last->next_place = found->place;
    }
    self->last_place = found ? found->place : 0;
    return found;
}

static void set_removed(conduct *self, mover_conduct *mover, bool is_removed) {
    if (mover->removed_among) {
        TAILQ_REMOVE(&mover->removed_among->items, mover, removal);
        mover->removed_among->count--;
        mover->removed_among = NULL;
    }
    if (is_removed) {
        mover->removed_among = mover->is_mover ? &self->removed_movers : &self->removed_others;
        TAILQ_INSERT_TAIL(&mover->removed_among->items, mover, removal);
        mover->removed_among->count++;
    }
}

static void forget(conduct *self, mover_conduct *mover) {
    set_removed(self, mover, false);
    tdelete(mover, &self->by_id, compare_ids);
    mover_conduct *last = self->list[--self->count];
    last->place = mover->place;
    self->list[last->place] = last;
    holding_drop_beside(self->held,
                        bytes_for(mover->id) + BYTES_BESIDE_A_MOVER + drop_refusals(mover));
    free(mover);
}

static void forget_earliest(conduct *self, removed_queue *removed) {
    mover_conduct *earliest = TAILQ_FIRST(&removed->items);
    while (removed->count > MOST_REMOVED_MOVERS) {
        mover_conduct *next = TAILQ_NEXT(earliest, removal);
        forget(self, earliest);
        earliest = next;
    }
}

/* A player who comes back under the same id goes on where it left off. */
static void follow_removals(conduct *self, const col_world *core) {
    size_t count = col_world_change_count(core);
    for (size_t i = 0; i < count; i++) {
        col_change change = col_world_change(core, i);
        mover_conduct *mover = change.exists && change.existed ? NULL : find(self, change.id);
        if (mover) {
            set_removed(self, mover, !change.exists);
        }
    }
    forget_earliest(self, &self->removed_movers);
    forget_earliest(self, &self->removed_others);
}

/* The newest is kept whatever the share. */
static void keep_refusal(conduct *self, mover_conduct *mover, const char *packed, size_t size) {
    kept_refusal *kept = malloc(sizeof *kept + size);
    if (!kept) {
        return;
    }
    kept->size = size;
    memcpy(kept->packed, packed, size);
    size_t added = bytes_of_refusal(kept);
    size_t dropped = mover->recent_count == MOST_RECENT_REFUSALS ? drop_oldest_refusal(mover) : 0;
    while (mover->recent_count > 0 && dropped < added &&
           !holding_has_room_beside(self->held, added - dropped)) {
        dropped += drop_oldest_refusal(mover);
    }
    STAILQ_INSERT_TAIL(&mover->recent, kept, link);
    mover->recent_count++;
    holding_drop_beside(self->held, dropped);
    holding_add_beside(self->held, added);
}

static void count_note(mover_conduct *mover, const conduct_note *note) {
    ++*(note->is_shot ? &mover->shots : &mover->claims);
    if (note->is_late) {
        mover->late++;
    } else if (note->reason == COL_TOO_FAST) {
        mover->too_fast++;
    } else if (note->reason == COL_BLOCKED) {
        mover->blocked++;
    } else if (note->reason == COL_AIRBORNE) {
        mover->airborne++;
    } else if (is_refusal_of_shot(note->reason)) {
        mover->refused_shots++;
    }
}

static bool is_of_mover(const col_world *core, const conduct_note *note) {
    col_body body;
    return !note->is_shot || (col_world_get(core, note->id, &body) == COL_OK && body.mover);
}

void conduct_note_change(conduct *self, const col_world *core, const conduct_notes *notes) {
    for (size_t i = 0; i < conduct_notes_count(notes); i++) {
        const conduct_note *note = conduct_note_at(notes, i);
        mover_conduct *mover =
            note->is_shot ? mover_named(self, note->id) : claimant_named(self, note->id);
        if (mover) {
            mover->is_mover = mover->is_mover || is_of_mover(core, note);
            count_note(mover, note);
        }
        if (mover && note->refusal_size > 0) {
            keep_refusal(self, mover, conduct_note_refusal(notes, note), note->refusal_size);
        }
    }
    if (self->count > 0) {
        follow_removals(self, core);
    }
}

void write_mover_conduct(value_writer *out, const mover_conduct *mover) {
    begin_object(out, NULL);
    write_text(out, "body", mover->id);
    write_integer(out, "claims", mover->claims);
    begin_object(out, "refused");
    write_integer(out, "too_fast", mover->too_fast);
    write_integer(out, "blocked", mover->blocked);
    write_integer(out, "airborne", mover->airborne);
    end_object(out);
    write_integer(out, "late", mover->late);
    write_integer(out, "shots", mover->shots);
    write_integer(out, "refused_shots", mover->refused_shots);
    begin_array(out, "recent");
    for (kept_refusal *kept = STAILQ_FIRST(&mover->recent); kept; kept = STAILQ_NEXT(kept, link)) {
        write_encoded(out, NULL, FORMAT_MSGPACK, kept->packed, kept->size, NUMBERS_BY_KEY);
    }
    end_array(out);
    end_object(out);
}
