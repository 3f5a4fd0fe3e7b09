/* Learning and following the order of a tick's bodies. */
#include "core/base/array.h"
#include "core/base/prefetch.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"

#include <string.h>

/* A body is fetched this many turns early, what it leads to half as many, and so on. */
enum { TURNS_AHEAD = 12 };

/* The part of the referee's notes that most moves read. */
enum { USUAL_NOTES_BYTES = 8 * CACHE_LINE };

static body *body_in_turn(const placing_order *usual, size_t turn) {
    return turn < usual->count ? usual->turns[turn] : NULL;
}

static void fetch_ahead(const col_world *world) {
    const placing_order *usual = &world->placing_order;
    const body *later = body_in_turn(usual, usual->next + TURNS_AHEAD);
    const body *sooner = body_in_turn(usual, usual->next + TURNS_AHEAD / 2);
    const body *soonest = body_in_turn(usual, usual->next + TURNS_AHEAD / 4);
    if (soonest && soonest->now.defined) {
        history_prefetch(soonest);
        movable_prefetch_above(&world->trees[soonest->home], soonest->handles[soonest->home]);
    }
    if (soonest && soonest->record) {
        prefetch(mover_record_notes(soonest->record), USUAL_NOTES_BYTES);
    }
    if (later) {
        body_prefetch(later, offsetof(body, now));
    }
    if (sooner && sooner->now.defined) {
        movable_prefetch(&world->trees[sooner->home], sooner->handles[sooner->home]);
        if (sooner->record) {
            prefetch(sooner->record, offsetof(mover_record, notes));
        }
        if (sooner->latest_span) {
            span_prefetch(sooner->latest_span);
        }
    }
}

/* Once there have been more surprises than it has turns, the placing order is learnt anew. */
static void note_surprises(placing_order *usual, size_t count) {
    usual->surprises += count;
    if (usual->surprises > usual->count) {
        usual->count = 0;
        usual->surprises = 0;
    }
}

/* Goes on from this body's turn, giving it the last if it has none. */
static void resume_at(placing_order *usual, body *found) {
    if (body_in_turn(usual, found->turn) == found) {
        note_surprises(usual, 1);
    }
    if (body_in_turn(usual, found->turn) != found &&
        array_reserve(&usual->turns, &usual->capacity, usual->count + 1, sizeof(body *))) {
        found->turn = (uint32_t)usual->count;
        usual->turns[usual->count++] = found;
    }
    usual->next = (size_t)found->turn + 1;
}

body *placing_order_find(col_world *world, const char *id) {
    placing_order *usual = &world->placing_order;
    body *found = body_in_turn(usual, usual->next);
    if (found && id && found->now.defined && strcmp(found->id, id) == 0) {
        usual->next++;
        fetch_ahead(world);
        return found;
    }
    found = body_find_present(world, id);
    if (found) {
        resume_at(usual, found);
    }
    return found;
}

void placing_order_forget(placing_order *usual, const body *gone) {
    if (body_in_turn(usual, gone->turn) == gone) {
        usual->turns[gone->turn] = NULL;
        note_surprises(usual, 2); /* so that gaps never fill more than half of the turns */
    }
}

void placing_order_trim(placing_order *usual) {
    array_trim(&usual->turns, &usual->capacity, usual->count, sizeof(body *));
}
