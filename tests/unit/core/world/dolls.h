/* Seeded bodies with posed hitboxes, and the plain compounds that they must answer as. */
#ifndef TESTS_UNIT_CORE_WORLD_DOLLS_H
#define TESTS_UNIT_CORE_WORLD_DOLLS_H

#include "tests/unit/core/specimens.h"

enum { DOLL_PARTS = 11, DOLL_NUMBERS = DOLL_PARTS * COL_POSE_NUMBERS(3) };

typedef struct skeleton {
    col_shape parts[DOLL_PARTS];
    col_shape hitboxes;
} skeleton;

skeleton any_skeleton(int dimensions);
void skeleton_free(skeleton *bones);
/* Its parts at other poses, as a compound for the caller to release. */
col_shape skeleton_rebuilt(const skeleton *bones, const col_pose poses[DOLL_PARTS]);

/* Poses that reach far beyond the parts' own, and the numbers that give them. */
void any_hitbox_poses(int dimensions, col_pose poses[DOLL_PARTS], double numbers[DOLL_NUMBERS]);

/* A small body with those hitboxes. */
col_body doll_of(const char *id, const col_shape *hitboxes);

#endif
