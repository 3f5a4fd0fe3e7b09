/* Counts the bodies that name each mesh. Only beginning a use allocates, so commits cannot fail. */
#include "api/hosting/mesh_uses.h"

#include "api/schema/body_record.h"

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

bool mesh_uses_add(mesh_uses *uses, stored_mesh *mesh) {
    mesh_use *use = malloc(sizeof *use);
    if (use) {
        *use = (mesh_use){.name = mesh->entry.name, .mesh = mesh};
    }
    if (!use || !list_use(uses, use)) {
        free(use);
        stored_mesh_end_use(mesh);
        return false;
    }
    uses->unsettled = true;
    return true;
}

stored_mesh *mesh_uses_find(const mesh_uses *uses, const char *name) {
    const mesh_use *use = name_table_find(&uses->table, name);
    return use ? use->mesh : NULL;
}

stored_mesh *mesh_uses_at(const mesh_uses *uses, size_t index) {
    const mesh_use *use = uses->table.items[index];
    return use->mesh;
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

size_t mesh_uses_versions(const mesh_uses *uses, int64_t *versions) {
    size_t count = 0;
    for (size_t i = 0; i < uses->table.count; i++) {
        const mesh_use *use = uses->table.items[i];
        if (use->mentions > 0) {
            versions[count++] = use->mesh->version;
        }
    }
    return count;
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
