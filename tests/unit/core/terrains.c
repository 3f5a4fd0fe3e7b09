/* Seeded heightfields. Their meshes follow the manual's rule, and share no code with the field. */
#include "tests/unit/core/terrains.h"

#define HEIGHTMAP_TOP 3.0

static double any_height(terrain_kind kind, uint16_t sample, size_t column, size_t row) {
    switch (kind) {
    case TERRACED:
        return (double)((column / 3 + row / 5) % 3);
    case HEIGHTMAP:
        return sample / 65535.0 * HEIGHTMAP_TOP;
    default: {
        /* The first cell is whole, so that some triangle is left. */
        bool is_lake = column > 4 && column < 24 && row > 2;
        bool is_hole = kind == HOLED && (column > 1 || row > 1) && (is_lake || sample % 5 == 0);
        return is_hole ? NAN : 4 * sin((double)(column + row) / 7) + random_between(-1, 0);
    }
    }
}

static void list_triangles(terrain *land, const double *heights, col_grid grid) {
    uint32_t columns = (uint32_t)grid.columns;
    for (size_t number = 0; number < 2 * (grid.columns - 1) * (grid.rows - 1); number++) {
        uint32_t cell = (uint32_t)number / 2;
        uint32_t first = cell / (columns - 1) * columns + cell % (columns - 1);
        uint32_t *corners = &land->indices[3 * land->triangle_count];
        corners[0] = first;
        corners[1] = number % 2 ? first + columns + 1 : first + columns;
        corners[2] = number % 2 ? first + 1 : first + columns + 1;
        if (!isnan(heights[corners[0]] + heights[corners[1]] + heights[corners[2]])) {
            land->numbers[land->triangle_count++] = (int64_t)number;
        }
    }
}

static void make_mesh(terrain *land) {
    assert_int_equal(col_mesh_create(land->vertices, land->vertex_count, land->indices,
                                     land->triangle_count, NULL, &land->mesh),
                     COL_OK);
}

terrain terrain_of(terrain_kind kind, col_grid grid) {
    size_t count = grid.columns * grid.rows;
    terrain land = {.vertices = test_malloc(count * sizeof(col_vec)),
                    .vertex_count = count,
                    .indices = test_malloc(6 * count * sizeof(uint32_t)),
                    .numbers = test_malloc(2 * count * sizeof(int64_t))};
    double *heights = test_malloc(count * sizeof *heights);
    uint16_t *samples = test_malloc(count * sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        size_t column = i % grid.columns;
        size_t row = i / grid.columns;
        samples[i] = (uint16_t)clamp(random_between(-9000, 75000), 0, UINT16_MAX);
        heights[i] = any_height(kind, samples[i], column, row);
        land.vertices[i] = vec((double)column * grid.spacing_x, isnan(heights[i]) ? 0 : heights[i],
                               (double)row * grid.spacing_z);
    }
    assert_int_equal(kind == HEIGHTMAP
                         ? col_heightmap_create(&grid, samples, HEIGHTMAP_TOP, NULL, &land.field)
                         : col_heightfield_create(&grid, heights, NULL, &land.field),
                     COL_OK);
    list_triangles(&land, heights, grid);
    make_mesh(&land);
    test_free(heights);
    test_free(samples);
    return land;
}

void terrain_scale(terrain *land, col_vec scale) {
    col_shape original = land->field;
    assert_int_equal(col_scaled_create(&original, scale, &land->field), COL_OK);
    col_shape_release(&original);
    col_shape_release(&land->mesh);
    for (size_t i = 0; i < land->vertex_count; i++) {
        land->vertices[i] = vec_multiply(land->vertices[i], scale);
    }
    for (size_t i = 0; i < land->triangle_count && scale.x * scale.y * scale.z < 0; i++) {
        uint32_t *corners = &land->indices[3 * i];
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    make_mesh(land);
}

col_vec terrain_point(const terrain *land) {
    size_t triangle = (size_t)random_whole(0, (int)land->triangle_count - 1);
    col_vec point = land->vertices[land->indices[3 * triangle]];
    for (size_t corner = 1; corner < 3; corner++) {
        point = vec_between(point, land->vertices[land->indices[3 * triangle + corner]],
                            clamp(random_between(-0.3, 1.2), 0, 1));
    }
    return point;
}

void terrain_free(terrain *land) {
    col_shape_release(&land->field);
    col_shape_release(&land->mesh);
    test_free(land->vertices);
    test_free(land->indices);
    test_free(land->numbers);
}
