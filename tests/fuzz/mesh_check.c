/* The promises that mesh_file_read keeps for any input. */
#include "tests/fuzz/mesh_check.h"

#include "api/import/mesh_file.h"
#include "api/wire/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRIANGLES = 2000, MAX_SAMPLES = 10000, GLB_HEADERS_SIZE = 28 };

static void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

static void check_names(const mesh_file *mesh) {
    const mesh_names *names = &mesh->names;
    require(utf8_valid_size(names->texts, names->text_size) == names->text_size, "names are UTF-8");
    for (size_t i = 0; i < names->run_count; i++) {
        mesh_run run = names->runs[i];
        require(run.first_triangle < mesh->triangle_count &&
                    (i == 0 || run.first_triangle > names->runs[i - 1].first_triangle),
                "runs are in order");
        require(run.node < names->text_size && run.material < names->text_size, "runs name texts");
    }
}

static void check_mesh(const mesh_file *mesh) {
    check_names(mesh);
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

static void check_heightmap(const mesh_file_heights *heightmap) {
    col_grid grid = heightmap->grid;
    require(grid.columns >= 2 && grid.rows >= 2 && grid.columns * grid.rows <= MAX_SAMPLES,
            "sample count");
    require(grid.spacing_x > 0 && grid.spacing_z > 0, "samples lie apart");
    require((heightmap->samples == NULL) != (heightmap->heights == NULL), "one kind of height");
}

static void check_error(const mesh_file *mesh) {
    size_t length = strlen(mesh->detail);
    require(length > 0 && mesh->detail[length - 1] == '.', "the detail is whole");
    require(mesh->pointer[0] == '\0' || mesh->pointer[0] == '/', "the pointer is one");
}

static void check_bytes(const void *bytes, size_t size, mesh_file_options options) {
    col_work work = {.remaining = 1000000};
    options.scale = 1;
    options.max_triangles = MAX_TRIANGLES;
    options.max_samples = MAX_SAMPLES;
    options.max_unpacked_bytes = 1 << 16;
    options.max_json_bytes = 8192;
    options.max_json_depth = 32;
    options.max_memory = 1 << 22;
    options.work = &work;
    mesh_file mesh;
    if (mesh_file_read(bytes, size, &options, &mesh) != MESH_FILE_OK) {
        check_error(&mesh);
    } else if (mesh.heightmap.grid.rows > 0) {
        check_heightmap(&mesh.heightmap);
    } else {
        check_mesh(&mesh);
    }
    mesh_file_free(&mesh);
}

void check_mesh_file(const char *prefix, const uint8_t *data, size_t size) {
    size_t prefix_size = strlen(prefix);
    if (size >= prefix_size && (size == 0 || memcmp(data, prefix, prefix_size) == 0)) {
        check_bytes(data, size, (mesh_file_options){.z_up = size % 2 == 1});
    }
}

void check_heightmap_file(const uint8_t *data, size_t size, bool is_r16) {
    check_bytes(data, size, (mesh_file_options){.is_r16 = is_r16, .size = {3, 2, 1}});
}

static void put_u32(FILE *stream, size_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((uint8_t)(value >> shift), stream);
    }
}

void check_as_glb(const char *json, const uint8_t *binary, size_t size) {
    char *glb = NULL;
    size_t glb_size = 0;
    FILE *stream = open_memstream(&glb, &glb_size);
    require(stream != NULL, "there is memory for the file");
    fputs("glTF", stream);
    put_u32(stream, 2);
    put_u32(stream, GLB_HEADERS_SIZE + strlen(json) + size);
    put_u32(stream, strlen(json));
    fputs("JSON", stream);
    for (const char *at = json; *at != '\0'; at++) {
        fputc(*at == '\'' ? '"' : *at, stream);
    }
    put_u32(stream, size);
    fwrite("BIN", 1, 4, stream);
    fwrite(binary, 1, size, stream);
    fclose(stream);
    check_bytes(glb, glb_size, (mesh_file_options){0});
    free(glb);
}
