/* Counts the bodies that name each mesh. Only beginning a use allocates, so commits cannot fail. */
#include "api/state/mesh_uses.h"

#include "api/state/body_record.h"

#include <stdlib.h>
#include <string.h>

typedef struct mesh_use {
    name_key name;
    stored_mesh *mesh;
    int64_t mentions;
} mesh_use;

static bool list_use(mesh_uses *uses, mesh_use *use) {
    pthread_mutex_lock(&uses->table_lock);
    bool listed = name_table_put(&uses->table, use);
    pthread_mutex_unlock(&uses->table_lock);
    return listed;
}

static col_status add_use(mesh_uses *uses, mesh_store *store, const char *name, mesh_use **added) {
    stored_mesh *mesh = mesh_store_use(store, name);
    if (!mesh) {
        return COL_NOT_FOUND;
    }
    mesh_use *use = malloc(sizeof *use);
    if (use) {
        *use = (mesh_use){.name = mesh->entry.name, .mesh = mesh};
    }
    if (!use || !list_use(uses, use)) {
        free(use);
        stored_mesh_end_use(mesh);
        return COL_NO_MEMORY;
    }
    uses->unsettled = true;
    *added = use;
    return COL_OK;
}

col_status mesh_uses_begin(mesh_uses *uses, mesh_store *store, const char *name, col_shape *shape) {
    mesh_use *use = name_table_find(&uses->table, name);
    col_status status = use ? COL_OK : add_use(uses, store, name, &use);
    if (status == COL_OK) {
        *shape = use->mesh->shape;
    }
    return status;
}

static void count_names(mesh_uses *uses, const char *names, int step) {
    while (*names) {
        size_t size = strcspn(names, " ");
        name_key name = name_key_from(names, size);
        mesh_use *use = name_table_find(&uses->table, name.text);
        use->mentions += step;
        uses->unsettled = uses->unsettled || use->mentions == 0;
        names += size + 1;
    }
}

void mesh_uses_count(mesh_uses *uses, const void *record, int step) {
    count_names(uses, record_text(record, RECORD_SHAPE_MESHES), step);
    count_names(uses, record_text(record, RECORD_HITBOX_MESHES), step);
}

static void end_use(mesh_use *use) {
    stored_mesh_end_use(use->mesh);
    free(use);
}

void mesh_uses_settle(mesh_uses *uses) {
    if (!uses->unsettled) {
        return;
    }
    size_t kept = 0;
    pthread_mutex_lock(&uses->table_lock);
    for (size_t i = 0; i < uses->table.count; i++) {
        mesh_use *use = uses->table.items[i];
        if (use->mentions > 0) {
            uses->table.items[kept++] = use;
        } else {
            end_use(use);
        }
    }
    uses->table.count = kept;
    pthread_mutex_unlock(&uses->table_lock);
    uses->unsettled = false;
}

void mesh_uses_clear(mesh_uses *uses) {
    pthread_mutex_lock(&uses->table_lock);
    for (size_t i = 0; i < uses->table.count; i++) {
        end_use(uses->table.items[i]);
    }
    free(uses->table.items);
    uses->table = (name_table){0};
    pthread_mutex_unlock(&uses->table_lock);
}

bool mesh_uses_include(mesh_uses *uses, const char *name) {
    pthread_mutex_lock(&uses->table_lock);
    bool included = name_table_find(&uses->table, name) != NULL;
    pthread_mutex_unlock(&uses->table_lock);
    return included;
}
