/* A run begins when the triangles reach it, so it acts as `g` and `usemtl` do in OBJ. */
#include "api/import/json_names.h"

#include "api/import/naming.h"

#define RUN_FORM "{\"triangle\": 0, \"node\": \"floor\", \"material\": \"stone\"}"

typedef bool use_name(mesh_builder *builder, mesh_bytes name);

static bool read_name(mesh_builder *builder, const json_names *names, mesh_place name,
                      use_name *use) {
    json_t *text = mesh_document_string(names->document, name.value);
    bool used = text != NULL || name.value == NULL
                    ? use(builder, (mesh_bytes){json_string_value(text), json_string_length(text)})
                    : mesh_place_fail(builder, &name, "A name must be a string, or null.");
    json_decref(text);
    return used;
}

static bool has_only_known_members(const json_t *run) {
    size_t known = 1;
    known += json_object_get(run, "node") != NULL;
    known += json_object_get(run, "material") != NULL;
    return json_object_get(run, "triangle") != NULL && json_object_size(run) == known;
}

bool mesh_follow_json_names(mesh_builder *builder, json_names *names) {
    if (names->next == mesh_place_length(&names->list)) {
        return true;
    }
    mesh_place run = mesh_place_item(&names->list, names->next);
    mesh_place first = mesh_place_member(&run, "triangle");
    size_t triangle = 0;
    if (!has_only_known_members(run.value)) {
        return mesh_place_fail(builder, &run, "Write each of the names as " RUN_FORM ".");
    }
    if (!mesh_place_whole(builder, &first, &triangle)) {
        return false;
    }
    if (triangle != mesh_triangles_read(builder)) {
        return true;
    }
    names->next++;
    return read_name(builder, names, mesh_place_member(&run, "node"), mesh_use_group) &&
           read_name(builder, names, mesh_place_member(&run, "material"), mesh_use_material);
}

bool mesh_finish_json_names(mesh_builder *builder, const json_names *names) {
    if (names->list.value != NULL && !json_is_array(names->list.value)) {
        return mesh_place_fail(builder, &names->list,
                               "\"names\" must be an array of " RUN_FORM ".");
    }
    mesh_place run = mesh_place_item(&names->list, names->next);
    return names->next == mesh_place_length(&names->list) ||
           mesh_place_fail(builder, &run,
                           "Each of the names must begin at a later triangle than the one before, "
                           "and at one that exists.");
}
