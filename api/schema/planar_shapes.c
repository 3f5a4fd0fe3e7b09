/* Reads the 2D shapes that are built from a list: polygons, polylines and tiles. */
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"
#include "api/wire/arena.h"

#include <math.h>

/* For reading them. The core counts the work of building the shape. */
enum { WORK_PER_POINT = 2, CELLS_PER_WORK_UNIT = 2 };

typedef struct tile_grid {
    bool *solid;
    size_t columns, rows;
} tile_grid;

static bool read_outline(field list, col_vec **points, size_t *count) {
    return read_vectors(list, budget_of(list)->limits->hull_points, points, count) &&
           budget_spend(budget_of(list), *count * WORK_PER_POINT);
}

bool read_polygon(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    field list = needed(&value, "points");
    col_vec *points = NULL;
    size_t count = 0;
    if (!read_outline(list, &points, &count)) {
        return false;
    }
    if (count == 0) {
        return refuse(list, "is empty. Give at least one point.");
    }
    col_status status = col_polygon_create_within(points, count, &budget_of(list)->work, shape);
    if (status == COL_CONCAVE) {
        return refuse(list, "make an outline that crosses itself. List the corners in order, or "
                            "split it into a `compound` of polygons.");
    }
    return check_status(list, status) && reader_own_shape(value.reader, shape);
}

bool read_polyline(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    field list = needed(&value, "points");
    col_vec *points = NULL;
    size_t count = 0;
    if (!read_outline(list, &points, &count)) {
        return false;
    }
    if (count < 2) {
        return refuse(list, "makes no segment. Give at least two points.");
    }
    return check_status(list, col_polyline_create(points, count, &budget_of(list)->work, shape)) &&
           reader_own_shape(value.reader, shape);
}

static bool read_cell(field cell, bool *solid) {
    if (node_is(cell.node, NODE_TRUE) || node_is(cell.node, NODE_FALSE)) {
        return read_bool(cell, solid);
    }
    double number = 0;
    bool is_number = node_is(cell.node, NODE_INTEGER) || node_is(cell.node, NODE_LONG_INTEGER) ||
                     node_is(cell.node, NODE_REAL);
    if (is_number && !read_number(cell, &number)) {
        return false;
    }
    *solid = number != 0;
    return (is_number && number == floor(number)) ||
           refuse(cell, "must be a whole number, true or false. 0 and false are empty.");
}

static bool read_row(field row, const tile_grid *grid, bool *solid) {
    size_t count = 0;
    if (!read_array(row, SIZE_MAX, &count)) {
        return false;
    }
    if (count != grid->columns) {
        return refuse(row, "has %zu cells, and the first row has %zu. Make the rows equally long.",
                      count, grid->columns);
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_cell(item_at(&row, i), &solid[i])) {
            return false;
        }
    }
    return budget_spend(budget_of(row), 1 + count / CELLS_PER_WORK_UNIT);
}

static bool measure_grid(field cells, tile_grid *grid) {
    if (!read_array(cells, SIZE_MAX, &grid->rows) ||
        (grid->rows > 0 && !read_array(item_at(&cells, 0), SIZE_MAX, &grid->columns))) {
        return false;
    }
    size_t limit = budget_of(cells)->limits->mesh_triangles;
    if (grid->rows > 0 && grid->columns > limit / grid->rows) {
        refuse(cells, "has %zu rows of %zu cells, and the limit is %zu cells. Split the map.",
               grid->rows, grid->columns, limit);
        return recode(budget_of(cells), PROBLEM_TOO_COMPLEX);
    }
    return true;
}

static bool read_cells(field cells, tile_grid *grid) {
    if (!measure_grid(cells, grid)) {
        return false;
    }
    grid->solid = arena_array(grid->rows * grid->columns + 1, sizeof *grid->solid);
    if (!grid->solid) {
        return budget_out_of_memory(budget_of(cells));
    }
    for (size_t row = 0; row < grid->rows; row++) {
        if (!read_row(item_at(&cells, row), grid, grid->solid + row * grid->columns)) {
            return false;
        }
    }
    return grid->columns > 0 || refuse(cells, "has no cells. Give at least one row of one cell.");
}

static bool read_cell_size(field value, const tile_grid *grid, col_vec *size) {
    if (!read_extents(value, 2, size)) {
        return false;
    }
    if (size->x == 0 || size->y == 0) {
        return refuse(value, "has a zero. Give a cell's width and height, both above 0.");
    }
    double span = fmax(size->x * (double)grid->columns, size->y * (double)grid->rows);
    return span <= COL_MAX_COORDINATE ||
           refuse(value, "makes the tiles %g across, which is too large. Keep within 1e9.", span);
}

bool read_tiles(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    field cells = needed(&value, "cells");
    tile_grid grid = {0};
    col_vec size = {0};
    return read_cells(cells, &grid) && read_cell_size(needed(&value, "size"), &grid, &size) &&
           check_status(cells, col_tiles_create(grid.solid, grid.columns, grid.rows, size.x, size.y,
                                                &budget_of(cells)->work, shape)) &&
           reader_own_shape(value.reader, shape);
}
