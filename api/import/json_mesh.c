/* Reads JSON of the form {vertices, triangles}, and hands glTF and heights to their own readers. */
#include "api/import/gltf/gltf.h"
#include "api/import/heightmap.h"
#include "api/import/json_names.h"
#include "api/import/readers.h"
#include "api/wire/text.h"

#define MESH_FORM "{\"vertices\": [[x, y, z], ...], \"triangles\": [[0, 1, 2], ...]}"

enum { WORK_PER_TRIPLE = 4 };

static const char *const AXES[] = {"x", "y", "z", NULL};
static const char *const MESH_MEMBERS[] = {"vertices", "triangles", "names", NULL};
static const char *const HEIGHTMAP_MEMBERS[] = {"heights", "spacing", NULL};
static const char *const PACKED_MEMBERS[] = {"samples", "columns", "top", "spacing", NULL};

typedef bool read_triple(mesh_builder *builder, const mesh_place *whole, const mesh_place parts[3]);

/* The first member that is not among `known`, or NULL. */
static const char *unknown_member(const mesh_place *object, const char *const *known) {
    for (void *member = json_object_iter(object->value); member != NULL;
         member = json_object_iter_next(object->value, member)) {
        const char *name = json_object_iter_key(member);
        if (!is_listed(known, name)) {
            return name;
        }
    }
    return NULL;
}

/* Other programs call the triangles "faces", "indices" or "cells", and the vertices "points". */
static const char *likely_meant(const char *name) {
    return name[0] != '\0' && strchr("vVpP", name[0]) != NULL ? "vertices" : "triangles";
}

static bool check_mesh_members(mesh_builder *builder, const mesh_place *root) {
    const char *name = unknown_member(root, MESH_MEMBERS);
    if (name == NULL) {
        return true;
    }
    mesh_place member = mesh_place_member(root, name);
    if (json_object_get(root->value, likely_meant(name)) == NULL) {
        return mesh_place_fail(builder, &member,
                               "Unknown member \"%.40s\". Did you mean \"%s\"? A mesh is " MESH_FORM
                               ".",
                               name, likely_meant(name));
    }
    return mesh_place_fail(builder, &member,
                           "Unknown member \"%.40s\". Remove it: a mesh has only \"vertices\", "
                           "\"triangles\" and \"names\".",
                           name);
}

static bool check_heightmap_members(mesh_builder *builder, const mesh_place *root,
                                    const char *const *known) {
    const char *name = unknown_member(root, known);
    if (name == NULL) {
        return true;
    }
    mesh_place member = mesh_place_member(root, name);
    return mesh_place_fail(
        builder, &member,
        "Unknown member \"%.40s\". A heightmap has only \"heights\" and \"spacing\", or else "
        "\"samples\", \"columns\", \"top\" and \"spacing\".",
        name);
}

static bool read_vertex(mesh_builder *builder, const mesh_place *whole, const mesh_place parts[3]) {
    const char *unknown = unknown_member(whole, AXES);
    if (unknown != NULL) {
        mesh_place member = mesh_place_member(whole, unknown);
        return mesh_place_fail(
            builder, &member, "Unknown member \"%.40s\". A vertex has only \"x\", \"y\" and \"z\".",
            unknown);
    }
    double values[3];
    for (size_t i = 0; i < 3; i++) {
        if (!mesh_place_number(builder, &parts[i], &values[i])) {
            return false;
        }
        /* Checked alone, so that the error can point at the very coordinate. */
        if (!mesh_convert_point(builder, &(col_vec){values[i], 0, 0})) {
            return mesh_place_blame(builder, &parts[i]);
        }
    }
    return mesh_add_vertex(builder, (col_vec){values[0], values[1], values[2]});
}

static bool read_triangle(mesh_builder *builder, const mesh_place *whole,
                          const mesh_place parts[3]) {
    if (json_is_object(whole->value)) {
        return mesh_place_fail(builder, whole, "Write a triangle as an array, such as [0, 1, 2].");
    }
    size_t corners[3];
    for (size_t i = 0; i < 3; i++) {
        if (!mesh_place_whole(builder, &parts[i], &corners[i])) {
            return false;
        }
        if (corners[i] >= builder->file->vertex_count) {
            return mesh_place_fail(builder, &parts[i],
                                   "Vertex %zu does not exist. There are %zu, numbered from 0.",
                                   corners[i], builder->file->vertex_count);
        }
    }
    return mesh_add_triangle(builder, (uint32_t)corners[0], (uint32_t)corners[1],
                             (uint32_t)corners[2]);
}

/* How the items of a list are read. Only triangles have names. */
typedef struct list_reader {
    read_triple *read;
    json_names *names;
} list_reader;

static bool read_item(mesh_builder *builder, list_reader reader, const mesh_place *whole,
                      const mesh_place parts[3]) {
    return mesh_spend(builder, WORK_PER_TRIPLE) &&
           (reader.names == NULL || mesh_follow_json_names(builder, reader.names)) &&
           reader.read(builder, whole, parts);
}

static bool read_flat(mesh_builder *builder, const mesh_place *list, list_reader reader) {
    size_t length = mesh_place_length(list);
    if (length % 3 != 0) {
        return mesh_place_fail(builder, list,
                               "A flat list of %s needs three numbers for each, but it has %zu.",
                               list->step.key, length);
    }
    for (size_t i = 0; i < length; i += 3) {
        const mesh_place parts[] = {mesh_place_item(list, i), mesh_place_item(list, i + 1),
                                    mesh_place_item(list, i + 2)};
        if (!read_item(builder, reader, list, parts)) {
            return false;
        }
    }
    return true;
}

static bool read_nested(mesh_builder *builder, const mesh_place *list, list_reader reader) {
    for (size_t i = 0; i < mesh_place_length(list); i++) {
        mesh_place item = mesh_place_item(list, i);
        bool named = json_is_object(item.value);
        if (!named && mesh_place_length(&item) != 3) {
            return mesh_place_fail(builder, &item,
                                   "Each of the %s must be an array of exactly three numbers.",
                                   list->step.key);
        }
        mesh_place parts[3];
        for (size_t part = 0; part < 3; part++) {
            parts[part] =
                named ? mesh_place_member(&item, AXES[part]) : mesh_place_item(&item, part);
        }
        if (!read_item(builder, reader, &item, parts)) {
            return false;
        }
    }
    return true;
}

static bool read_list(mesh_builder *builder, const mesh_place *root, const char *name,
                      list_reader reader) {
    mesh_place list = mesh_place_member(root, name);
    if (mesh_place_length(&list) == 0) {
        return mesh_place_fail(
            builder, &list, "\"%s\" must be an array that is not empty. A mesh is " MESH_FORM ".",
            name);
    }
    bool flat = json_is_number(json_array_get(list.value, 0));
    return flat ? read_flat(builder, &list, reader) : read_nested(builder, &list, reader);
}

static bool read_document(mesh_builder *builder, const mesh_document *document) {
    mesh_place root = {.value = document->root};
    if (!json_is_object(root.value)) {
        return mesh_place_fail(builder, &root, "A mesh in JSON is an object: " MESH_FORM ".");
    }
    if (mesh_document_is_gltf(document)) {
        return gltf_read(builder, document, (mesh_bytes){0});
    }
    if (json_object_get(root.value, "tilewidth") != NULL &&
        json_object_get(root.value, "layers") != NULL) {
        return mesh_fail(builder, MESH_FILE_INVALID, "This is " MESH_IS_TILED_MAP);
    }
    if (json_object_get(root.value, "samples") != NULL) {
        return check_heightmap_members(builder, &root, PACKED_MEMBERS) &&
               mesh_read_json_samples(builder, document, &root);
    }
    if (json_object_get(root.value, "heights") != NULL ||
        json_object_get(root.value, "spacing") != NULL) {
        return check_heightmap_members(builder, &root, HEIGHTMAP_MEMBERS) &&
               mesh_read_json_heights(builder, &root);
    }
    json_names names = {document, mesh_place_member(&root, "names"), 0};
    return check_mesh_members(builder, &root) &&
           read_list(builder, &root, "vertices", (list_reader){read_vertex, NULL}) &&
           read_list(builder, &root, "triangles", (list_reader){read_triangle, &names}) &&
           mesh_finish_json_names(builder, &names);
}

bool mesh_read_json(mesh_builder *builder, mesh_bytes text) {
    mesh_document document = {0};
    bool read = mesh_document_parse(builder, text, &document) && read_document(builder, &document);
    mesh_document_free(builder, &document);
    return read;
}
