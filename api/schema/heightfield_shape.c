/* Reads a `heightfield` shape: rows of heights, and their spacing. */
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"
#include "api/wire/arena.h"

#include <math.h>

/* Checks every row before any memory is taken for them. */
static bool count_samples(field rows, col_grid *grid) {
    if (!read_array(rows, SIZE_MAX, &grid->rows)) {
        return false;
    }
    if (grid->rows < 2) {
        return refuse(rows, "needs at least two rows, each an array of heights.");
    }
    grid->columns = node_length(node_item(rows.node, 0));
    for (size_t i = 0; i < grid->rows; i++) {
        field row = item_at(&rows, i);
        size_t length = 0;
        if (!read_array(row, SIZE_MAX, &length)) {
            return false;
        }
        if (length != grid->columns) {
            return refuse(row, "has %zu heights, and the first row has %zu. Make them equal.",
                          length, grid->columns);
        }
    }
    return grid->columns >= 2 || refuse(item_at(&rows, 0), "needs at least two heights.");
}

/* Those in holes count too, as they take as much memory. */
static bool check_triangle_count(field rows, const col_grid *grid) {
    size_t count = 2 * (grid->columns - 1) * (grid->rows - 1);
    size_t limit = budget_of(rows)->limits->mesh_triangles;
    if (count <= limit) {
        return true;
    }
    refuse(rows, "make %zu triangles, and the limit is %zu. Split the field, or store a heightmap.",
           count, limit);
    return recode(budget_of(rows), PROBLEM_TOO_COMPLEX);
}

static bool read_spacing(field value, col_grid *grid) {
    col_vec spacing = {1, 1, 0};
    if (!read_extents(value, 2, &spacing)) {
        return false;
    }
    if (spacing.x == 0 || spacing.y == 0) {
        return refuse(value, "has a zero. Give the distance between columns, and between rows.");
    }
    double extent =
        fmax(spacing.x * (double)(grid->columns - 1), spacing.y * (double)(grid->rows - 1));
    if (extent > COL_MAX_COORDINATE) {
        return refuse(value, "makes the field %g long, and the limit is %g. Use larger units.",
                      extent, COL_MAX_COORDINATE);
    }
    grid->spacing_x = spacing.x;
    grid->spacing_z = spacing.y;
    return true;
}

/* A null becomes a NaN. */
static bool read_row(field row, size_t columns, double *heights) {
    bool read = budget_spend(budget_of(row), columns);
    for (size_t i = 0; read && i < columns; i++) {
        field height = item_at(&row, i);
        heights[i] = NAN;
        read = !is_given(height) || read_coordinate(height, &heights[i]);
    }
    return read;
}

static bool read_heights(field rows, const col_grid *grid, double **heights) {
    *heights = arena_array(grid->rows, grid->columns * sizeof **heights);
    if (!*heights) {
        return budget_out_of_memory(budget_of(rows));
    }
    bool read = true;
    for (size_t i = 0; read && i < grid->rows; i++) {
        read = read_row(item_at(&rows, i), grid->columns, *heights + i * grid->columns);
    }
    return read;
}

bool read_heightfield_shape(field value, shape_rules rules, col_shape *shape) {
    (void)rules;
    field rows = needed(&value, "heights");
    col_grid grid = {0};
    double *heights = NULL;
    if (!count_samples(rows, &grid) || !check_triangle_count(rows, &grid) ||
        !read_spacing(optional(&value, "spacing"), &grid) || !read_heights(rows, &grid, &heights)) {
        return false;
    }
    col_status status = col_heightfield_create(&grid, heights, &budget_of(value)->work, shape);
    return check_status(rows, status) && reader_own_shape(value.reader, shape);
}
