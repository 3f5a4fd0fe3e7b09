/* A world beside a plain model of it: a full copy of every body at every tick. */
#ifndef TESTS_UNIT_CORE_WORLD_MODEL_H
#define TESTS_UNIT_CORE_WORLD_MODEL_H

#include "tests/unit/core/specimens.h"

enum { MODEL_BODIES = 48, MODEL_SHAPES = 12, MODEL_TICKS = 90 };

typedef struct model_body {
    bool exists, trigger;
    int shape, layer;
    col_pose pose;
    double angle;
    col_pose arrival; /* where the smooth move from the tick before ended */
    bool jumped;
} model_body;

typedef struct model_tick {
    double time;
    model_body bodies[MODEL_BODIES];
} model_tick;

typedef struct model {
    col_world *world;
    int dimensions;
    col_shape shapes[MODEL_SHAPES];
    char ids[MODEL_BODIES][16];
    model_tick ticks[MODEL_TICKS];
    int count;
} model;

extern const char *const MODEL_LAYERS[2];

model *model_create(int dimensions, double start_time);
void model_destroy(model *twin);

/*
 * Makes random changes in a tick or an edit, and commits them or, if `keep` is false or one fails,
 * rolls them back. Returns the failure.
 */
col_status model_advance(model *twin, bool keep);

/* False if the body did not exist then. */
bool model_body_at(const model *twin, int number, double time, model_body *found, col_shape *shape);

/* Checks every kind of query at one time against a scan of the model. */
void model_check(const model *twin, double time);

#endif
