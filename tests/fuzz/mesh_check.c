/* The promises that mesh_file_read keeps for any input. */
#include "tests/fuzz/mesh_check.h"

#include "api/import/mesh_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRIANGLES = 2000 };

static void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

static void check_mesh(const mesh_file *mesh) {
    require(mesh->triangle_count > 0 && mesh->triangle_count <= MAX_TRIANGLES, "triangle count");
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        require(mesh->indices[i] < mesh->vertex_count, "indices name vertices");
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        col_vec point = mesh->vertices[i];
        require(fabs(point.x) <= COL_MAX_COORDINATE && fabs(point.y) <= COL_MAX_COORDINATE &&
                    fabs(point.z) <= COL_MAX_COORDINATE,
                "coordinates are in range");
    }
}

static void check_error(const mesh_file *mesh) {
    size_t length = strlen(mesh->detail);
    require(length > 0 && mesh->detail[length - 1] == '.', "the detail is whole");
    require(mesh->pointer[0] == '\0' || mesh->pointer[0] == '/', "the pointer is one");
}

static void check_bytes(const char *bytes, size_t size) {
    col_work work = {.remaining = 1000000};
    mesh_file_options options = {.scale = 1,
                                 .z_up = size % 2 == 1,
                                 .max_triangles = MAX_TRIANGLES,
                                 .max_json_bytes = 8192,
                                 .max_json_depth = 32,
                                 .max_memory = 1 << 20,
                                 .work = &work};
    mesh_file mesh;
    if (mesh_file_read(bytes, size, &options, &mesh) == MESH_FILE_OK) {
        check_mesh(&mesh);
    } else {
        check_error(&mesh);
    }
    mesh_file_free(&mesh);
}

void check_mesh_file(const char *prefix, const uint8_t *data, size_t size) {
    size_t prefix_size = strlen(prefix);
    if (size >= prefix_size && (size == 0 || memcmp(data, prefix, prefix_size) == 0)) {
        check_bytes((const char *)data, size);
    }
}
