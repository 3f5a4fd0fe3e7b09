/* Compares numbers by value, so -0 equals 0. */
#include "api/hosting/same_content.h"

#include "api/schema/mesh_geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool has_counts(const col_mesh *mesh, const mesh_file *file) {
    col_mesh_info info = col_mesh_describe(mesh);
    return info.vertex_count == file->vertex_count && info.triangle_count == file->triangle_count;
}

bool compare_with_triangles(const col_shape *held, const mesh_file *file, bool *same) {
    *same = held->type == COL_MESH && has_counts(held->as.mesh, file);
    if (!*same) {
        return true;
    }
    mesh_copy copy;
    bool is_copied = mesh_copy_take(&copy, held->as.mesh);
    *same = is_copied &&
            memcmp(copy.indices, file->indices, 3 * file->triangle_count * sizeof(uint32_t)) == 0;
    for (size_t i = 0; *same && i < file->vertex_count; i++) {
        col_vec kept = copy.vertices[i];
        col_vec sent = file->vertices[i];
        *same = kept.x == sent.x && kept.y == sent.y && kept.z == sent.z;
    }
    mesh_copy_free(&copy);
    return is_copied;
}

static bool same_grid(col_grid a, col_grid b) {
    return a.columns == b.columns && a.rows == b.rows && a.spacing_x == b.spacing_x &&
           a.spacing_z == b.spacing_z;
}

static bool same_heights(const double *first, const double *second, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (first[i] != second[i] && !(isnan(first[i]) && isnan(second[i]))) {
            return false;
        }
    }
    return true;
}

bool compare_with_heightfield(const col_shape *held, const col_heightfield *sent, bool *same) {
    col_grid grid = col_heightfield_describe(sent).grid;
    *same = held->type == COL_HEIGHTFIELD &&
            same_grid(col_heightfield_describe(held->as.heightfield).grid, grid);
    if (!*same) {
        return true;
    }
    double *kept_row = calloc(2 * grid.columns, sizeof *kept_row);
    if (!kept_row) {
        return false;
    }
    double *sent_row = kept_row + grid.columns;
    for (size_t row = 0; *same && row < grid.rows; row++) {
        col_heightfield_row(held->as.heightfield, row, kept_row);
        col_heightfield_row(sent, row, sent_row);
        *same = same_heights(kept_row, sent_row, grid.columns);
    }
    free(kept_row);
    return true;
}
