/*
 * Embeds libcollide as a game server would: loads a level, then judges moves and shots.
 *
 *     cc embed.c $(pkg-config --cflags --libs collide) -o embed
 */
#include <collide.h>

#include <stdio.h>
#include <stdlib.h>

/* In metres with Y up: a floor 40 m square, and a wall 4 m high across it at x = 2. */
static const col_vec VERTICES[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20},
                                   {2, 0, -20},   {2, 0, 20},   {2, 4, 20},  {2, 4, -20}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

static void check(col_status status) {
    if (status != COL_OK) {
        fprintf(stderr, "embed: %s\n", col_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void add_level(col_world *world) {
    col_shape mesh;
    check(col_mesh_create(VERTICES, 8, INDICES, 4, NULL, &mesh));
    col_body level = col_body_default("level", mesh);
    check(col_world_put(world, &level, false));
    col_shape_release(&mesh); /* the world holds it now */
}

static void add_player(col_world *world, const char *id, col_vec position) {
    col_shape capsule = col_capsule((col_vec){0, -0.5, 0}, (col_vec){0, 0.5, 0}, 0.4);
    col_mover mover = col_mover_default(6);
    col_body player = col_body_default(id, capsule);
    player.position = position;
    player.mover = &mover;
    check(col_world_put(world, &player, false));
}

static void judge_move(col_world *world, const char *id, col_vec to) {
    col_claim claim = {.body = id, .to = to};
    col_verdict verdict;
    check(col_world_claim(world, &claim, NULL, &verdict));
    if (verdict.reason == COL_ACCEPTED) {
        printf("%s moves to x = %.1f\n", id, verdict.position.x);
    } else {
        printf("%s is held at x = %.1f by %s\n", id, verdict.position.x,
               verdict.blocker ? verdict.blocker : "the rules");
    }
}

static void judge_shot(const col_world *world, const char *id, const char *target, col_vec aim) {
    col_body shooter;
    check(col_world_get(world, id, &shooter));
    col_shot shot = col_shot_default(id, shooter.position, aim);
    shot.target = target;
    col_shot_result result;
    check(col_world_shoot(world, &shot, NULL, &result, NULL));
    if (result.reason == COL_ACCEPTED) {
        printf("%s hits %s at %.1f m\n", id, target, result.first.distance);
    } else {
        printf("%s does not hit %s\n", id, target);
    }
}

int main(void) {
    col_world_options options = col_world_options_default(3);
    col_world *world;
    check(col_world_create(&options, &world));

    check(col_world_begin_edit(world));
    add_level(world);
    add_player(world, "red", (col_vec){0, 0.9, 0});
    add_player(world, "blue", (col_vec){1, 0.9, 10});
    add_player(world, "green", (col_vec){5, 0.9, 0});
    col_world_commit(world);

    check(col_world_begin_tick(world, 1, 0.2));
    judge_move(world, "red", (col_vec){1, 0.9, 0});
    judge_move(world, "blue", (col_vec){3, 0.9, 10}); /* through the wall */
    judge_shot(world, "red", "blue", (col_vec){0.05, 0, 1});
    judge_shot(world, "red", "green", (col_vec){1, 0, 0}); /* behind the wall */
    col_world_commit(world);

    col_world_destroy(world);
    return EXIT_SUCCESS;
}
