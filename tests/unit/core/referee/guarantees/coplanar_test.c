/* Which of several coplanar surfaces a mover meets does not depend on the order of their making. */
#include "tests/unit/core/referee/guarantees/trial.h"

#include <stdio.h>
#include <string.h>

enum { PANELS = 12, ORDERS = 4, NAME_SIZE = 32 };

/* Even panels have their tops in the floor's plane, and odd ones a side in the wall's. */
typedef struct panel {
    char id[NAME_SIZE];
    col_vec min, max;
} panel;

typedef struct meeting {
    char ground[NAME_SIZE], motion_blocker[NAME_SIZE], claim_blocker[NAME_SIZE];
} meeting;

/* Each covers the place where the mover meets its plane. */
static panel roll_panel(trial *game, int number) {
    panel made;
    snprintf(made.id, sizeof made.id, "panel %d", number);
    made.min = vec_sub(roll_vec(&game->chance, 3), vec_all(5));
    made.max = vec_add(roll_vec(&game->chance, 3), vec_all(5));
    if (number % 2 == 0) {
        made.max.y = 0;
    } else {
        made.min.x = 1;
    }
    return made;
}

/* The scenery chooses its own ids, so the body is made again under the panel's. */
static void add_panel(arena *place, bool thin, const panel *added) {
    scenery built = {.place = place, .thin = thin};
    scenery_tiles(&built, added->min, added->max, vec_all(1));
    scenery_finish(&built);
    const char *given_id = thin ? "surface" : "box 0";
    col_body described;
    require_ok(col_world_get(place->world, given_id, &described));
    described.id = added->id;
    require_ok(col_world_put(place->world, &described, false));
    require_ok(col_world_remove(place->world, given_id));
}

static void copy_name(char *name, const char *id) {
    snprintf(name, NAME_SIZE, "%s", id ? id : "nothing");
}

static meeting meet_panels(const trial *game, const panel *panels) {
    arena place = variant_open(game->kind);
    for (int i = 0; i < PANELS; i++) {
        add_panel(&place, game->kind.thin, &panels[i]);
    }
    arena_mover(&place, PLAYER, game->figure, vec_all(0), &game->settings);
    arena_tick(&place, 0.1);
    meeting met;
    col_vec fall = arena_direction(&place, vec(0, -0.1, 0));
    col_slide_result slid;
    require_ok(col_world_slide(place.world, PLAYER, &fall, NULL, NULL, &slid, NULL));
    copy_name(met.ground, slid.grounded ? slid.ground.piece.body : NULL);
    copy_name(met.motion_blocker, arena_move(&place, PLAYER, vec(1, 0, 0)).blocker);
    copy_name(met.claim_blocker, arena_claim(&place, vec(1.2, 0, 0)).blocker);
    arena_close(&place);
    return met;
}

static void shuffle(trial *game, panel *panels) {
    for (int i = PANELS - 1; i > 0; i--) {
        int other = (int)trial_roll(game, 0, i + 1);
        panel held = panels[i];
        panels[i] = panels[other];
        panels[other] = held;
    }
}

static void expect_same(trial *game, const char *what, const char *first, const char *again) {
    trial_expect(game, strcmp(first, again) == 0, "%s is %s in one order, and %s in another", what,
                 first, again);
}

static void the_order_of_making_changes_nothing(trial *game) {
    panel panels[PANELS];
    for (int i = 0; i < PANELS; i++) {
        panels[i] = roll_panel(game, i);
    }
    meeting first = meet_panels(game, panels);
    trial_expect(game, strcmp(first.claim_blocker, "nothing") != 0, "the wall blocks no claim");
    trial_expect(game, game->kind.game == TOP_DOWN || strcmp(first.ground, "nothing") != 0,
                 "the floor is no ground");
    for (int order = 1; order < ORDERS; order++) {
        shuffle(game, panels);
        meeting again = meet_panels(game, panels);
        expect_same(game, "the ground", first.ground, again.ground);
        expect_same(game, "what blocks motion", first.motion_blocker, again.motion_blocker);
        expect_same(game, "what blocks a claim", first.claim_blocker, again.claim_blocker);
    }
}

int main(void) {
    const property properties[] = {
        {"the order of making changes nothing", the_order_of_making_changes_nothing, ANY_GAME,
         .rounds = 120},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
