/* Keeps a mover's record in step with transactions, and with the game's own changes. */
#include "core/world/mover_record.h"

#include <stdlib.h>

enum { USUAL_TRAIL_POINTS = 24 };

static bool is_mover(const definition *defined) {
    return defined && defined->is_mover;
}

static void release_facts(col_world *world, mover_facts *facts) {
    definition_release(&world->definitions, facts->fitted.defined);
    body_release(world, facts->carrier);
    *facts = (mover_facts){0};
}

void mover_record_save(mover_record *record) {
    record->saved = record->now;
    definition_retain(record->saved.fitted.defined);
    if (record->saved.carrier) {
        record->saved.carrier->holders++;
    }
}

void mover_record_free(col_world *world, mover_record *record) {
    if (record) {
        definition_release(&world->definitions, record->now.fitted.defined);
        trail_free(&record->way, &world->definitions);
        free(record);
    }
}

static void drop_unless_needed(col_world *world, body *owner) {
    if (!is_mover(owner->now.defined)) {
        release_facts(world, &owner->record->now);
        mover_record_free(world, owner->record);
        owner->record = NULL;
    }
}

void mover_record_commit(col_world *world, body *owner) {
    mover_record *record = owner->record;
    release_facts(world, &record->saved);
    if (is_mover(owner->now.defined)) {
        double oldest = world->options.time - owner->now.defined->mover.burst - TIME_MARGIN;
        trail_commit(&record->way, &world->definitions, oldest);
    }
    drop_unless_needed(world, owner);
}

void mover_record_roll_back(col_world *world, body *owner) {
    mover_record *record = owner->record;
    release_facts(world, &record->now);
    record->now = record->saved;
    record->saved = (mover_facts){0};
    trail_roll_back(&record->way, &world->definitions);
    drop_unless_needed(world, owner);
}

void mover_record_forget_past(col_world *world, body *owner) {
    trail_commit(&owner->record->way, &world->definitions, INFINITY);
    mover_record_set_fit(world, owner->record,
                         (fit){owner->now.defined, owner->now.pose, world->options.time});
}

bool mover_record_prepare(col_world *world, body *changed, const body_state *next) {
    if (!is_mover(next->defined)) {
        return true;
    }
    size_t points = 1;
    if (!changed->record) {
        changed->record = calloc(1, sizeof(mover_record));
        points = USUAL_TRAIL_POINTS;
    }
    return changed->record && trail_reserve(&changed->record->way, &world->definitions, points);
}

/* A mover that has only ever been placed, as in a replay, comes from the place before its last. */
static void follow_replay(col_world *world, mover_record *record) {
    const trail_point *last = &record->way.entries[record->way.end - 1].point;
    mover_record_set_fit(world, record, (fit){last->defined, last->pose, record->now.fitted.time});
}

void mover_record_follow(col_world *world, body *changed, const definition *former,
                         col_vec former_position, bool teleported) {
    const body_state *now = &changed->now;
    if (!is_mover(now->defined)) {
        return;
    }
    mover_record *record = changed->record;
    double time = world->options.time;
    bool fresh = !is_mover(former);
    bool arrived = fresh || teleported;
    bool restarted = arrived || (former->mover.flying && !now->defined->mover.flying);
    if (restarted || !vec_equal(former_position, now->pose.position)) {
        placement *placed = &record->now.placed;
        if (placed->fresh && !arrived) {
            follow_replay(world, record);
        }
        *placed = (placement){placed->fresh || fresh, placed->arrived || arrived,
                              placed->restarted || restarted, true, time};
        record->now.has_claimed = false;
    }
    if (arrived) {
        mover_record_set_fit(world, record, (fit){now->defined, now->pose, time});
        mover_record_set_carrier(world, record, NULL);
    }
    if (fresh) {
        record->now.seen_at = -INFINITY;
    }
    trail_add(&record->way,
              (trail_point){now->defined, now->pose, time, world->options.tick, arrived});
    if (fresh) {
        trail_begin_life(&record->way);
    }
}

void *mover_record_next_notes(mover_record *record) {
    record->now.notes_version = 1 - record->saved.notes_version;
    return record->notes[record->now.notes_version];
}

void mover_record_set_carrier(col_world *world, mover_record *record, body *carrier) {
    if (carrier) {
        carrier->holders++;
    }
    body_release(world, record->now.carrier);
    record->now.carrier = carrier;
}

void mover_record_set_fit(col_world *world, mover_record *record, fit fitted) {
    definition_retain(fitted.defined);
    definition_release(&world->definitions, record->now.fitted.defined);
    record->now.fitted = fitted;
}
