/*
 * A grid that is mostly empty is halved, so the cost does not grow with the distance between
 * chunks.
 */
#include "api/import/tiled/grids.h"

#include "api/import/tiled/bodies.h"
#include "api/wire/arena.h"

#include <stdlib.h>

enum {
    SMALL_LAYER_CELLS = 256 * 256, /* always worth keeping whole */
    ROOM_PER_LISTED_CELL = 4,
    SMALL_GRID_CELLS = 16 * 16,
    ROOM_PER_FILLED_CELL = 16,
    CELLS_PER_WORK = 8
};

static size_t columns_of(const tiled_grid *grid) {
    return (size_t)((int64_t)grid->last.column - grid->first.column + 1);
}

static size_t rows_of(const tiled_grid *grid) {
    return (size_t)((int64_t)grid->last.row - grid->first.row + 1);
}

static uint64_t area_of(const tiled_grid *grid) {
    return (uint64_t)columns_of(grid) * rows_of(grid);
}

static void take_in(tiled_grid *grid, tiled_cell cell) {
    grid->first.column = cell.column < grid->first.column ? cell.column : grid->first.column;
    grid->first.row = cell.row < grid->first.row ? cell.row : grid->first.row;
    grid->last.column = cell.column > grid->last.column ? cell.column : grid->last.column;
    grid->last.row = cell.row > grid->last.row ? cell.row : grid->last.row;
}

static tiled_grid grid_round(tiled_cell *cells, size_t count) {
    tiled_grid grid = {.first = cells[0], .last = cells[0], .cells = cells, .count = count};
    for (size_t i = 1; i < count; i++) {
        take_in(&grid, cells[i]);
    }
    return grid;
}

static bool is_in_first_half(const tiled_grid *grid, tiled_cell cell) {
    if (columns_of(grid) > rows_of(grid)) {
        return (size_t)((int64_t)cell.column - grid->first.column) < columns_of(grid) / 2;
    }
    return (size_t)((int64_t)cell.row - grid->first.row) < rows_of(grid) / 2;
}

/* Moves the cells of the first half to the front, and counts them. */
static size_t sort_into_halves(const tiled_grid *grid) {
    size_t count = 0;
    for (size_t i = 0; i < grid->count; i++) {
        tiled_cell cell = grid->cells[i];
        if (is_in_first_half(grid, cell)) {
            grid->cells[i] = grid->cells[count];
            grid->cells[count++] = cell;
        }
    }
    return count;
}

static bool add_grid(tiled_reader *reader, tiled_grid grid, tiled_grid **first) {
    grid.next = *first;
    *first = arena_allocate(sizeof grid);
    if (!*first) {
        return tiled_out_of_memory(reader);
    }
    **first = grid;
    return true;
}

static bool add_dense_grids(tiled_reader *reader, tiled_grid grid, tiled_grid **first) {
    if (area_of(&grid) <= SMALL_GRID_CELLS + ROOM_PER_FILLED_CELL * grid.count) {
        return add_grid(reader, grid, first);
    }
    size_t half = sort_into_halves(&grid);
    return tiled_spend(reader, 1 + grid.count / CELLS_PER_WORK) &&
           add_dense_grids(reader, grid_round(grid.cells + half, grid.count - half), first) &&
           add_dense_grids(reader, grid_round(grid.cells, half), first);
}

static bool check_area(tiled_reader *reader, const tiled_grid *first) {
    size_t limit = reader->budget->limits->mesh_triangles;
    uint64_t area = 0;
    for (const tiled_grid *grid = first; grid; grid = grid->next) {
        area += area_of(grid);
    }
    return area <= limit ||
           tiled_fail(reader, PROBLEM_TOO_COMPLEX,
                      "its tiles spread over more than the limit of %zu cells. Split it into "
                      "several layers, or raise --max-mesh-triangles.",
                      limit);
}

bool tiled_plan_grids(tiled_reader *reader, tiled_cell *cells, size_t count, size_t listed_count,
                      tiled_grid **first) {
    *first = NULL;
    if (count == 0) {
        return true;
    }
    /* Where it can, a grid starts where the map does, so that a hit's `cell` is Tiled's own. */
    tiled_grid tight = grid_round(cells, count);
    tiled_grid whole = tight;
    take_in(&whole, (tiled_cell){0, 0});
    if (area_of(&whole) <= SMALL_LAYER_CELLS + ROOM_PER_LISTED_CELL * listed_count &&
        area_of(&whole) <= reader->budget->limits->mesh_triangles) {
        return add_grid(reader, whole, first);
    }
    return add_dense_grids(reader, tight, first) && check_area(reader, *first);
}

static void write_rows(tiled_reader *reader, const tiled_grid *grid, const bool *is_filled) {
    value_writer *out = reader->output.bodies;
    size_t columns = columns_of(grid);
    begin_array(out, "cells");
    for (size_t row = 0; row < rows_of(grid) && tiled_spend(reader, columns); row++) {
        begin_array(out, NULL);
        for (size_t column = 0; column < columns; column++) {
            write_integer(out, NULL, is_filled[row * columns + column]);
        }
        end_array(out);
    }
    end_array(out);
    tiled_check_buffer(reader, out->buffer);
}

void tiled_write_grid(tiled_reader *reader, const char *key, const tiled_grid *grid) {
    bool *is_filled = calloc(area_of(grid), sizeof *is_filled);
    if (!is_filled) {
        tiled_out_of_memory(reader);
        return;
    }
    for (size_t i = 0; i < grid->count; i++) {
        int64_t column = (int64_t)grid->cells[i].column - grid->first.column;
        int64_t row = (int64_t)grid->cells[i].row - grid->first.row;
        is_filled[(size_t)row * columns_of(grid) + (size_t)column] = true;
    }
    value_writer *out = reader->output.bodies;
    col_vec size = reader->cell_size;
    begin_object(out, key);
    write_text(out, "type", "tiles");
    tiled_write_point(out, "size", size);
    tiled_write_point(out, "position",
                      (col_vec){grid->first.column * size.x, grid->first.row * size.y, 0});
    write_rows(reader, grid, is_filled);
    end_object(out);
    free(is_filled);
}
