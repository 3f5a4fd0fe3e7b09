/* Collects vertices and triangles within the limits on count, memory and work. */
#include "api/import/builder.h"

#include "api/import/exclusion.h"
#include "api/import/naming.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mesh_fail_with(mesh_builder *builder, mesh_file_status status, const char *format,
                    va_list arguments) {
    char *detail = builder->file->detail;
    int used = 0;
    if (builder->unit != NULL && status == MESH_FILE_INVALID) {
        used = snprintf(detail, MESH_FILE_TEXT_SIZE, "%s %zu: ", builder->unit, builder->position);
    }
    vsnprintf(detail + used, MESH_FILE_TEXT_SIZE - (size_t)used, format, arguments);
    builder->status = status;
    return false;
}

bool mesh_fail(mesh_builder *builder, mesh_file_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mesh_fail_with(builder, status, format, arguments);
    va_end(arguments);
    return false;
}

bool mesh_fail_inside(mesh_builder *builder, const char *kind, const char *name) {
    char cause[MESH_FILE_TEXT_SIZE];
    memcpy(cause, builder->file->detail, sizeof cause);
    snprintf(builder->file->detail, sizeof cause, "In %.8s \"%.80s\": %.410s", kind, name, cause);
    return false;
}

void mesh_skip(mesh_builder *builder, const char *what, const char *why, size_t count) {
    mesh_file *file = builder->file;
    for (size_t i = 0; i < file->skipped_count; i++) {
        if (strcmp(file->skipped[i].what, what) == 0) {
            file->skipped[i].count += count;
            return;
        }
    }
    if (count > 0 && file->skipped_count < MESH_FILE_MAX_SKIPPED) {
        file->skipped[file->skipped_count++] = (mesh_file_skip){what, why, count};
    }
}

bool mesh_spend(mesh_builder *builder, size_t units) {
    col_work *work = builder->options->work;
    if (work == NULL) {
        return true;
    }
    work->remaining -= (int64_t)units;
    if (work->remaining >= 0 || (work->refill != NULL && work->refill(work))) {
        return true;
    }
    return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                     "Reading this file takes more work than one request may do. Simplify the "
                     "mesh, split it into several, or raise the server's work limit.");
}

/* The most that `block` may grow to. */
static size_t room_for(const mesh_builder *builder, const mesh_block *block) {
    return builder->options->max_memory - (builder->memory_used - block->size);
}

static bool fail_over_memory_limit(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                     "Reading this file takes more than the %zu bytes of memory that one request "
                     "may use. Simplify the mesh, split it into several, or raise that limit.",
                     builder->options->max_memory);
}

bool mesh_fail_out_of_memory(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_NO_MEMORY,
                     "The server ran out of memory while reading this file. Try again later.");
}

static bool adopt(mesh_builder *builder, mesh_block *block, void *data, size_t size) {
    if (data == NULL) {
        return mesh_fail_out_of_memory(builder);
    }
    builder->memory_used += size - block->size;
    *block = (mesh_block){data, size};
    return true;
}

bool mesh_block_reserve(mesh_builder *builder, mesh_block *block, size_t count, size_t item_size) {
    size_t needed = 0;
    if (__builtin_mul_overflow(count, item_size, &needed) || needed > room_for(builder, block)) {
        return fail_over_memory_limit(builder);
    }
    if (needed <= block->size) {
        return true;
    }
    /* Near the limit, spare capacity in one block must not starve the others. */
    size_t affordable = (room_for(builder, block) - needed) / 8;
    size_t size = needed + (block->size < affordable ? block->size : affordable);
    return adopt(builder, block, realloc(block->data, size), size);
}

bool mesh_block_zero(mesh_builder *builder, mesh_block *block, size_t count, size_t item_size) {
    mesh_block_free(builder, block);
    if (count > room_for(builder, block) / item_size) {
        return fail_over_memory_limit(builder);
    }
    return count == 0 || adopt(builder, block, calloc(count, item_size), count * item_size);
}

void mesh_block_shrink(mesh_builder *builder, mesh_block *block, size_t size) {
    void *smaller = size > 0 && size < block->size ? realloc(block->data, size) : NULL;
    if (smaller != NULL) {
        builder->memory_used -= block->size - size;
        *block = (mesh_block){smaller, size};
    }
}

void mesh_block_free(mesh_builder *builder, mesh_block *block) {
    builder->memory_used -= block->size;
    free(block->data);
    *block = (mesh_block){0};
}

col_vec mesh_convert_vector(const mesh_file_options *options, col_vec vector) {
    if (options->z_up) {
        vector = (col_vec){vector.x, vector.z, -vector.y};
    }
    /* Adding zero turns -0 into 0, so that equal points have equal bytes. */
    double scale = options->scale;
    return (col_vec){vector.x * scale + 0.0, vector.y * scale + 0.0, vector.z * scale + 0.0};
}

static bool check_coordinate(mesh_builder *builder, double scaled) {
    return fabs(scaled) <= COL_MAX_COORDINATE ||
           mesh_fail(builder, MESH_FILE_INVALID,
                     "A vertex has the coordinate %.10g after scaling, and the limit is 1e9 "
                     "either way. Move the model nearer the origin, or use a smaller ?scale=.",
                     scaled);
}

bool mesh_convert_point(mesh_builder *builder, col_vec *point) {
    if (!isfinite(point->x) || !isfinite(point->y) || !isfinite(point->z)) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "A vertex has a coordinate that is not a finite number. Repair or "
                         "delete that vertex, and export again.");
    }
    *point = mesh_convert_vector(builder->options, *point);
    return check_coordinate(builder, point->x) && check_coordinate(builder, point->y) &&
           check_coordinate(builder, point->z);
}

bool mesh_append_vertex(mesh_builder *builder, col_vec converted) {
    mesh_file *file = builder->file;
    if (file->vertex_count >= UINT32_MAX - 1) {
        return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                         "The mesh has too many vertices to number. Split it into several.");
    }
    if (!mesh_block_reserve(builder, &builder->vertices, file->vertex_count + 1, sizeof(col_vec))) {
        return false;
    }
    col_vec *vertices = builder->vertices.data;
    vertices[file->vertex_count++] = converted;
    return true;
}

bool mesh_add_vertex(mesh_builder *builder, col_vec point) {
    return mesh_convert_point(builder, &point) && mesh_append_vertex(builder, point);
}

size_t mesh_triangles_read(const mesh_builder *builder) {
    return builder->file->triangle_count + builder->naming.excluded_triangles;
}

bool mesh_allows_triangles(mesh_builder *builder, size_t count) {
    size_t limit = builder->options->max_triangles;
    if (count <= limit - builder->file->triangle_count || builder->naming.is_excluding) {
        return true;
    }
    return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                     "The mesh has more than the limit of %zu triangles. Simplify it, split it "
                     "into several, or raise that limit.",
                     limit);
}

bool mesh_add_triangle(mesh_builder *builder, uint32_t first, uint32_t second, uint32_t third) {
    const uint32_t triangle[3] = {first, second, third};
    size_t count = builder->file->triangle_count;
    if (!mesh_allows_triangles(builder, 1) || !mesh_spend(builder, 2) ||
        !mesh_name_triangle(builder, triangle)) {
        return false;
    }
    if (builder->naming.is_excluding) {
        return true;
    }
    if (!mesh_block_reserve(builder, &builder->indices, count + 1, sizeof triangle)) {
        return false;
    }
    memcpy((uint32_t *)builder->indices.data + 3 * count, triangle, sizeof triangle);
    builder->file->triangle_count++;
    return true;
}

void mesh_builder_finish(mesh_builder *builder) {
    mesh_file *file = builder->file;
    bool is_whole = builder->status == MESH_FILE_OK && mesh_finish_exclusions(builder);
    mesh_naming_finish(builder);
    if (is_whole) {
        mesh_block_shrink(builder, &builder->vertices, file->vertex_count * sizeof(col_vec));
        mesh_block_shrink(builder, &builder->indices, file->triangle_count * 3 * sizeof(uint32_t));
        file->vertices = builder->vertices.data;
        file->indices = builder->indices.data;
        return;
    }
    mesh_block_free(builder, &builder->vertices);
    mesh_block_free(builder, &builder->indices);
    file->vertex_count = 0;
    file->triangle_count = 0;
}
