/* The object is a run of items, each of which opens or closes what begins or ends with it. */
#include "api/schema/mesh_geometry.h"

#include "api/schema/write_results.h"
#include "api/wire/json_output.h"

#include <endian.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES_START "\"data:application/octet-stream;base64,"

/* So many of a heightfield's samples are an item. Their six bytes are a whole group of base64. */
enum { SAMPLES_IN_AN_ITEM = 3 };

struct geometry_writer {
    void (*write_item)(value_writer *out, geometry_writer *self, size_t index);
    size_t item_count, written;
    mesh_copy mesh;
    const mesh_names *names;
    const col_heightfield *field;
    col_heightfield_info info;
    col_grid grid; /* as it is written, which may be thinned */
    void *row;     /* the one in hand, as heights or as samples */
};

bool mesh_copy_take(mesh_copy *copy, const col_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh);
    *copy = (mesh_copy){.vertices = calloc(info.vertex_count, sizeof *copy->vertices),
                        .indices = calloc(info.triangle_count, 3 * sizeof *copy->indices),
                        .vertex_count = info.vertex_count,
                        .triangle_count = info.triangle_count};
    if (!copy->vertices || !copy->indices) {
        return false;
    }
    col_mesh_geometry(mesh, copy->vertices, copy->indices);
    return true;
}

void mesh_copy_free(mesh_copy *copy) {
    free(copy->vertices);
    free(copy->indices);
    *copy = (mesh_copy){0};
}

static void write_triangle(value_writer *out, const mesh_copy *mesh, size_t index) {
    begin_array(out, NULL);
    for (size_t corner = 3 * index; corner < 3 * index + 3; corner++) {
        write_integer(out, NULL, mesh->indices[corner]);
    }
    end_array(out);
}

static void write_run(value_writer *out, const mesh_names *names, size_t index) {
    mesh_run run = names->runs[index];
    begin_object(out, NULL);
    write_integer(out, "triangle", run.first_triangle);
    write_text(out, "node", mesh_names_text(names, run.node));
    write_text(out, "material", mesh_names_text(names, run.material));
    end_object(out);
}

/* A mesh has at least one triangle, so neither of the first two lists is ever empty. */
static void write_mesh_item(value_writer *out, geometry_writer *self, size_t index) {
    size_t first_triangle = self->mesh.vertex_count;
    size_t first_run = first_triangle + self->mesh.triangle_count;
    if (index == 0) {
        begin_array(out, "vertices");
    } else if (index == first_triangle || index == first_run) {
        end_array(out);
        begin_array(out, index == first_run ? "names" : "triangles");
    }
    if (index < first_triangle) {
        write_vector(out, NULL, self->mesh.vertices[index], 3);
    } else if (index < first_run) {
        write_triangle(out, &self->mesh, index - first_triangle);
    } else {
        write_run(out, self->names, index - first_run);
    }
    if (index + 1 == self->item_count) {
        end_array(out);
    }
}

static size_t sample_count(const geometry_writer *self) {
    return self->grid.columns * self->grid.rows;
}

static size_t samples_in_item(const geometry_writer *self, size_t index) {
    size_t left = sample_count(self) - SAMPLES_IN_AN_ITEM * index;
    return left < SAMPLES_IN_AN_ITEM ? left : SAMPLES_IN_AN_ITEM;
}

static void write_spacing(value_writer *out, const col_grid *grid) {
    write_numbers(out, "spacing", (const double[]){grid->spacing_x, grid->spacing_z}, 2);
}

/* Of `whole` rows or columns, the one nearest to where the written one with this index lies. */
static size_t nearest_of(size_t whole, size_t written, size_t index) {
    return (index * (whole - 1) + (written - 1) / 2) / (written - 1);
}

static col_grid thinned(col_grid whole, size_t max_side) {
    col_grid grid = whole;
    grid.columns = whole.columns < max_side ? whole.columns : max_side;
    grid.rows = whole.rows < max_side ? whole.rows : max_side;
    grid.spacing_x *= (double)(whole.columns - 1) / (double)(grid.columns - 1);
    grid.spacing_z *= (double)(whole.rows - 1) / (double)(grid.rows - 1);
    return grid;
}

static void write_thinning(value_writer *out, const geometry_writer *self) {
    const col_grid *whole = &self->info.grid;
    if (sample_count(self) < whole->columns * whole->rows) {
        begin_array(out, "thinned_from");
        write_integer(out, NULL, (int64_t)whole->columns);
        write_integer(out, NULL, (int64_t)whole->rows);
        end_array(out);
    }
}

/* A hole is NaN, which is written as null. */
static void write_height(value_writer *out, geometry_writer *self, size_t sample) {
    const col_grid *whole = &self->info.grid;
    size_t columns = self->grid.columns;
    size_t column = sample % columns;
    double *heights = self->row;
    if (column == 0) {
        size_t row = nearest_of(whole->rows, self->grid.rows, sample / columns);
        col_heightfield_row(self->field, row, heights);
        begin_array(out, NULL);
    }
    write_number(out, NULL, heights[nearest_of(whole->columns, columns, column)]);
    if (column + 1 == columns) {
        end_array(out);
    }
}

static void write_heights_item(value_writer *out, geometry_writer *self, size_t index) {
    if (index == 0) {
        begin_array(out, "heights");
    }
    for (size_t i = 0; i < samples_in_item(self, index); i++) {
        write_height(out, self, SAMPLES_IN_AN_ITEM * index + i);
    }
    if (index + 1 == self->item_count) {
        end_array(out);
        write_spacing(out, &self->grid);
        write_thinning(out, self);
    }
}

static uint16_t next_sample(geometry_writer *self, size_t sample) {
    size_t columns = self->info.grid.columns;
    uint16_t *samples = self->row;
    if (sample % columns == 0) {
        col_heightmap_row(self->field, sample / columns, samples);
    }
    return samples[sample % columns];
}

static void write_samples_item(value_writer *out, geometry_writer *self, size_t index) {
    if (index == 0) {
        write_integer(out, "columns", (int64_t)self->info.grid.columns);
        write_spacing(out, &self->info.grid);
        write_number(out, "top", self->info.top);
        begin_value(out, "samples");
        json_put_raw(out->buffer, SAMPLES_START, strlen(SAMPLES_START));
    }
    uint16_t samples[SAMPLES_IN_AN_ITEM];
    size_t count = samples_in_item(self, index);
    for (size_t i = 0; i < count; i++) {
        samples[i] = htole16(next_sample(self, SAMPLES_IN_AN_ITEM * index + i));
    }
    char text[BASE64_ENCODE_RAW_LENGTH(sizeof samples)];
    base64_encode_raw(text, count * sizeof *samples, (const uint8_t *)samples);
    buffer_append(out->buffer, text, BASE64_ENCODE_RAW_LENGTH(count * sizeof *samples));
    if (index + 1 == self->item_count) {
        buffer_append(out->buffer, "\"", 1);
    }
}

static bool open_mesh(geometry_writer *self, const col_mesh *mesh) {
    bool is_copied = mesh_copy_take(&self->mesh, mesh);
    self->write_item = write_mesh_item;
    self->item_count = self->mesh.vertex_count + self->mesh.triangle_count;
    return is_copied;
}

static bool open_heightfield(geometry_writer *self, const col_heightfield *field, size_t max_side) {
    self->field = field;
    self->info = col_heightfield_describe(field);
    self->grid = thinned(self->info.grid, max_side);
    self->write_item = write_heights_item;
    self->item_count = (sample_count(self) + SAMPLES_IN_AN_ITEM - 1) / SAMPLES_IN_AN_ITEM;
    self->row = calloc(self->info.grid.columns, sizeof(double));
    return self->row != NULL;
}

geometry_writer *geometry_writer_open(const col_shape *shape, size_t max_side) {
    geometry_writer *self = calloc(1, sizeof *self);
    if (self &&
        !(shape->type == COL_MESH ? open_mesh(self, shape->as.mesh)
                                  : open_heightfield(self, shape->as.heightfield, max_side))) {
        geometry_writer_close(self);
        return NULL;
    }
    return self;
}

geometry_writer *geometry_writer_open_for_recording(const col_shape *shape,
                                                    const mesh_names *names) {
    geometry_writer *self = geometry_writer_open(shape, SIZE_MAX);
    if (self) {
        self->names = names;
        self->item_count += names->run_count;
        self->write_item = self->info.is_heightmap ? write_samples_item : self->write_item;
    }
    return self;
}

void geometry_writer_close(geometry_writer *self) {
    if (self) {
        mesh_copy_free(&self->mesh);
        free(self->row);
        free(self);
    }
}

bool write_more_geometry(value_writer *out, geometry_writer *self, size_t count) {
    if (self->written == 0) {
        begin_object(out, NULL);
    }
    for (; count > 0 && self->written < self->item_count; count--) {
        self->write_item(out, self, self->written++);
    }
    if (self->written < self->item_count) {
        return false;
    }
    end_object(out);
    return true;
}
