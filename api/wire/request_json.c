/* JSON is copied unparsed, a member at a time. MessagePack is parsed a body at a time. */
#include "api/wire/request_json.h"

#include "api/wire/convert.h"
#include "api/wire/item_stream.h"
#include "api/wire/json_members.h"
#include "api/wire/json_output.h"
#include "api/wire/parse.h"
#include "api/wire/text.h"

#include <math.h>

/* Within a JSON string they would be escaped, so these are all mere spacing. */
static void blank_line_ends(char *text, size_t size) {
    for (const char *line_end = "\r\n"; *line_end; line_end++) {
        char *found = memchr(text, *line_end, size);
        for (; found; found = memchr(found, *line_end, size - (size_t)(found - text))) {
            *found = ' ';
        }
    }
}

static bool is_left_out(const json_member *member, const char *const *left_out) {
    while (*left_out && !json_member_is(member, *left_out)) {
        left_out++;
    }
    return *left_out != NULL;
}

static bool copy_members(byte_buffer *out, const char *text, size_t size,
                         const char *const *left_out) {
    size_t start = out->size;
    json_members members = json_members_of(text, size);
    json_member member;
    while (json_members_next(&members, &member)) {
        if (!is_left_out(&member, left_out)) {
            const char *end = member.value + member.value_size;
            json_put_raw(out, member.key, (size_t)(end - member.key));
        }
    }
    if (out->state == BUFFER_OK) {
        blank_line_ends(out->bytes + start, out->size - start);
    }
    return members.has_ended;
}

/* Such a value was refused, as a part of one item. So is this one, wherever it stands. */
static void write_unsayable(value_writer *out, const char *what) {
    begin_object(out, NULL);
    write_text(out, "not_json", what);
    end_object(out);
}

static void write_real(value_writer *out, double real) {
    if (!isfinite(real)) {
        write_unsayable(out, isnan(real) ? "NaN" : "infinity");
    } else if (real == 0 && signbit(real)) {
        json_put_raw(out->buffer, "-0.0", strlen("-0.0"));
    } else {
        write_node(out, NULL, &(value_node){NODE_REAL, .real = real}, NUMBERS_AS_GIVEN);
    }
}

/* Where it is taken at all, a `bin` stands for a list of floats. */
static void write_bytes(value_writer *out, const value_node *bytes, bool takes_floats) {
    if (!takes_floats || bytes->size % sizeof(float) != 0) {
        write_unsayable(out, "bin");
        return;
    }
    begin_array(out, NULL);
    for (size_t i = 0; i < bytes->size / sizeof(float); i++) {
        write_real(out, node_float_at(bytes, i));
    }
    end_array(out);
}

static void write_value(value_writer *out, const value_node *node, bool takes_floats) {
    switch (node->kind) {
    case NODE_OBJECT:
        begin_object(out, NULL);
        for (size_t i = 0; i < node->size; i++) {
            write_key(out, node_key_at(node, i));
            write_value(out, node_member_at(node, i), takes_floats);
        }
        end_object(out);
        break;
    case NODE_ARRAY:
        begin_array(out, NULL);
        for (size_t i = 0; i < node->size; i++) {
            write_value(out, &node->items[i], takes_floats);
        }
        end_array(out);
        break;
    case NODE_REAL:
        write_real(out, node->real);
        break;
    case NODE_BYTES:
        write_bytes(out, node, takes_floats);
        break;
    default:
        write_node(out, NULL, node, NUMBERS_AS_GIVEN);
    }
}

static bool write_bodies(value_writer *out, item_stream *bodies) {
    begin_array(out, NULL);
    for (size_t i = 0; i < bodies->count; i++) {
        value_node body;
        if (!item_stream_next(bodies, &body)) {
            return false;
        }
        write_value(out, &body, true);
    }
    end_array(out);
    return true;
}

static bool convert_members(value_writer *out, request_budget *budget, const char *bytes,
                            size_t size, const char *const *left_out) {
    item_stream bodies;
    value_node root;
    bool going =
        item_stream_open(&bodies, budget, bytes, size, "bodies", &root) && root.kind == NODE_OBJECT;
    for (size_t i = 0; going && i < root.size; i++) {
        const char *key = node_key_at(&root, i);
        if (is_listed(left_out, key)) {
            continue;
        }
        write_key(out, key);
        if (bodies.count > 0 && strcmp(key, "bodies") == 0) {
            going = write_bodies(out, &bodies);
        } else {
            bool is_judged = strcmp(key, "moves") == 0 || strcmp(key, "shots") == 0;
            write_value(out, node_member_at(&root, i), !is_judged);
        }
    }
    return going;
}

static bool convert(value_writer *out, const char *bytes, size_t size,
                    const char *const *left_out) {
    request_budget budget = budget_without_limits();
    arena_mark mark = arena_lift();
    bool converted = convert_members(out, &budget, bytes, size, left_out);
    if (arena_check() != ARENA_OK) {
        out->buffer->state = BUFFER_NO_MEMORY;
    }
    arena_return(mark);
    return converted;
}

bool write_request_as_json(byte_buffer *out, const char *bytes, size_t size,
                           const char *const *left_out) {
    value_writer json = json_writer_to(out);
    begin_object(&json, NULL);
    bool is_object = is_msgpack(bytes, size) ? convert(&json, bytes, size, left_out)
                                             : copy_members(out, bytes, size, left_out);
    end_object(&json);
    return is_object;
}
