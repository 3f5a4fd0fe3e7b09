/* A small world with one viewer and one target, for tests of what hides the one from the other. */
#ifndef TESTS_UNIT_CORE_VISIBILITY_STAGE_H
#define TESTS_UNIT_CORE_VISIBILITY_STAGE_H

#include "core/math/bounds.h"
#include "tests/unit/core/specimens.h"

#define VIEWER "viewer"
#define TARGET "target"

/* An edit is open throughout. Scenery is given in `outlook`, whose origin is the eye. */
typedef struct stage {
    col_world *world;
    int dimensions;
    col_pose outlook;
    bounds box; /* the target's, in the world's frame */
    int scenery_count;
} stage;

/* The viewer is a point, and the target a box round a place in the outlook. */
stage stage_open(int dimensions, col_pose outlook, col_vec center, col_vec half);
/* At the origin, with a target of a player's size 10 along x. */
stage stage_open_plain(int dimensions);
void stage_close(stage *scene);

/* Flattens a plain shape in 2D, and releases any other. */
void stage_add(stage *scene, col_shape shape, col_pose pose);
void stage_add_box(stage *scene, col_vec min, col_vec max);

col_visibility stage_question(const stage *scene);
bool stage_sees_with(const stage *scene, col_visibility asked, const col_filter *filter);
bool stage_sees(const stage *scene);

/* The unit of the tolerances: 1e-5 of the box's diagonal. */
double stage_grain(const stage *scene);

#endif
