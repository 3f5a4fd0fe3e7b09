/* Reads and writes a mover's memory, and tells the ledger of the game's own changes. */
#include "core/referee/memory.h"

#include <string.h>

_Static_assert(sizeof(memory) <= MOVER_NOTES_SIZE, "a record has room for the memory");

static void copy_memory(memory *copy, const memory *known) {
    memcpy(copy, known, offsetof(memory, ways_out.items));
    for (int i = 0; i < known->ways_out.count; i++) {
        copy->ways_out.items[i] = known->ways_out.items[i];
    }
    ledger_copy(&copy->book, &known->book);
    triangle_list_copy(&copy->ground_near, &known->ground_near);
}

NOT_INLINED static void note_placement(memory *known, const col_world *world, const body *mover) {
    const placement *placed = &mover->record->now.placed;
    rules rule = rules_for(world, mover->now.defined);
    rules_set_time(&rule, placed->time);
    if (placed->fresh) {
        *known =
            (memory){.book.funds = allowance_full(&rule), .book.reports.last_time = placed->time};
    }
    if (placed->restarted) {
        altitude_restart(&known->book.air, &rule, mover->now.pose.position);
        known->book.funds.slid = (slide_debt){0};
        known->book.thrown.count = 0;
        known->book.silences.fall_delay = 0;
        known->last_take_off = (take_off){0};
        known->downhill = vec_all(0);
    }
    if (placed->arrived) {
        known->ways_out.count = 0;
    }
    altitude_trust(&known->book.air, &rule, mover->now.pose.position);
    known->book.air.settled_at = placed->time;
    known->clear_margin = INFINITY;
    known->just_placed = true;
    known->placed_at = placed->time;
}

void memory_recall(memory *known, const col_world *world, const body *mover) {
    const mover_record *record = mover->record;
    if (!record->now.placed.fresh) {
        copy_memory(known, mover_record_notes(record));
    }
    if (record->now.placed.moved) {
        note_placement(known, world, mover);
    }
}

void memory_store(const memory *known, body *mover) {
    copy_memory(mover_record_next_notes(mover->record), known);
    mover->record->now.placed = (placement){0};
}

col_status col_world_push(col_world *world, const char *id, const col_vec *velocity,
                          double seconds) {
    body *pushed = body_find_present(world, id);
    if (!pushed || !pushed->now.defined->is_mover) {
        return pushed ? COL_NOT_A_MOVER : COL_NOT_FOUND;
    }
    if (!vec_is_valid(*velocity, world->options.dimensions) || !length_is_valid(seconds)) {
        return COL_INVALID;
    }
    if (!world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    if (!body_touch(world, pushed)) {
        return COL_NO_MEMORY;
    }
    memory known;
    memory_recall(&known, world, pushed);
    rules rule = rules_for(world, pushed->now.defined);
    ledger_push(&known.book, &rule, height_of(&rule, pushed->now.pose.position), *velocity,
                seconds);
    memory_store(&known, pushed);
    return COL_OK;
}
