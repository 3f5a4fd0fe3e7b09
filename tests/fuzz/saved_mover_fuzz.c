/* A mover that is restored from any bytes can be judged, moved and saved again. */
#include "collide.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static col_world *open_world(void) {
    col_world_options options = col_world_options_default(3);
    col_world *world;
    require(col_world_create(&options, &world) == COL_OK);
    col_mover settings = col_mover_default(6);
    settings.air_jumps = 2;
    col_body lift = col_body_default("lift", col_box((col_vec){4, 1, 4}));
    col_body player = col_body_default("player", col_sphere(0.5));
    player.position.y = 1.5;
    player.mover = &settings;
    require(col_world_begin_edit(world) == COL_OK && col_world_put(world, &lift, false) == COL_OK &&
            col_world_put(world, &player, false) == COL_OK);
    return world;
}

static void play_a_tick(col_world *world) {
    require(col_world_begin_tick(world, 1, 0.1) == COL_OK);
    require(col_world_place(world, "lift", &(col_vec){0, 0.2, 0}, NULL, 0, false) == COL_OK);
    col_work work = {.remaining = 400000};
    col_verdict verdict;
    col_claim claim = {.body = "player", .to = {3, 4, 0}};
    require(col_world_claim(world, &claim, &work, &verdict) != COL_NO_MEMORY);
    require(col_world_move(world, "player", &(col_vec){0, -1, 0}, &work, &verdict) !=
            COL_NO_MEMORY);
    col_world_commit(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    col_world *world = open_world();
    col_status status = col_world_restore_mover(world, "player", data, size);
    require(status == COL_OK || status == COL_INVALID);
    col_world_commit(world);
    play_a_tick(world);

    uint8_t saved[COL_MAX_SAVED_MOVER];
    size_t saved_size = col_world_save_mover(world, "player", saved, sizeof saved);
    require(saved_size <= sizeof saved && col_world_begin_edit(world) == COL_OK);
    require(col_world_restore_mover(world, "player", saved, saved_size) == COL_OK);
    col_world_commit(world);
    col_world_destroy(world);
    return 0;
}
