/* A level with a thing that moves: a shuttle, lift, seesaw, turntable or door, on a wide floor. */
#ifndef TESTS_UNIT_CORE_REFEREE_MACHINERY_H
#define TESTS_UNIT_CORE_REFEREE_MACHINERY_H

#include "tests/unit/core/referee/level.h"

typedef enum machine_kind {
    SHUTTLE,
    LIFT,
    SEESAW,
    SLIDING_DOOR,
    TURNTABLE,
    SWINGING_DOOR,
    MACHINE_KINDS
} machine_kind;

/* It swings to and fro about its home, along a line or round an axis or both. */
typedef struct machine {
    col_vec home, stroke, axis;
    double swing; /* in radians */
    double pace;  /* of the cycle, in radians a second */
    bool jerky;   /* it keeps one speed and turns back at once */
} machine;

/* The body's id. */
#define MACHINE "machine"

/* Builds the floor and one machine, at the origin. Returns a clear place above it. */
col_vec machine_build(machine *built, arena *place, variant kind, dice *chance);

col_pose machine_pose(const machine *built, double time);

/* How far it takes a point that is fixed to it, between two times. */
col_vec machine_carry(const machine *built, col_vec point, double from, double to);

#endif
