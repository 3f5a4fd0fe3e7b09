/* Keeps shapes as they were given, in one spelling, and the caller's `data` without loss. */
#include "api/schema/body_record.h"

#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"
#include "api/wire/convert.h"

#include <string.h>

enum {
    MAX_DATA_BYTES = 4096,
    DATA_DEPTH_IN_WORLD = 3, /* the document, its `bodies`, and the body */
    BYTES_PER_WORK_UNIT = 32
};

typedef void part_writer(value_writer *out, const value_node *node);

/* The parts that can be long come last. */
const char *record_text(const void *record, record_part part) {
    if (!record) {
        return "";
    }
    const char *text = record;
    for (unsigned skipped = 0; skipped < (unsigned)part; skipped++) {
        text += strlen(text) + 1;
    }
    return text;
}

static void write_items(value_writer *out, const value_node *array, part_writer *write_item) {
    begin_array(out, NULL);
    for (size_t i = 0; i < node_length(array); i++) {
        write_item(out, node_item(array, i));
    }
    end_array(out);
}

static void write_data(value_writer *out, const value_node *node) {
    write_node(out, NULL, node, NUMBERS_AS_GIVEN);
}

static void write_floats(value_writer *out, const value_node *bytes) {
    begin_array(out, NULL);
    for (size_t i = 0; i < bytes->size / sizeof(float); i++) {
        write_number(out, NULL, node_float_at(bytes, i));
    }
    end_array(out);
}

static part_writer write_shape;

/* Inside a shape, an object is a part if it has a `type`, and otherwise a vector or quaternion. */
static void write_shape_member(value_writer *out, const value_node *node) {
    static const char *const axes[] = {"x", "y", "z", "w", NULL};
    if (node_is(node, NODE_ARRAY)) {
        write_items(out, node, write_shape_member);
    } else if (node_member(node, "type")) {
        write_shape(out, node);
    } else if (node_is(node, NODE_OBJECT)) {
        begin_array(out, NULL);
        for (const char *const *axis = axes; *axis && node_member(node, *axis); axis++) {
            write_shape_member(out, node_member(node, *axis));
        }
        end_array(out);
    } else if (node_is(node, NODE_BYTES)) {
        write_floats(out, node);
    } else {
        write_node(out, NULL, node, NUMBERS_BY_KEY);
    }
}

static void write_shape(value_writer *out, const value_node *node) {
    begin_object(out, NULL);
    write_text(out, "type", find_shape_type(node_text(node_member(node, "type")))->name);
    for (size_t i = 0; i < node_member_count(node); i++) {
        const value_node *member = node_member_at(node, i);
        if (!node_is(member, NODE_NULL) && strcmp(node_key_at(node, i), "type") != 0) {
            write_key(out, node_key_at(node, i));
            write_shape_member(out, member);
        }
    }
    end_object(out);
}

static void write_mesh_names(value_writer *out, const value_node *shape) {
    const char *name = node_text(node_member(shape, "mesh"));
    if (name) {
        buffer_append(out->buffer, name, strlen(name));
        buffer_append(out->buffer, " ", 1);
    }
    const value_node *parts = node_member(shape, "shapes");
    for (size_t i = 0; i < node_length(parts); i++) {
        write_mesh_names(out, node_item(parts, i));
    }
}

static void write_part(field member, part_writer *write, const char *former_text) {
    byte_buffer *record = &member.reader->scratch;
    if (is_given(member)) {
        value_writer out = json_writer_to(record);
        write(&out, member.node);
    } else if (!is_named(member)) {
        buffer_append(record, former_text, strlen(former_text));
    }
    buffer_append(record, "", 1);
}

/* It is kept as JSON, which cannot say all that MessagePack can. */
static bool check_is_json(field value) {
    double unused = 0;
    if (node_is(value.node, NODE_BYTES)) {
        return refuse(value, "is a `bin`, which `data` cannot hold. Give it as text, in base64.");
    }
    bool checked = !node_is(value.node, NODE_REAL) || read_number(value, &unused);
    for (size_t i = 0; checked && i < node_length(value.node); i++) {
        checked = check_is_json(item_at(&value, i));
    }
    for (size_t i = 0; checked && value.node && i < node_member_count(value.node); i++) {
        checked = check_is_json(member_at(&value, i));
    }
    return checked;
}

static bool check_data(field data, size_t size) {
    if (size > MAX_DATA_BYTES) {
        return refuse(data,
                      "takes %zu bytes as compact JSON, and the limit is %d. Keep it "
                      "elsewhere, and store a key to it here.",
                      size, MAX_DATA_BYTES);
    }
    if (is_given(data) &&
        node_depth(data.node) + DATA_DEPTH_IN_WORLD > budget_of(data)->limits->json_depth) {
        return refuse(data, "is nested too deep to fit in the world's document. Flatten it.");
    }
    return true;
}

bool build_record(field body, const void *former) {
    byte_buffer *out = &body.reader->scratch;
    field shape = optional(&body, "shape");
    field hitboxes = optional(&body, "hitboxes");
    field data = optional(&body, "data");
    if (!check_is_json(data)) {
        return false;
    }
    out->size = 0;
    write_part(shape, write_mesh_names, record_text(former, RECORD_SHAPE_MESHES));
    write_part(hitboxes, write_mesh_names, record_text(former, RECORD_HITBOX_MESHES));
    write_part(data, write_data, record_text(former, RECORD_DATA));
    write_part(hitboxes, write_shape, record_text(former, RECORD_HITBOXES));
    write_part(shape, write_shape, record_text(former, RECORD_SHAPE));
    return budget_check_buffer(budget_of(body), out) &&
           budget_spend(budget_of(body), out->size / BYTES_PER_WORK_UNIT) &&
           check_data(data, strlen(record_text(out->bytes, RECORD_DATA)));
}
