/* Hands each value to the output of the writer's format. */
#include "api/wire/writer.h"

#include "api/wire/json_output.h"
#include "api/wire/msgpack_output.h"

#include <math.h>
#include <string.h>

void begin_packed_value(value_writer *out, const char *key) {
    out->open[out->depth].count++;
    if (key) {
        msgpack_put_valid_text(out->buffer, key, strlen(key));
    }
}

static void begin_container(value_writer *out, const char *key, bool is_object) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, key, is_object ? "{" : "[", 1);
    } else if (out->depth == MAX_OPEN_CONTAINERS) {
        out->buffer->state = BUFFER_OVER_LIMIT;
    } else {
        begin_packed_value(out, key);
        out->open[++out->depth] = (open_container){.start = out->buffer->size};
        msgpack_put_header(out->buffer, is_object, 0);
    }
}

static void end_container(value_writer *out, bool is_object) {
    if (out->format == FORMAT_JSON) {
        buffer_append(out->buffer, is_object ? "}" : "]", 1);
    } else if (out->depth > 0) {
        open_container ended = out->open[out->depth--];
        msgpack_correct_header(out->buffer, ended.start, is_object, ended.count);
    }
}

void begin_object(value_writer *out, const char *key) {
    begin_container(out, key, true);
}

void end_object(value_writer *out) {
    end_container(out, true);
}

void begin_array(value_writer *out, const char *key) {
    begin_container(out, key, false);
}

void end_array(value_writer *out) {
    end_container(out, false);
}

void write_null(value_writer *out, const char *key) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, key, "null", strlen("null"));
    } else {
        begin_packed_value(out, key);
        msgpack_put_null(out->buffer);
    }
}

void write_bool(value_writer *out, const char *key, bool value) {
    if (out->format == FORMAT_JSON) {
        const char *text = value ? "true" : "false";
        json_put_raw(out->buffer, key, text, strlen(text));
    } else {
        begin_packed_value(out, key);
        msgpack_put_bool(out->buffer, value);
    }
}

void write_integer(value_writer *out, const char *key, int64_t value) {
    if (out->format == FORMAT_JSON) {
        json_put_integer(out->buffer, key, value);
    } else {
        begin_packed_value(out, key);
        msgpack_put_integer(out->buffer, value);
    }
}

void write_number(value_writer *out, const char *key, double value) {
    if (!isfinite(value)) {
        write_null(out, key);
    } else if (out->format == FORMAT_JSON) {
        json_put_number(out->buffer, key, value);
    } else {
        begin_packed_value(out, key);
        msgpack_put_real(out->buffer, value == 0 ? 0 : value);
    }
}

void write_numbers(value_writer *out, const char *key, const double *values, size_t count) {
    begin_array(out, key);
    for (size_t i = 0; i < count; i++) {
        write_number(out, NULL, values[i]);
    }
    end_array(out);
}

void write_sized_text(value_writer *out, const char *key, const char *text, size_t size) {
    if (out->format == FORMAT_JSON) {
        json_put_text(out->buffer, key, text, size);
    } else {
        begin_packed_value(out, key);
        msgpack_put_text(out->buffer, text, size);
    }
}

void write_text(value_writer *out, const char *key, const char *text) {
    if (text) {
        write_sized_text(out, key, text, strlen(text));
    } else {
        write_null(out, key);
    }
}

void write_key(value_writer *out, const char *key) {
    json_put_text(out->buffer, NULL, key, strlen(key));
    buffer_append(out->buffer, ":", 1);
}

writer_mark writer_position(const value_writer *out) {
    return (writer_mark){out->buffer->size, out->depth, out->open[out->depth].count};
}

void writer_rewind(value_writer *out, writer_mark mark) {
    out->buffer->size = mark.size;
    out->depth = mark.depth;
    out->open[mark.depth].count = mark.count;
}
