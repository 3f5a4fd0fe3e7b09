/* Follows only the bodies that the tests move. */
#include "tests/unit/core/referee/journal.h"

#include "tests/unit/core/referee/honest_play.h"
#include "tests/unit/core/referee/machinery.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_TICKS = 70, FOLLOWED = 3 };

static const char *const FOLLOWED_IDS[FOLLOWED] = {PLAYER, CLIENT, MACHINE};

typedef struct noted_pose {
    bool exists;
    col_pose pose;
    double angle;
} noted_pose;

typedef struct noted_tick {
    int64_t tick;
    double time;
    noted_pose poses[FOLLOWED];
} noted_tick;

struct journal {
    noted_tick ticks[KEPT_TICKS]; /* a ring */
    int count;
    uint8_t saved[FOLLOWED][COL_MAX_SAVED_MOVER];
    size_t saved_sizes[FOLLOWED];
};

journal *journal_open(const arena *place) {
    journal *kept = calloc(1, sizeof *kept);
    if (!kept) {
        abort();
    }
    journal_note(kept, place);
    return kept;
}

void journal_close(journal *kept) {
    free(kept);
}

static bool is_touched(const col_world *world, const char *id) {
    for (size_t i = 0; i < col_world_change_count(world); i++) {
        if (strcmp(col_world_change(world, i).id, id) == 0) {
            return true;
        }
    }
    return false;
}

void journal_note(journal *kept, const arena *place) {
    col_world_options now = col_world_describe(place->world);
    noted_tick *noted = &kept->ticks[kept->count++ % KEPT_TICKS];
    *noted = (noted_tick){.tick = now.tick, .time = now.time};
    for (int i = 0; i < FOLLOWED; i++) {
        col_body found;
        if (col_world_get(place->world, FOLLOWED_IDS[i], &found) == COL_OK) {
            noted->poses[i] = (noted_pose){true, {found.position, found.rotation}, found.angle};
        }
        if (is_touched(place->world, FOLLOWED_IDS[i])) {
            kept->saved_sizes[i] = col_world_save_mover(place->world, FOLLOWED_IDS[i],
                                                        kept->saved[i], COL_MAX_SAVED_MOVER);
        }
    }
}

size_t journal_saved_size(const journal *kept) {
    return kept->saved_sizes[0];
}

static void copy_body(const col_world *from, col_world *to, const char *id,
                      const noted_tick *first) {
    col_body described;
    require_ok(col_world_get(from, id, &described));
    for (int i = 0; i < FOLLOWED; i++) {
        if (strcmp(id, FOLLOWED_IDS[i]) == 0) {
            described.position = first->poses[i].pose.position;
            described.rotation = first->poses[i].pose.rotation;
            described.angle = first->poses[i].angle;
        }
    }
    require_ok(col_world_put(to, &described, false));
}

static col_world *world_as_it_was(const col_world *former, const noted_tick *first) {
    col_world_options options = col_world_describe(former);
    options.tick = first->tick;
    options.time = first->time;
    col_world *world;
    require_ok(col_world_create(&options, &world));
    require_ok(col_world_begin_edit(world));
    col_ids ids = {0};
    require_ok(col_world_ids(former, &ids));
    for (size_t i = 0; i < ids.count; i++) {
        copy_body(former, world, ids.items[i], first);
    }
    col_free(ids.items);
    col_world_commit(world);
    return world;
}

static void replay_tick(col_world *world, const noted_tick *noted) {
    require_ok(col_world_begin_tick(world, noted->tick, noted->time));
    for (int i = 0; i < FOLLOWED; i++) {
        const noted_pose *then = &noted->poses[i];
        if (then->exists) {
            require_ok(col_world_place(world, FOLLOWED_IDS[i], &then->pose.position,
                                       &then->pose.rotation, then->angle, false));
        }
    }
    col_world_commit(world);
}

void journal_reload(const journal *kept, arena *place) {
    int first = kept->count > KEPT_TICKS ? kept->count - KEPT_TICKS : 0;
    col_world *world = world_as_it_was(place->world, &kept->ticks[first % KEPT_TICKS]);
    for (int i = first + 1; i < kept->count; i++) {
        replay_tick(world, &kept->ticks[i % KEPT_TICKS]);
    }
    require_ok(col_world_begin_edit(world));
    for (int i = 0; i < FOLLOWED; i++) {
        if (kept->saved_sizes[i] > 0) {
            require_ok(col_world_restore_mover(world, FOLLOWED_IDS[i], kept->saved[i],
                                               kept->saved_sizes[i]));
        }
    }
    arena_close(place);
    place->world = world;
}
