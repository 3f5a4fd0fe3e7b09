/*
 * A world for the referee's tests and benchmarks. Callers work with Y up, near the origin and in
 * metres, from time zero; the arena turns that into its own frame, units and clock, and back. A
 * call that should have worked and did not ends the program. There is always a transaction open: at
 * first, an edit.
 */
#ifndef TESTS_UNIT_CORE_REFEREE_ARENA_H
#define TESTS_UNIT_CORE_REFEREE_ARENA_H

#include "core/math/pose.h"

/* The mover that `arena_claim` and its kin act on. */
#define PLAYER "player"

/* With the default jump of 1.25, a mover takes off at 5 and is at the top after half a second. */
#define GRAVITY 10.0

/* What the service lets one claim use. */
enum { GRANTED_WORK = 400000 };

typedef enum arena_frame { PLAIN, TURNED, Z_UP, TILTED, FAR_AND_LATE, ARENA_FRAMES } arena_frame;

typedef struct arena {
    col_world *world;
    int dimensions;
    col_pose frame;
    double metre; /* in the world's units */
    double clock_start;
    double time;
    int64_t last_work; /* of the latest claim or motion */
} arena;

void require_ok(col_status status);

arena arena_open(int dimensions, double gravity, arena_frame setting);
arena arena_open_in_units(int dimensions, double gravity, arena_frame setting, double metre);
void arena_close(arena *place);

/* Commits what is open, and begins a tick. */
void arena_tick(arena *place, double time);

col_vec arena_outward(const arena *place, col_vec point);
col_vec arena_inward(const arena *place, col_vec point);
col_vec arena_direction(const arena *place, col_vec direction);

/* A plain shape in the world's dimensions and units. One that is made of points must be so already.
 */
col_shape arena_shape(const arena *place, col_shape shape);

/* In 2D, these flatten the shape and read the angle off the rotation. */
void arena_put(arena *place, col_body described, bool teleport);
void arena_add(arena *place, const char *id, col_shape shape, col_pose pose);
void arena_box(arena *place, const char *id, col_vec min, col_vec max);
void arena_mover(arena *place, const char *id, col_shape shape, col_vec position,
                 const col_mover *settings);
void arena_place(arena *place, const char *id, col_pose pose, bool teleport);
col_vec arena_position(const arena *place, const char *id);
col_quat arena_rotation(const arena *place, const char *id);

/* A claim gives `rotation` in 2D too. */
col_verdict arena_judge(arena *place, col_claim claim);
col_verdict arena_claim(arena *place, col_vec to);
col_verdict arena_move(arena *place, const char *id, col_vec motion);
col_verdict arena_drop(arena *place, const char *id, col_vec motion);
void arena_push(arena *place, col_vec velocity, double seconds);

/* How deep a body lies in the bodies of the default layer; 0 if it is clear of them. */
double arena_depth(const arena *place, const char *id);

col_quat turn_about(col_vec axis, double angle);

#endif
