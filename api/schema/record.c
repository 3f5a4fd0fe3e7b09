/* Keeps shapes as they were given, in one spelling, and the caller's `data` without loss. */
#include "api/schema/record.h"

#include "api/wire/long_integer.h"
#include "api/wire/number.h"
#include "api/schema/shape_types.h"
#include "api/schema/body_record.h"

#include <string.h>

enum {
    MAX_DATA_BYTES = 4096,
    DATA_DEPTH_IN_WORLD = 3, /* the document, its `bodies`, and the body */
    BYTES_PER_WORK_UNIT = 32
};

typedef void part_writer(json_writer *out, json_t *json);

/* A number written with a fraction keeps one, for clients that tell 1.0 from 1. */
static void write_real(json_writer *out, double value) {
    char text[NUMBER_TEXT_SIZE] = "";
    write_json(out, NULL, text, format_number(text, value));
    if (!strpbrk(text, ".e")) {
        write_bytes(out, ".0", 2);
    }
}

static void write_scalar(json_writer *out, const json_t *json) {
    const char *digits = long_integer_text(json);
    if (digits) {
        write_json(out, NULL, digits, strlen(digits));
    } else if (json_is_string(json)) {
        write_sized_text(out, NULL, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        write_integer(out, NULL, json_integer_value(json));
    } else if (json_is_real(json)) {
        write_real(out, json_real_value(json));
    } else if (json_is_boolean(json)) {
        write_bool(out, NULL, json_is_true(json));
    } else {
        write_null(out, NULL);
    }
}

static void write_items(json_writer *out, json_t *array, part_writer *write_item) {
    begin_array(out, NULL);
    for (size_t i = 0; i < json_array_size(array); i++) {
        write_item(out, json_array_get(array, i));
    }
    end_array(out);
}

static void write_data(json_writer *out, json_t *json) {
    if (json_is_array(json)) {
        write_items(out, json, write_data);
    } else if (json_is_object(json)) {
        begin_object(out, NULL);
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            write_key(out, json_object_iter_key(at));
            write_data(out, json_object_iter_value(at));
        }
        end_object(out);
    } else {
        write_scalar(out, json);
    }
}

static part_writer write_shape;

/* Inside a shape, an object is a part if it has a `type`, and otherwise a vector or quaternion. */
static void write_shape_member(json_writer *out, json_t *json) {
    static const char *const axes[] = {"x", "y", "z", "w", NULL};
    if (json_is_array(json)) {
        write_items(out, json, write_shape_member);
    } else if (json_object_get(json, "type")) {
        write_shape(out, json);
    } else if (json_is_object(json)) {
        begin_array(out, NULL);
        for (const char *const *axis = axes; *axis && json_object_get(json, *axis); axis++) {
            write_shape_member(out, json_object_get(json, *axis));
        }
        end_array(out);
    } else if (json_is_real(json)) {
        write_number(out, NULL, json_real_value(json));
    } else {
        write_scalar(out, json);
    }
}

static void write_shape(json_writer *out, json_t *json) {
    begin_object(out, NULL);
    write_text(out, "type",
               find_shape_type(json_string_value(json_object_get(json, "type")))->name);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        json_t *member = json_object_iter_value(at);
        if (!json_is_null(member) && strcmp(json_object_iter_key(at), "type") != 0) {
            write_key(out, json_object_iter_key(at));
            write_shape_member(out, member);
        }
    }
    end_object(out);
}

static void write_mesh_names(json_writer *out, json_t *shape) {
    const char *name = json_string_value(json_object_get(shape, "mesh"));
    if (name) {
        write_bytes(out, name, strlen(name));
        write_bytes(out, " ", 1);
    }
    json_t *parts = json_object_get(shape, "shapes");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        write_mesh_names(out, json_array_get(parts, i));
    }
}

static void write_part(field member, part_writer *write, const char *former_text) {
    json_writer *out = &member.call->scratch;
    if (is_given(member)) {
        write(out, member.json);
    } else if (!is_named(member)) {
        write_bytes(out, former_text, strlen(former_text));
    }
    write_bytes(out, "", 1);
}

static size_t depth_of(json_t *json) {
    size_t deepest = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        size_t depth = depth_of(json_array_get(json, i));
        deepest = depth > deepest ? depth : deepest;
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        size_t depth = depth_of(json_object_iter_value(at));
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + (json_is_array(json) || json_is_object(json));
}

static bool check_data(field data, size_t size) {
    if (size > MAX_DATA_BYTES) {
        return refuse(data,
                      "takes %zu bytes as compact JSON, and the limit is %d. Keep it "
                      "elsewhere, and store a key to it here.",
                      size, MAX_DATA_BYTES);
    }
    if (is_given(data) &&
        depth_of(data.json) + DATA_DEPTH_IN_WORLD > data.call->limits->json_depth) {
        return refuse(data, "is nested too deep to fit in the world's document. Flatten it.");
    }
    return true;
}

bool build_record(field body, const void *former) {
    json_writer *out = &body.call->scratch;
    field shape = optional(&body, "shape");
    field hitboxes = optional(&body, "hitboxes");
    field data = optional(&body, "data");
    out->size = 0;
    write_part(shape, write_mesh_names, record_text(former, RECORD_SHAPE_MESHES));
    write_part(hitboxes, write_mesh_names, record_text(former, RECORD_HITBOX_MESHES));
    write_part(data, write_data, record_text(former, RECORD_DATA));
    write_part(hitboxes, write_shape, record_text(former, RECORD_HITBOXES));
    write_part(shape, write_shape, record_text(former, RECORD_SHAPE));
    return call_check_writer(body.call, out) &&
           call_spend(body.call, out->size / BYTES_PER_WORK_UNIT) &&
           check_data(data, strlen(record_text(out->bytes, RECORD_DATA)));
}
