/* Boxes, and the faces of boxes. */
#include "tests/unit/core/referee/scenery.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CORNERS = 700000 };

static void *allocate(size_t count, size_t size) {
    void *memory = malloc(count * size);
    require_ok(memory ? COL_OK : COL_NO_MEMORY);
    return memory;
}

static void add_corner(scenery *built, col_vec corner) {
    if (!built->corners) {
        built->corners = allocate(MAX_CORNERS, sizeof corner);
    }
    require_ok(built->corner_count < MAX_CORNERS ? COL_OK : COL_TOO_COMPLEX);
    corner.z = built->place->dimensions == 2 ? 0 : corner.z;
    built->corners[built->corner_count++] = vec_scale(corner, built->place->metre);
}

/* In 2D, only the side from its first corner to its second. */
static void add_quad(scenery *built, const col_vec *corners) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < (built->place->dimensions == 2 ? 2 : 6); i++) {
        add_corner(built, corners[order[i]]);
    }
}

static void add_faces(scenery *built, const col_pose *pose, col_vec half) {
    /* The bits of a corner's number are its signs along x, y and z. 2D has the first four faces. */
    static const int faces[6][4] = {{0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4},
                                    {1, 3, 7, 5}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    for (int face = 0; face < 2 * built->place->dimensions; face++) {
        col_vec corners[4];
        for (int i = 0; i < 4; i++) {
            int bits = faces[face][i];
            corners[i] =
                pose_outward(pose, vec(bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y,
                                       bits & 4 ? half.z : -half.z));
        }
        add_quad(built, corners);
    }
}

void scenery_box(scenery *built, col_pose pose, col_vec half_extents) {
    if (built->thin) {
        add_faces(built, &pose, half_extents);
        return;
    }
    char id[32];
    snprintf(id, sizeof id, "box %d", built->box_count++);
    arena_add(built->place, id, col_box(half_extents), pose);
}

void scenery_tiles(scenery *built, col_vec min, col_vec max, col_vec counts) {
    col_vec whole = vec_sub(max, min);
    col_vec size = vec(whole.x / counts.x, whole.y / counts.y, whole.z / counts.z);
    for (int x = 0; x < counts.x; x++) {
        for (int y = 0; y < counts.y; y++) {
            for (int z = 0; z < (built->place->dimensions == 2 ? 1 : counts.z); z++) {
                col_vec offset = vec((x + 0.5) * size.x, (y + 0.5) * size.y, (z + 0.5) * size.z);
                scenery_box(built, pose_at(vec_add(min, offset)), vec_scale(size, 0.5));
            }
        }
    }
}

void scenery_terrain(scenery *built, double half_width, int cells,
                     double (*height)(double x, double z)) {
    double size = 2 * half_width / cells;
    for (int row = 0; row < (built->place->dimensions == 2 ? 1 : cells); row++) {
        for (int column = 0; column < cells; column++) {
            col_vec corners[4];
            for (int i = 0; i < 4; i++) {
                double x = (column + (i == 1 || i == 2)) * size - half_width;
                double z = (row + (i >= 2)) * size - half_width;
                corners[i] = vec(x, height(x, z), z);
            }
            add_quad(built, corners);
        }
    }
}

static col_shape as_mesh(const scenery *built) {
    size_t count = built->corner_count;
    uint32_t *indices = allocate(count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = i;
    }
    col_shape mesh;
    require_ok(col_mesh_create(built->corners, count, indices, count / 3, NULL, &mesh));
    free(indices);
    return mesh;
}

static col_shape as_segments(const scenery *built) {
    size_t count = built->corner_count / 2;
    col_shape *parts = allocate(count, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        parts[i] = col_2d(col_segment(built->corners[2 * i], built->corners[2 * i + 1]));
    }
    col_shape compound;
    require_ok(col_compound_create(parts, NULL, count, &compound));
    free(parts);
    return compound;
}

col_shape scenery_take_surface(scenery *built) {
    col_shape surface = built->place->dimensions == 2 ? as_segments(built) : as_mesh(built);
    free(built->corners);
    built->corners = NULL;
    built->corner_count = 0;
    return surface;
}

void scenery_finish(scenery *built) {
    if (built->corners) {
        col_shape surface = scenery_take_surface(built);
        arena_add(built->place, "surface", surface, pose_at(vec_all(0)));
        col_shape_release(&surface);
    }
}
