/* Reads what a glTF tells of its nodes and materials beside geometry: names, poses and extras. */
#include "api/import/gltf/model.h"
#include "api/import/naming.h"
#include "api/wire/writer.h"

#include <math.h>
#include <stdlib.h>

enum { BYTES_PER_WORK = 2 };

#define LARGEST_EXACT_WHOLE 0x1p53

/* Anything but a string is no name. Give `held` to json_decref. */
static mesh_bytes name_of(const gltf_model *model, const json_t *object, json_t **held) {
    *held = mesh_document_string(model->document, json_object_get(object, "name"));
    return (mesh_bytes){json_string_value(*held), json_string_length(*held)};
}

/* The document has only reals. A game that reads a count or an id wants a whole number. */
static void write_extra_number(value_writer *out, double number) {
    if (fabs(number) <= LARGEST_EXACT_WHOLE && number == trunc(number)) {
        write_integer(out, NULL, (int64_t)number);
    } else {
        write_number(out, NULL, number);
    }
}

static void write_extra(const gltf_model *model, value_writer *out, json_t *value);

/* Only a member's value may have been cut out of the document as a data URI. */
static void write_extra_member(const gltf_model *model, value_writer *out, json_t *value) {
    json_t *string = mesh_document_string(model->document, value);
    write_extra(model, out, json_is_string(value) ? string : value);
    json_decref(string);
}

static void write_extra(const gltf_model *model, value_writer *out, json_t *value) {
    if (json_is_object(value)) {
        begin_object(out, NULL);
        for (void *member = json_object_iter(value); member != NULL;
             member = json_object_iter_next(value, member)) {
            write_key(out, json_object_iter_key(member));
            write_extra_member(model, out, json_object_iter_value(member));
        }
        end_object(out);
    } else if (json_is_array(value)) {
        begin_array(out, NULL);
        for (size_t i = 0; i < json_array_size(value); i++) {
            write_extra(model, out, json_array_get(value, i));
        }
        end_array(out);
    } else if (json_is_string(value)) {
        write_sized_text(out, NULL, json_string_value(value), json_string_length(value));
    } else if (json_is_number(value)) {
        write_extra_number(out, json_number_value(value));
    } else if (json_is_boolean(value)) {
        write_bool(out, NULL, json_is_true(value));
    } else {
        write_null(out, NULL);
    }
}

/* Extras may take only half of the room that is left, so that later names still fit. */
static bool keep_extras(gltf_model *model, json_t *extras, size_t number) {
    mesh_builder *builder = model->builder;
    byte_buffer json = {.limit = mesh_text_room(builder) / 2};
    value_writer out = json_writer_to(&json);
    write_extra_member(model, &out, extras);
    bool going = json.state == BUFFER_NO_MEMORY ? mesh_fail_out_of_memory(builder)
                                                : mesh_spend(builder, json.size / BYTES_PER_WORK);
    if (json.state == BUFFER_OVER_LIMIT) {
        mesh_skip(builder, "large extras", "A mesh keeps only so many bytes of them.", 1);
    } else {
        going = going && mesh_set_extras(builder, number, (mesh_bytes){json.bytes, json.size});
    }
    free(json.bytes);
    return going;
}

static void set_pose(const mesh_file_options *options, const gltf_transform *world,
                     mesh_node *node) {
    gltf_transform converted = {
        mesh_convert_vector(options, world->x), mesh_convert_vector(options, world->y),
        mesh_convert_vector(options, world->z), mesh_convert_vector(options, world->origin)};
    gltf_take_apart(&converted, &node->pose, &node->scale);
}

bool gltf_name_node(gltf_model *model, const mesh_place *node, size_t parent, size_t *number) {
    json_t *held = NULL;
    bool added = mesh_add_node(model->builder, name_of(model, node->value, &held), parent, number);
    json_decref(held);
    if (!added || *number == parent) {
        return added;
    }
    const gltf_node *states = model->node_states.data;
    set_pose(model->builder->options, &states[node->step.index].world,
             mesh_node_at(model->builder, *number));
    json_t *extras = mesh_place_member(node, "extras").value;
    return extras == NULL || keep_extras(model, extras, *number);
}

/* A material that does not exist has no name, and is no reason to refuse the geometry. */
bool gltf_use_material(gltf_model *model, const mesh_place *primitive) {
    const json_t *materials = json_object_get(model->root.value, "materials");
    const json_t *reference = json_object_get(primitive->value, "material");
    double index = json_is_number(reference) ? json_number_value(reference) : -1;
    bool exists = index >= 0 && index < (double)json_array_size(materials);
    const json_t *material = exists ? json_array_get(materials, (size_t)index) : NULL;
    json_t *held = NULL;
    bool used = mesh_use_material(model->builder, name_of(model, material, &held));
    json_decref(held);
    return used;
}
