/* Splits triangles and most quads at once, and flattens any other face for ear clipping. */
#include "api/import/polygon.h"

#include "api/import/vector.h"

#include <math.h>

/* A face is flat if it strays from its plane by less than this part of its width. */
static const double FLATNESS = 1e-3;

typedef struct face {
    const col_vec *vertices;
    const uint32_t *indices;
    size_t count;
} face;

static col_vec corner_of(const face *polygon, size_t corner) {
    return polygon->vertices[polygon->indices[corner]];
}

/* The normal of the triangle that a fan from the first corner has at `corner`. */
static col_vec fan_normal(const face *polygon, size_t corner) {
    return mesh_triangle_normal(corner_of(polygon, 0), corner_of(polygon, corner),
                                corner_of(polygon, corner + 1));
}

static col_vec area_normal(const face *polygon) {
    col_vec sum = {0};
    for (size_t i = 1; i + 1 < polygon->count; i++) {
        sum = mesh_add_scaled(sum, 1, fan_normal(polygon, i));
    }
    return sum;
}

static bool is_flat(const face *polygon, col_vec normal) {
    double height = 0;
    double width_squared = 0;
    for (size_t i = 1; i < polygon->count; i++) {
        col_vec offset = mesh_subtract(corner_of(polygon, i), corner_of(polygon, 0));
        height = fmax(height, fabs(mesh_dot(offset, normal)));
        width_squared = fmax(width_squared, mesh_dot(offset, offset));
    }
    return height <= FLATNESS * sqrt(width_squared * mesh_dot(normal, normal));
}

/* Renames the axes, keeping their handedness, so that the normal's longest is z. */
static col_vec facing(col_vec normal, col_vec vector) {
    if (fabs(normal.x) > fabs(normal.y) && fabs(normal.x) > fabs(normal.z)) {
        return (col_vec){vector.y, vector.z, vector.x};
    }
    if (fabs(normal.y) > fabs(normal.z)) {
        return (col_vec){vector.z, vector.x, vector.y};
    }
    return vector;
}

/*
 * A flat face just loses a coordinate, which rounds nothing, so corners in line stay in line. A
 * warped one is seen along its normal, since from elsewhere it may seem to cross itself.
 */
static void flatten(const face *polygon, mesh_corner *corners) {
    col_vec normal = area_normal(polygon);
    col_vec view = facing(normal, normal);
    bool warped = view.z != 0 && !is_flat(polygon, normal);
    for (size_t i = 0; i < polygon->count; i++) {
        col_vec point = facing(normal, corner_of(polygon, i));
        if (warped) {
            point =
                mesh_add_scaled(point, -point.z, (col_vec){view.x / view.z, view.y / view.z, 1});
        }
        corners[i] = (mesh_corner){.point = {view.z < 0 ? -point.x : point.x, point.y},
                                   .vertex = polygon->indices[i]};
    }
}

/* Doubles within a factor of two of each other subtract exactly, so move the corners to such. */
static void make_differences_exact(mesh_corner *corners, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fmax(fabs(corners[i].point.x), fabs(corners[i].point.y)));
    }
    for (size_t i = 0; i < count; i++) {
        corners[i].point.x += 4 * largest;
        corners[i].point.y += 4 * largest;
    }
}

static bool triangulate(mesh_builder *builder, const face *polygon, mesh_outline *outline) {
    const uint32_t *indices = polygon->indices;
    if (polygon->count == 3) {
        return mesh_add_triangle(builder, indices[0], indices[1], indices[2]);
    }
    if (polygon->count == 4 && mesh_dot(fan_normal(polygon, 1), fan_normal(polygon, 2)) > 0) {
        return mesh_add_triangle(builder, indices[0], indices[1], indices[2]) &&
               mesh_add_triangle(builder, indices[0], indices[2], indices[3]);
    }
    if (!mesh_block_reserve(builder, &outline->corners, polygon->count, sizeof(mesh_corner))) {
        return false;
    }
    flatten(polygon, outline->corners.data);
    make_differences_exact(outline->corners.data, polygon->count);
    return mesh_clip_ears(builder, outline, (uint32_t)polygon->count);
}

bool mesh_polygon_add_corner(mesh_builder *builder, mesh_polygon *polygon, uint32_t index) {
    if (polygon->count >= MESH_OUTLINE_MAX_CORNERS) {
        return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                         "A face has too many corners. Triangulate the model when you export it.");
    }
    size_t triangles = polygon->count < 2 ? 0 : polygon->count - 1;
    if (!mesh_allows_triangles(builder, triangles) ||
        !mesh_block_reserve(builder, &polygon->indices, polygon->count + 1, sizeof index)) {
        return false;
    }
    uint32_t *indices = polygon->indices.data;
    indices[polygon->count++] = index;
    return true;
}

bool mesh_polygon_close(mesh_builder *builder, mesh_polygon *polygon) {
    face closed = {builder->vertices.data, polygon->indices.data, polygon->count};
    polygon->count = 0;
    if (closed.count < 3) {
        mesh_skip(builder, "faces with fewer than three corners", "They have no surface.", 1);
        return true;
    }
    return triangulate(builder, &closed, &polygon->outline);
}

void mesh_polygon_free(mesh_builder *builder, mesh_polygon *polygon) {
    mesh_block_free(builder, &polygon->indices);
    mesh_block_free(builder, &polygon->outline.corners);
    mesh_block_free(builder, &polygon->outline.queue);
    mesh_block_free(builder, &polygon->outline.order);
    mesh_block_free(builder, &polygon->outline.boxes);
}
