/*
 * A grid of heights. Culling reads only *codes*, which are the heights in 16 bits, and the ranges
 * of those in ever larger squares of cells. A heightmap's codes are its samples.
 */
#ifndef CORE_SHAPE_HEIGHTFIELD_H
#define CORE_SHAPE_HEIGHTFIELD_H

#include "core/shape/composite.h"

enum {
    FIELD_WIDTH_BITS = 2,
    FIELD_WIDTH = 1 << FIELD_WIDTH_BITS, /* a square has this many of the level below to a side */
    FIELD_MAX_SAMPLES = 1 << 30,         /* so that a triangle's number fits 32 bits */
    FIELD_MAX_LEVELS = 15,
    FIELD_CODE_BITS = 16,
    FIELD_TOP_CODE = UINT16_MAX
};

/* The least code in the low half, and the greatest in the high. Inside out with no triangles. */
typedef uint32_t code_range;

typedef struct field_level {
    size_t columns, rows;   /* of squares */
    float width_x, width_z; /* of each */
    code_range *ranges;     /* NULL at level 0, whose squares are the cells */
} field_level;

/* Codes and ranges are read FIELD_WIDTH at a time, so that many spare ones follow the last. */
struct col_heightfield {
    composite whole;
    col_grid grid;
    size_t triangle_count;
    double *heights; /* NULL for a heightmap */
    uint16_t *codes;
    double bottom, span; /* code 0 stands for the first, and the top code for their sum */
    double margin;       /* no point lies farther outside its square, as that is given in floats */
    float code_height;   /* the span's share for each code */
    double cells_per_x, cells_per_z; /* the inverses of the spacings */
    int level_count;                 /* the last level has at most FIELD_WIDTH squares to a side */
    field_level levels[FIELD_MAX_LEVELS];
};

static inline double heightmap_height(const col_heightfield *field, uint16_t code) {
    return (double)code / FIELD_TOP_CODE * field->span;
}

/* Its height is not a number at a hole. */
static inline col_vec heightfield_point(const col_heightfield *field, size_t column, size_t row) {
    size_t sample = row * field->grid.columns + column;
    double height =
        field->heights ? field->heights[sample] : heightmap_height(field, field->codes[sample]);
    return vec((double)column * field->grid.spacing_x, height, (double)row * field->grid.spacing_z);
}

/* Each of its two triangles, or halves, has the diagonal and one of the sides. */
typedef struct field_cell {
    col_vec start, end; /* of the diagonal */
    col_vec sides[2];
} field_cell;

static inline field_cell heightfield_cell(const col_heightfield *field, size_t column, size_t row) {
    return (field_cell){
        heightfield_point(field, column, row),
        heightfield_point(field, column + 1, row + 1),
        {heightfield_point(field, column, row + 1), heightfield_point(field, column + 1, row)}};
}

static inline bool field_cell_has(const field_cell *cell, int half) {
    return !isnan(cell->start.y + cell->end.y + cell->sides[half].y);
}

static inline bounds field_cell_bounds(const field_cell *cell, int half) {
    return bounds_of_triangle(cell->start, cell->end, cell->sides[half]);
}

void heightfield_walk(const composite *whole, piece_walk *walk);

#endif
