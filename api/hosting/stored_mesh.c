/* Builds and frees meshes, and the registry that holds them. */
#include "api/hosting/stored_mesh.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void mesh_store_init(mesh_store *store) {
    registry_init(&store->meshes);
    name_locks_init(&store->locks);
}

void mesh_store_destroy(mesh_store *store) {
    registry_destroy(&store->meshes);
    name_locks_destroy(&store->locks);
}

static void destroy_mesh(registry_entry *entry) {
    stored_mesh *mesh = (stored_mesh *)entry;
    holding_release(&mesh->held);
    col_shape_release(&mesh->shape);
    free(mesh);
}

static size_t size_of_texts(const mesh_file *file) {
    size_t size = 0;
    for (size_t i = 0; i < file->skipped_count; i++) {
        size += strlen(file->skipped[i].what) + strlen(file->skipped[i].why) + 2;
    }
    return size;
}

static void copy_skipped(stored_mesh *mesh, const mesh_file *file) {
    char *next = mesh->texts;
    for (size_t i = 0; i < file->skipped_count; i++) {
        const mesh_file_skip *skip = &file->skipped[i];
        char *why = stpcpy(next, skip->what) + 1;
        mesh->skipped[i] = (mesh_file_skip){next, why, skip->count};
        next = stpcpy(why, skip->why) + 1;
    }
    mesh->skipped_count = file->skipped_count;
}

static col_status build_heightfield(stored_mesh *mesh, const mesh_file_heights *field,
                                    col_work *work) {
    col_status status =
        field->samples
            ? col_heightmap_create(&field->grid, field->samples, field->top, work, &mesh->shape)
            : col_heightfield_create(&field->grid, field->heights, work, &mesh->shape);
    if (status == COL_OK) {
        col_heightfield_mark_shared(mesh->shape.as.heightfield);
    }
    return status;
}

/* Even a mesh without names gets a slot, since a later upload may bring some. */
static col_status build_triangles(stored_mesh *mesh, const mesh_file *file, shared_names *names,
                                  col_work *work) {
    col_status status = col_mesh_create(file->vertices, file->vertex_count, file->indices,
                                        file->triangle_count, work, &mesh->shape);
    if (status != COL_OK) {
        return status;
    }
    col_mesh_mark_shared(mesh->shape.as.mesh);
    mesh->names = name_slot_attach(mesh->shape.as.mesh);
    if (!mesh->names) {
        col_shape_release(&mesh->shape);
        return COL_NO_MEMORY;
    }
    name_slot_replace(mesh->names, names);
    return COL_OK;
}

static uint32_t add_to_checksum(uint32_t sum, const void *bytes, size_t size) {
    return bytes ? (uint32_t)crc32_z(sum, bytes, size) : sum;
}

static uint32_t checksum_of(const mesh_file *file) {
    const mesh_file_heights *field = &file->heightmap;
    size_t samples = field->grid.columns * field->grid.rows;
    uint32_t sum = add_to_checksum(0, file->vertices, file->vertex_count * sizeof(col_vec));
    sum = add_to_checksum(sum, file->indices, 3 * file->triangle_count * sizeof(uint32_t));
    sum = add_to_checksum(sum, &field->grid, sizeof field->grid);
    sum = add_to_checksum(sum, field->heights, samples * sizeof(double));
    sum = add_to_checksum(sum, field->samples, samples * sizeof(uint16_t));
    return add_to_checksum(sum, field->samples ? &field->top : NULL, sizeof field->top);
}

col_status stored_mesh_create(const char *name, const mesh_file *file, shared_names *names,
                              col_work *work, stored_mesh **mesh) {
    stored_mesh *made = calloc(1, sizeof *made + size_of_texts(file));
    if (!made) {
        return COL_NO_MEMORY;
    }
    col_status status = file->triangle_count > 0 ? build_triangles(made, file, names, work)
                                                 : build_heightfield(made, &file->heightmap, work);
    if (status != COL_OK) {
        free(made);
        return status;
    }
    entry_init(&made->entry, name, destroy_mesh);
    copy_skipped(made, file);
    made->checksum = checksum_of(file);
    *mesh = made;
    return COL_OK;
}

size_t stored_mesh_memory(const stored_mesh *mesh, const shared_names *names) {
    return sizeof *mesh + col_shape_memory(&mesh->shape) +
           mesh_names_memory(shared_names_view(names));
}

void stored_mesh_rename(mesh_store *store, stored_mesh *mesh, shared_names *names) {
    name_slot_replace(mesh->names, names);
    atomic_fetch_add(&store->meshes.departures, 1); /* of the old names, for recordings to see */
}

void stored_mesh_release(stored_mesh *mesh) {
    entry_release((registry_entry *)mesh);
}

void stored_mesh_end_use(stored_mesh *mesh) {
    atomic_fetch_sub(&mesh->users, 1);
    stored_mesh_release(mesh);
}
