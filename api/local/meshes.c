/* A mesh's geometry is read as the members of a `mesh` or `heightfield` shape are. */
#include "api/local/meshes.h"

#include "api/schema/shape_types.h"

#include <stdlib.h>

typedef struct named_mesh {
    struct named_mesh *next;
    col_shape shape;
    char name[];
} named_mesh;

static named_mesh **link_to(named_mesh **list, const char *name) {
    while (*list && strcmp((*list)->name, name) != 0) {
        list = &(*list)->next;
    }
    return list;
}

static void drop_first(named_mesh **list) {
    named_mesh *dropped = *list;
    *list = dropped->next;
    col_shape_release(&dropped->shape);
    free(dropped);
}

void free_named_meshes(named_mesh *list) {
    while (list) {
        drop_first(&list);
    }
}

bool find_named_mesh(const field *value, const char *name, struct mesh_uses *uses,
                     col_shape *shape) {
    (void)uses;
    const named_mesh *found = *link_to(&world_of(*value)->meshes.first, name);
    if (!found) {
        return refuse(*value,
                      "is `%.64s`, whose geometry this world has not been given. Give it to "
                      "`create` or `addMeshes`.",
                      name);
    }
    *shape = found->shape;
    return true;
}

static bool read_geometry(field value, col_shape *shape) {
    static const char *const mesh_members[] = {"vertices", "triangles", NULL};
    static const char *const heightfield_members[] = {"heights", "spacing", NULL};
    if (is_named(optional(&value, "heights"))) {
        return check_members(value, heightfield_members, NULL) &&
               read_heightfield_shape(value, (shape_rules){0}, shape);
    }
    if (!check_members(value, mesh_members, NULL)) {
        return false;
    }
    if (!is_given(optional(&value, "vertices"))) {
        return refuse(value, "needs `vertices` and `triangles`, or `heights`.");
    }
    return read_mesh_shape(value, (shape_rules){0}, shape);
}

static bool read_named_mesh(field value, named_mesh **list) {
    col_shape shape = {0};
    if (!read_geometry(value, &shape)) {
        return false;
    }
    size_t name_size = strlen(value.step.key) + 1;
    named_mesh *added = malloc(sizeof *added + name_size);
    if (!added) {
        return budget_out_of_memory(budget_of(value));
    }
    col_shape_retain(&shape);
    *added = (named_mesh){*list, shape};
    memcpy(added->name, value.step.key, name_size);
    *list = added;
    return true;
}

static void move_first(named_mesh **from, named_mesh **to) {
    named_mesh *moved = *from;
    named_mesh **place = link_to(to, moved->name);
    if (*place) {
        drop_first(place);
    }
    *from = moved->next;
    moved->next = *place;
    *place = moved;
}

bool add_named_meshes(local_world *world, field meshes) {
    named_mesh *added = NULL;
    meshes.reader->dimensions = 3;
    bool read = check_object(meshes);
    for (size_t i = 0; read && i < node_member_count(meshes.node); i++) {
        read = read_named_mesh(member_at(&meshes, i), &added);
    }
    while (read && added) {
        move_first(&added, &world->meshes.first);
    }
    free_named_meshes(added);
    return read;
}
