/* Lays out a heightmap's grid, and reads the two plain formats: r16 and JSON. */
#include "api/import/heightmap.h"

#include "api/import/data_uri.h"

#include <math.h>

#define HEIGHTS_FORM "{\"heights\": [[0, 1], [2, null], ...], \"spacing\": [x, z]}"

enum { SAMPLES_PER_WORK = 8 };

static bool check_grid(mesh_builder *builder, size_t columns, size_t rows) {
    const mesh_file_options *options = builder->options;
    if (options->z_up) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "A heightmap's heights always run along Y. Leave out ?up=z.");
    }
    if (columns < 2 || rows < 2) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The heightmap has %zu by %zu samples, and so no cell. Give it at least 2 "
                         "by 2.",
                         columns, rows);
    }
    return columns <= options->max_samples / rows ||
           mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                     "The heightmap has %zu by %zu samples, and the limit is %zu in all. Export it "
                     "at a lower resolution, or split it into several.",
                     columns, rows, options->max_samples);
}

/* Applies the options' scale to the spacing. */
static bool set_grid(mesh_builder *builder, col_grid grid) {
    grid.spacing_x *= builder->options->scale;
    grid.spacing_z *= builder->options->scale;
    double reach =
        fmax(grid.spacing_x * (double)(grid.columns - 1), grid.spacing_z * (double)(grid.rows - 1));
    if (grid.spacing_x == 0 || grid.spacing_z == 0 || reach > COL_MAX_COORDINATE) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "After scaling, the heightmap's samples lie %g by %g apart and reach to "
                         "%g. They must be apart, and within 1e9: change its size or ?scale=.",
                         grid.spacing_x, grid.spacing_z, reach);
    }
    builder->file->heightmap.grid = grid;
    return true;
}

static bool scale_height(mesh_builder *builder, double *height) {
    col_vec point = {.y = *height};
    bool in_range = mesh_convert_point(builder, &point);
    *height = point.y;
    return in_range;
}

/* The file owns what this gives, or NULL. */
static void *allocate_grid(mesh_builder *builder, size_t sample_size) {
    const col_grid *grid = &builder->file->heightmap.grid;
    mesh_block block = {0};
    mesh_block_zero(builder, &block, grid->columns * grid->rows, sample_size);
    return block.data;
}

bool mesh_start_samples(mesh_builder *builder, size_t columns, size_t rows) {
    mesh_file_heights *heightmap = &builder->file->heightmap;
    col_vec size = builder->options->size;
    if (size.x == 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "A heightmap needs ?size=x,y,z: its width, the height of white, and its "
                         "depth, such as ?size=1000,80,1000.");
    }
    heightmap->top = size.y;
    if (!check_grid(builder, columns, rows) || !scale_height(builder, &heightmap->top) ||
        !set_grid(builder, (col_grid){columns, rows, size.x / (double)(columns - 1),
                                      size.z / (double)(rows - 1)})) {
        return false;
    }
    heightmap->samples = allocate_grid(builder, sizeof(uint16_t));
    return heightmap->samples != NULL;
}

size_t mesh_r16_side(uint64_t size) {
    uint64_t side = (uint64_t)llround(sqrt((double)size / sizeof(uint16_t)));
    return side * side * sizeof(uint16_t) == size ? side : 0;
}

bool mesh_read_r16(mesh_builder *builder, mesh_bytes bytes) {
    size_t side = mesh_r16_side(bytes.size);
    if (side == 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The file's %zu bytes are no square of 16-bit samples. Export a square "
                         "heightmap at 16 bits with no header, or send a PNG without ?format=.",
                         bytes.size);
    }
    if (!mesh_start_samples(builder, side, side)) {
        return false;
    }
    uint16_t *samples = builder->file->heightmap.samples;
    for (size_t i = 0; i < side * side; i++) {
        samples[i] = mesh_load_u16(bytes.data + i * sizeof *samples);
    }
    return mesh_spend(builder, side * side / SAMPLES_PER_WORK);
}

static bool read_spacing(mesh_builder *builder, const mesh_place *root, col_grid *grid) {
    mesh_place place = mesh_place_member(root, "spacing");
    double spacing[2] = {1, 1};
    if (place.value != NULL && !mesh_place_numbers(builder, &place, 2, spacing)) {
        return false;
    }
    grid->spacing_x = spacing[0];
    grid->spacing_z = spacing[1];
    return (spacing[0] > 0 && spacing[1] > 0) ||
           mesh_place_fail(builder, &place, "Both numbers of \"spacing\" must be above 0.");
}

static bool read_row(mesh_builder *builder, const mesh_place *row, size_t count, double *heights) {
    for (size_t i = 0; i < count; i++) {
        mesh_place height = mesh_place_item(row, i);
        heights[i] = NAN;
        if (height.value != NULL && !(mesh_place_number(builder, &height, &heights[i]) &&
                                      scale_height(builder, &heights[i]))) {
            return mesh_place_blame(builder, &height);
        }
    }
    return mesh_spend(builder, count);
}

static bool measure_rows(mesh_builder *builder, const mesh_place *rows, col_grid *grid) {
    grid->rows = mesh_place_length(rows);
    grid->columns = json_array_size(json_array_get(rows->value, 0));
    if (grid->columns == 0) {
        return mesh_place_fail(builder, rows,
                               "\"heights\" must be an array of rows. A heightmap is " HEIGHTS_FORM
                               ".");
    }
    for (size_t i = 1; i < grid->rows; i++) {
        mesh_place row = mesh_place_item(rows, i);
        if (mesh_place_length(&row) != grid->columns) {
            return mesh_place_fail(builder, &row,
                                   "Every row must be an array of %zu heights, as the first is.",
                                   grid->columns);
        }
    }
    return check_grid(builder, grid->columns, grid->rows) || mesh_place_blame(builder, rows);
}

/* A cell's two triangles share the diagonal from its first sample. */
static bool has_triangle(const double *heights, col_grid grid) {
    for (size_t row = 0; row + 1 < grid.rows; row++) {
        const double *near = heights + row * grid.columns;
        const double *far = near + grid.columns;
        for (size_t i = 0; i + 1 < grid.columns; i++) {
            if (!isnan(near[i]) && !isnan(far[i + 1]) && !(isnan(far[i]) && isnan(near[i + 1]))) {
                return true;
            }
        }
    }
    return false;
}

bool mesh_read_json_heights(mesh_builder *builder, const mesh_place *root) {
    mesh_place rows = mesh_place_member(root, "heights");
    col_grid grid = {0};
    if (!measure_rows(builder, &rows, &grid) || !read_spacing(builder, root, &grid) ||
        !set_grid(builder, grid)) {
        return false;
    }
    double *heights = allocate_grid(builder, sizeof *heights);
    builder->file->heightmap.heights = heights;
    bool read = heights != NULL;
    for (size_t i = 0; read && i < grid.rows; i++) {
        mesh_place row = mesh_place_item(&rows, i);
        read = read_row(builder, &row, grid.columns, heights + i * grid.columns);
    }
    return read && (has_triangle(heights, grid) ||
                    mesh_place_fail(
                        builder, &rows,
                        "There are so many nulls that no triangle is left. Give more heights."));
}

/* The file takes over the decoded bytes as its samples. */
static bool decode_samples(mesh_builder *builder, const mesh_document *document,
                           const mesh_place *root, size_t *size) {
    mesh_place place = mesh_place_member(root, "samples");
    mesh_bytes uri = {0};
    if (!mesh_document_data_uri(document, place.value, &uri)) {
        return mesh_place_fail(builder, &place,
                               "\"samples\" must be a data: URI of 16-bit samples in base64.");
    }
    mesh_block storage = {0};
    mesh_bytes bytes = {0};
    bool decoded = mesh_decode_data_uri(builder, uri, &storage, &bytes);
    uint16_t *samples = storage.data;
    builder->file->heightmap.samples = samples;
    for (size_t i = 0; decoded && i < bytes.size / sizeof *samples; i++) {
        samples[i] = mesh_load_u16(bytes.data + i * sizeof *samples);
    }
    *size = bytes.size;
    return decoded || mesh_place_blame(builder, &place);
}

static bool read_top(mesh_builder *builder, const mesh_place *root) {
    mesh_place place = mesh_place_member(root, "top");
    double *top = &builder->file->heightmap.top;
    if (!mesh_place_number(builder, &place, top) || !scale_height(builder, top)) {
        return mesh_place_blame(builder, &place);
    }
    return *top >= 0 || mesh_place_fail(builder, &place, "\"top\" must not be negative.");
}

bool mesh_read_json_samples(mesh_builder *builder, const mesh_document *document,
                            const mesh_place *root) {
    if (builder->options->size.x != 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "This heightmap has a size of its own. Leave out ?size=.");
    }
    mesh_place columns = mesh_place_member(root, "columns");
    col_grid grid = {0};
    size_t size = 0;
    if (!mesh_place_whole(builder, &columns, &grid.columns) || !read_top(builder, root) ||
        !read_spacing(builder, root, &grid) || !decode_samples(builder, document, root, &size)) {
        return false;
    }
    size_t row_size = grid.columns * sizeof(uint16_t);
    if (row_size == 0 || size % row_size != 0) {
        return mesh_place_fail(builder, &columns,
                               "The %zu bytes of \"samples\" are no whole rows of %zu samples.",
                               size, grid.columns);
    }
    grid.rows = size / row_size;
    return check_grid(builder, grid.columns, grid.rows) && set_grid(builder, grid);
}
