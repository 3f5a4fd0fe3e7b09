/* What is in the writer's format already is copied. Anything else is parsed and written anew. */
#include "api/wire/convert.h"

#include "api/wire/arena.h"
#include "api/wire/json_output.h"
#include "api/wire/msgpack_output.h"
#include "api/wire/number.h"
#include "api/wire/parse.h"
#include "api/wire/text.h"

#include <errno.h>
#include <stdlib.h>

static const char *const WHOLE_NUMBER_KEYS[] = {
    "tick",       "epoch",      "triangle", "triangles", "status", "line",  "column", "count",
    "dimensions", "body_count", "name",     "segment",   "cell",   "cells", NULL};

static void put_json_real(byte_buffer *out, double value, number_style style) {
    char text[NUMBER_TEXT_SIZE] = "";
    json_put_raw(out, text, format_number(text, value));
    if (style == NUMBERS_AS_GIVEN && !strpbrk(text, ".e")) {
        buffer_append(out, ".0", strlen(".0"));
    }
}

static void put_json_node(value_writer *out, const value_node *node, number_style style) {
    switch (node->kind) {
    case NODE_OBJECT:
        begin_object(out, NULL);
        for (size_t i = 0; i < node->size; i++) {
            write_key(out, node_key_at(node, i));
            put_json_node(out, node_member_at(node, i), style);
        }
        end_object(out);
        break;
    case NODE_ARRAY:
        begin_array(out, NULL);
        for (size_t i = 0; i < node->size; i++) {
            put_json_node(out, &node->items[i], style);
        }
        end_array(out);
        break;
    case NODE_TEXT:
        json_put_text(out->buffer, node->text, node->size);
        break;
    case NODE_INTEGER:
        json_put_integer(out->buffer, node->integer);
        break;
    case NODE_LONG_INTEGER:
        json_put_raw(out->buffer, node->text, node->size);
        break;
    case NODE_REAL:
        put_json_real(out->buffer, node->real, style);
        break;
    case NODE_TRUE:
    case NODE_FALSE:
        write_bool(out, NULL, node->kind == NODE_TRUE);
        break;
    default:
        write_null(out, NULL);
    }
}

static void pack_long_integer(byte_buffer *out, const char *digits, number_style style) {
    errno = 0;
    uint64_t whole = strtoull(digits, NULL, 10);
    if (style == NUMBERS_AS_GIVEN && digits[0] != '-' && errno == 0) {
        msgpack_put_unsigned(out, whole);
    } else {
        msgpack_put_real(out, strtod(digits, NULL));
    }
}

static void pack_node(byte_buffer *out, const value_node *node, number_style style) {
    switch (node->kind) {
    case NODE_OBJECT:
        msgpack_put_header(out, true, node->size);
        for (size_t i = 0; i < node->size; i++) {
            const char *key = node_key_at(node, i);
            msgpack_put_key(out, key);
            pack_node(out, node_member_at(node, i),
                      is_listed(WHOLE_NUMBER_KEYS, key) ? NUMBERS_AS_GIVEN : style);
        }
        break;
    case NODE_ARRAY:
        msgpack_put_header(out, false, node->size);
        for (size_t i = 0; i < node->size; i++) {
            pack_node(out, &node->items[i], style);
        }
        break;
    case NODE_TEXT:
        msgpack_put_valid_text(out, node->text, node->size);
        break;
    case NODE_INTEGER:
        if (style == NUMBERS_AS_GIVEN) {
            msgpack_put_integer(out, node->integer);
        } else {
            msgpack_put_real(out, (double)node->integer);
        }
        break;
    case NODE_LONG_INTEGER:
        pack_long_integer(out, node->text, style);
        break;
    case NODE_REAL:
        msgpack_put_real(out, node->real);
        break;
    case NODE_TRUE:
    case NODE_FALSE:
        msgpack_put_bool(out, node->kind == NODE_TRUE);
        break;
    default:
        msgpack_put_null(out);
    }
}

void write_node(value_writer *out, const char *key, const value_node *node, number_style style) {
    begin_value(out, key);
    if (out->format == FORMAT_JSON) {
        put_json_node(out, node, style);
    } else {
        pack_node(out->buffer, node, style);
    }
}

static void write_converted(value_writer *out, const char *key, wire_format format,
                            const char *bytes, size_t size, number_style style) {
    request_budget budget = budget_without_limits();
    arena_mark mark = arena_lift();
    value_node root;
    if (format == FORMAT_JSON ? parse_json(&budget, bytes, size, &root)
                              : parse_msgpack(&budget, bytes, size, &root)) {
        write_node(out, key, &root, style);
    } else {
        out->buffer->state = BUFFER_NO_MEMORY;
    }
    arena_return(mark);
}

void write_encoded(value_writer *out, const char *key, wire_format format, const char *bytes,
                   size_t size, number_style style) {
    if (out->buffer->state != BUFFER_OK) {
        return;
    }
    if (format != out->format) {
        write_converted(out, key, format, bytes, size, style);
        return;
    }
    begin_value(out, key);
    if (format == FORMAT_JSON) {
        json_put_raw(out->buffer, bytes, size);
    } else {
        buffer_append(out->buffer, bytes, size);
    }
}
