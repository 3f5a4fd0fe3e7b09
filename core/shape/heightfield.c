/* Making and describing heightfields. */
#include "core/shape/heightfield.h"

#include "core/base/heap.h"
#include "core/base/pages.h"
#include "core/base/work.h"

#include <stdlib.h>
#include <string.h>

/* How many of each take about a unit of work to build. */
enum { HEIGHTS_PER_UNIT = 2, SAMPLES_PER_UNIT = 16 };

/* Covers the few roundings to floats in a square's bounds, as a share of the field's size. */
#define FLOAT_SLACK 0x1p-21

static const code_range NO_TRIANGLES = FIELD_TOP_CODE;

static void destroy_heightfield(composite *whole) {
    col_heightfield *field = (col_heightfield *)whole;
    for (int level = 0; level < field->level_count; level++) {
        free(field->levels[level].ranges);
    }
    free(field->heights);
    free(field->codes);
    free(field);
}

static const composite_kind HEIGHTFIELD = {.type = COL_HEIGHTFIELD,
                                           .is_surface = true,
                                           .walk = heightfield_walk,
                                           .destroy = destroy_heightfield};

static size_t sample_count(const col_grid *grid) {
    return grid->columns * grid->rows;
}

static col_vec far_corner(const col_grid *grid) {
    return vec((double)(grid->columns - 1) * grid->spacing_x, 0,
               (double)(grid->rows - 1) * grid->spacing_z);
}

static bool grid_is_valid(const col_grid *grid) {
    return grid->columns >= 2 && grid->rows >= 2 &&
           grid->columns <= FIELD_MAX_SAMPLES / grid->rows && grid->spacing_x > 0 &&
           grid->spacing_z > 0 && vec_is_valid(far_corner(grid), 3);
}

/* Room for `count` items and the spare ones, which are zero. Counts it in the field's memory. */
static void *allocate_items(col_heightfield *field, size_t count, size_t item_size) {
    const size_t alignment = 2 * sizeof(double);
    size_t used = count * item_size;
    size_t size = (used + FIELD_WIDTH * item_size + alignment - 1) / alignment * alignment;
    char *items = pages_allocate(alignment, size);
    if (items) {
        memset(items + used, 0, size - used);
        field->whole.bytes += heap_bytes(size);
    }
    return items;
}

static code_range range_of(uint32_t least, uint32_t greatest) {
    return least | greatest << FIELD_CODE_BITS;
}

static code_range range_union(code_range first, code_range second) {
    uint16_t least = (uint16_t)first < (uint16_t)second ? (uint16_t)first : (uint16_t)second;
    return range_of(least, (first > second ? first : second) >> FIELD_CODE_BITS);
}

/* The squares of the level below that one square covers. The ends are not among them. */
typedef struct square_range {
    size_t column, row, end_column, end_row;
} square_range;

static square_range squares_under(const field_level *below, size_t column, size_t row) {
    size_t end_column = (column + 1) * FIELD_WIDTH;
    size_t end_row = (row + 1) * FIELD_WIDTH;
    return (square_range){column * FIELD_WIDTH, row * FIELD_WIDTH,
                          end_column < below->columns ? end_column : below->columns,
                          end_row < below->rows ? end_row : below->rows};
}

static bool has_triangles(const col_heightfield *field, square_range cells) {
    for (size_t row = cells.row; row < cells.end_row; row++) {
        for (size_t column = cells.column; column < cells.end_column; column++) {
            field_cell cell = heightfield_cell(field, column, row);
            if (field_cell_has(&cell, 0) || field_cell_has(&cell, 1)) {
                return true;
            }
        }
    }
    return false;
}

static code_range range_of_cells(const col_heightfield *field, square_range cells) {
    if (field->heights && !has_triangles(field, cells)) {
        return NO_TRIANGLES;
    }
    uint32_t least = FIELD_TOP_CODE;
    uint32_t greatest = 0;
    for (size_t row = cells.row; row <= cells.end_row; row++) {
        const uint16_t *codes = &field->codes[row * field->grid.columns];
        for (size_t column = cells.column; column <= cells.end_column; column++) {
            least = codes[column] < least ? codes[column] : least;
            greatest = codes[column] > greatest ? codes[column] : greatest;
        }
    }
    return range_of(least, greatest);
}

static code_range range_of_squares(const field_level *level, square_range squares) {
    code_range all = NO_TRIANGLES;
    for (size_t row = squares.row; row < squares.end_row; row++) {
        for (size_t column = squares.column; column < squares.end_column; column++) {
            all = range_union(all, level->ranges[row * level->columns + column]);
        }
    }
    return all;
}

static void fill_level(const col_heightfield *field, const field_level *below,
                       const field_level *level) {
    for (size_t row = 0; row < level->rows; row++) {
        for (size_t column = 0; column < level->columns; column++) {
            square_range under = squares_under(below, column, row);
            level->ranges[row * level->columns + column] =
                below->ranges ? range_of_squares(below, under) : range_of_cells(field, under);
        }
    }
}

static col_status build_levels(col_heightfield *field) {
    field_level *below = &field->levels[0];
    *below = (field_level){field->grid.columns - 1, field->grid.rows - 1,
                           (float)field->grid.spacing_x, (float)field->grid.spacing_z, NULL};
    field->level_count = 1;
    while (below->columns > FIELD_WIDTH || below->rows > FIELD_WIDTH) {
        field_level *level = &field->levels[field->level_count++];
        level->columns = (below->columns + FIELD_WIDTH - 1) / FIELD_WIDTH;
        level->rows = (below->rows + FIELD_WIDTH - 1) / FIELD_WIDTH;
        level->width_x = below->width_x * FIELD_WIDTH;
        level->width_z = below->width_z * FIELD_WIDTH;
        level->ranges = allocate_items(field, level->columns * level->rows, sizeof(code_range));
        if (!level->ranges) {
            return COL_NO_MEMORY;
        }
        fill_level(field, below, level);
        below = level;
    }
    return COL_OK;
}

static void measure_triangles(col_heightfield *field) {
    for (size_t row = 0; row + 1 < field->grid.rows; row++) {
        for (size_t column = 0; column + 1 < field->grid.columns; column++) {
            field_cell cell = heightfield_cell(field, column, row);
            for (int half = 0; half < 2; half++) {
                if (field_cell_has(&cell, half)) {
                    field->whole.box =
                        bounds_union(field->whole.box, field_cell_bounds(&cell, half));
                    field->triangle_count++;
                }
            }
        }
    }
}

/* A hole repeats the code before it, which is unlikely to widen the ranges that it falls in. */
static void encode_heights(col_heightfield *field) {
    if (field->triangle_count > 0) {
        field->bottom = field->whole.box.min.y;
        field->span = field->whole.box.max.y - field->bottom;
    }
    field->margin = field->span / FIELD_TOP_CODE;
    uint16_t code = 0;
    for (size_t i = 0; i < sample_count(&field->grid); i++) {
        if (field->span > 0 && !isnan(field->heights[i])) {
            double share = clamp((field->heights[i] - field->bottom) / field->span, 0, 1);
            code = (uint16_t)(share * FIELD_TOP_CODE);
        }
        field->codes[i] = code;
    }
}

static col_status fill_from_heights(col_heightfield *field, const double *heights) {
    size_t count = sample_count(&field->grid);
    for (size_t i = 0; i < count; i++) {
        if (fabs(heights[i]) > COL_MAX_COORDINATE) {
            return COL_INVALID;
        }
    }
    field->heights = allocate_items(field, count, sizeof *heights);
    if (!field->heights) {
        return COL_NO_MEMORY;
    }
    memcpy(field->heights, heights, count * sizeof *heights);
    measure_triangles(field);
    encode_heights(field);
    return build_levels(field);
}

static col_status fill_from_samples(col_heightfield *field, const uint16_t *samples, double top) {
    memcpy(field->codes, samples, sample_count(&field->grid) * sizeof *samples);
    field->span = top;
    col_status status = build_levels(field);
    if (status != COL_OK) {
        return status;
    }
    const field_level *last = &field->levels[field->level_count - 1];
    square_range everything = squares_under(last, 0, 0);
    code_range all =
        last->ranges ? range_of_squares(last, everything) : range_of_cells(field, everything);
    field->whole.box = (bounds){vec_all(0), far_corner(&field->grid)};
    field->whole.box.min.y = heightmap_height(field, (uint16_t)all);
    field->whole.box.max.y = heightmap_height(field, (uint16_t)(all >> FIELD_CODE_BITS));
    field->triangle_count = 2 * field->levels[0].columns * field->levels[0].rows;
    return COL_OK;
}

/* Makes a field with room for its codes, once the work of all of it has been allowed. */
static col_status begin_field(const col_grid *grid, size_t samples_per_unit, col_work *work,
                              col_heightfield **made) {
    if (!grid_is_valid(grid)) {
        return COL_INVALID;
    }
    if (!work_spend(work, 1 + (int64_t)(sample_count(grid) / samples_per_unit))) {
        return COL_TOO_COMPLEX;
    }
    col_heightfield *field = calloc(1, sizeof *field);
    if (!field) {
        return COL_NO_MEMORY;
    }
    composite_begin(&field->whole, &HEIGHTFIELD, 3);
    field->whole.bytes = heap_bytes(sizeof *field);
    field->grid = *grid;
    field->codes = allocate_items(field, sample_count(grid), sizeof *field->codes);
    if (!field->codes) {
        free(field);
        return COL_NO_MEMORY;
    }
    *made = field;
    return COL_OK;
}

static col_status finish_field(col_heightfield *field, col_status status, col_shape *shape) {
    field->margin += FLOAT_SLACK * greater(vec_magnitude(far_corner(&field->grid)), field->span);
    field->code_height = (float)(field->span / FIELD_TOP_CODE);
    field->cells_per_x = lesser(1 / field->grid.spacing_x, DBL_MAX);
    field->cells_per_z = lesser(1 / field->grid.spacing_z, DBL_MAX);
    return composite_finish(&field->whole, status, shape);
}

col_status col_heightfield_create(const col_grid *grid, const double *heights, col_work *work,
                                  col_shape *shape) {
    col_heightfield *field = NULL;
    col_status status = begin_field(grid, HEIGHTS_PER_UNIT, work, &field);
    if (status != COL_OK) {
        return status;
    }
    return finish_field(field, fill_from_heights(field, heights), shape);
}

col_status col_heightmap_create(const col_grid *grid, const uint16_t *samples, double top,
                                col_work *work, col_shape *shape) {
    col_heightfield *field = NULL;
    col_status status =
        length_is_valid(top) ? begin_field(grid, SAMPLES_PER_UNIT, work, &field) : COL_INVALID;
    if (status != COL_OK) {
        return status;
    }
    return finish_field(field, fill_from_samples(field, samples, top), shape);
}

void col_heightfield_mark_shared(col_heightfield *heightfield) {
    heightfield->whole.is_shared = true;
}

col_heightfield_info col_heightfield_describe(const col_heightfield *heightfield) {
    return (col_heightfield_info){
        .grid = heightfield->grid,
        .triangle_count = heightfield->triangle_count,
        .min = heightfield->whole.box.min,
        .max = heightfield->whole.box.max,
        .bytes = heightfield->whole.bytes,
        .is_heightmap = !heightfield->heights,
        .top = heightfield->heights ? 0 : heightfield->span,
    };
}

void col_heightfield_row(const col_heightfield *heightfield, size_t row, double *heights) {
    for (size_t column = 0; column < heightfield->grid.columns; column++) {
        heights[column] = heightfield_point(heightfield, column, row).y;
    }
}

void col_heightmap_row(const col_heightfield *heightfield, size_t row, uint16_t *samples) {
    size_t columns = heightfield->grid.columns;
    memcpy(samples, &heightfield->codes[row * columns], columns * sizeof *samples);
}
