/* Hands each value to the output of the writer's format. */
#include "api/wire/writer.h"

#include <math.h>
#include <string.h>

void encode_beginning(value_writer *out, bool is_object) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, is_object ? "{" : "[", 1);
    } else if (out->depth == MAX_OPEN_CONTAINERS) {
        out->buffer->state = BUFFER_OVER_LIMIT;
    } else {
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

void end_object(value_writer *out) {
    end_container(out, true);
}

void end_array(value_writer *out) {
    end_container(out, false);
}

void encode_null(value_writer *out) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, "null", strlen("null"));
    } else {
        msgpack_put_null(out->buffer);
    }
}

void encode_bool(value_writer *out, bool value) {
    if (out->format == FORMAT_MSGPACK) {
        msgpack_put_bool(out->buffer, value);
    } else if (value) {
        json_put_raw(out->buffer, "true", strlen("true"));
    } else {
        json_put_raw(out->buffer, "false", strlen("false"));
    }
}

void encode_integer(value_writer *out, int64_t value) {
    if (out->format == FORMAT_JSON) {
        json_put_integer(out->buffer, value);
    } else {
        msgpack_put_integer(out->buffer, value);
    }
}

void encode_number(value_writer *out, double value) {
    if (!isfinite(value)) {
        encode_null(out);
    } else if (out->format == FORMAT_JSON) {
        json_put_number(out->buffer, value);
    } else {
        msgpack_put_real(out->buffer, value == 0 ? 0 : value);
    }
}

__attribute__((flatten)) void encode_numbers(value_writer *out, const double *values,
                                             size_t count) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, "[", 1);
    } else {
        msgpack_put_header(out->buffer, false, (uint32_t)count);
    }
    for (size_t i = 0; i < count; i++) {
        encode_number(out, values[i]);
    }
    if (out->format == FORMAT_JSON) {
        buffer_append(out->buffer, "]", 1);
    }
}

void encode_text(value_writer *out, const char *text, size_t size) {
    if (out->format == FORMAT_JSON) {
        json_put_text(out->buffer, text, size);
    } else {
        msgpack_put_text(out->buffer, text, size);
    }
}

void write_key(value_writer *out, const char *key) {
    json_put_text(out->buffer, key, strlen(key));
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
