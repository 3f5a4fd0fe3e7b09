/* Seeded random shapes, of the kinds that are hard to get right. */
#ifndef TESTS_UNIT_CORE_SPECIMENS_H
#define TESTS_UNIT_CORE_SPECIMENS_H

#include "tests/unit/core/numbers.h"

enum { MAX_SPECIMEN_POINTS = 8, BOUNDED_TYPE_COUNT = 11 };

typedef enum setting {
    GENERIC,
    ON_GRID,         /* whole numbers and quarter turns: touching, parallel and degenerate */
    NEARLY_PARALLEL, /* the same, turned by a hair */
    HUGE_OR_TINY,
    SETTING_COUNT
} setting;

/* A shape, and the same again as plain points and a radius for brute force to work on.
 * A cylinder or cone is its points spun about Y. */
typedef struct specimen {
    col_shape shape;
    col_vec points[MAX_SPECIMEN_POINTS]; /* in the shape's own frame */
    int count;
} specimen;

static inline bool type_is_curved(col_shape_type type) {
    return type == COL_CYLINDER || type == COL_CONE;
}

extern const col_shape_type BOUNDED_TYPES[BOUNDED_TYPE_COUNT];

/* `rounds`, times the variable PROPERTY_ROUNDS if it is set for a longer search. */
int property_rounds(int rounds);

col_vec any_vector(int dimensions, double size);
col_vec any_direction(int dimensions);
col_quat any_rotation(int dimensions);
col_pose any_pose(int dimensions, double size);
col_vec vector_in(setting kind, int dimensions, double size);

/* The caller releases its shape. A 2D lozenge, cylinder or cone is a capsule. */
specimen specimen_of(col_shape_type type, setting kind, int dimensions);
specimen any_specimen(setting kind, int dimensions);

/* A soup of small triangles. The caller releases it. */
col_shape any_mesh(size_t triangle_count, double size);

void print_specimen(const char *name, const specimen *shown);

#endif
