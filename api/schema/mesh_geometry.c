/* A mesh has at least one triangle, so neither list is ever empty. */
#include "api/schema/mesh_geometry.h"

#include "api/schema/write_results.h"

#include <stdlib.h>

bool mesh_geometry_copy(mesh_geometry *copy, const col_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh);
    *copy = (mesh_geometry){.vertices = calloc(info.vertex_count, sizeof *copy->vertices),
                            .indices = calloc(info.triangle_count, 3 * sizeof *copy->indices),
                            .vertex_count = info.vertex_count,
                            .triangle_count = info.triangle_count};
    if (!copy->vertices || !copy->indices) {
        return false;
    }
    col_mesh_geometry(mesh, copy->vertices, copy->indices);
    return true;
}

void mesh_geometry_free(mesh_geometry *copy) {
    free(copy->vertices);
    free(copy->indices);
    *copy = (mesh_geometry){0};
}

static void write_vertex(value_writer *out, const mesh_geometry *geometry, size_t index) {
    if (index == 0) {
        begin_object(out, NULL);
        begin_array(out, "vertices");
    }
    write_vector(out, NULL, geometry->vertices[index], 3);
}

static void write_triangle(value_writer *out, const mesh_geometry *geometry, size_t index) {
    if (index == 0) {
        end_array(out);
        begin_array(out, "triangles");
    }
    begin_array(out, NULL);
    for (size_t corner = 3 * index; corner < 3 * index + 3; corner++) {
        write_integer(out, NULL, geometry->indices[corner]);
    }
    end_array(out);
    if (index + 1 == geometry->triangle_count) {
        end_array(out);
        end_object(out);
    }
}

bool write_more_geometry(value_writer *out, mesh_geometry *geometry, size_t count) {
    size_t total = geometry->vertex_count + geometry->triangle_count;
    for (; count > 0 && geometry->written < total; count--) {
        size_t index = geometry->written++;
        if (index < geometry->vertex_count) {
            write_vertex(out, geometry, index);
        } else {
            write_triangle(out, geometry, index - geometry->vertex_count);
        }
    }
    return geometry->written == total;
}
