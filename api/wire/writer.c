/* The JSON writer. It keeps no stack: the last byte tells whether a comma is due. */
#include "api/wire/writer.h"

#include "api/wire/number.h"
#include "api/wire/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1000, KEY_PUNCTUATION = sizeof ",\"\":" };

static bool grow(json_writer *out, size_t more) {
    if (more > out->limit - out->size) {
        out->state = WRITER_OVER_LIMIT;
        return false;
    }
    size_t capacity = 2 * out->capacity + more + FIRST_CAPACITY;
    capacity = capacity < out->limit ? capacity : out->limit;
    char *bytes = realloc(out->bytes, capacity);
    if (!bytes) {
        out->state = WRITER_NO_MEMORY;
        return false;
    }
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

static bool reserve(json_writer *out, size_t more) {
    return out->state == WRITER_OK && (more <= out->capacity - out->size || grow(out, more));
}

static bool comma_is_due(const json_writer *out) {
    if (out->size == 0) {
        return false;
    }
    char last = out->bytes[out->size - 1];
    return last != '{' && last != '[' && last != ':' && last != '\0';
}

static void append(json_writer *out, const char *bytes, size_t size) {
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

/* Writes the comma and key, and leaves room for `size` bytes of value. */
static bool begin_value(json_writer *out, const char *key, size_t size) {
    size_t key_size = key ? strlen(key) : 0;
    if (!reserve(out, key_size + KEY_PUNCTUATION + size)) {
        return false;
    }
    if (comma_is_due(out)) {
        append(out, ",", 1);
    }
    if (key) {
        append(out, "\"", 1);
        append(out, key, key_size);
        append(out, "\":", 2);
    }
    return true;
}

void write_bytes(json_writer *out, const char *bytes, size_t size) {
    if (size > 0 && reserve(out, size)) {
        append(out, bytes, size);
    }
}

void write_json(json_writer *out, const char *key, const char *json, size_t size) {
    if (begin_value(out, key, size)) {
        append(out, json, size);
    }
}

void begin_object(json_writer *out, const char *key) {
    write_json(out, key, "{", 1);
}

void end_object(json_writer *out) {
    write_bytes(out, "}", 1);
}

void begin_array(json_writer *out, const char *key) {
    write_json(out, key, "[", 1);
}

void end_array(json_writer *out) {
    write_bytes(out, "]", 1);
}

void write_null(json_writer *out, const char *key) {
    write_json(out, key, "null", 4);
}

void write_bool(json_writer *out, const char *key, bool value) {
    const char *text = value ? "true" : "false";
    write_json(out, key, text, strlen(text));
}

void write_integer(json_writer *out, const char *key, int64_t value) {
    if (begin_value(out, key, NUMBER_TEXT_SIZE)) {
        out->size += format_integer(out->bytes + out->size, value);
    }
}

void write_number(json_writer *out, const char *key, double value) {
    if (!isfinite(value)) {
        write_null(out, key);
    } else if (begin_value(out, key, NUMBER_TEXT_SIZE)) {
        out->size += format_number(out->bytes + out->size, value);
    }
}

/* How many bytes at the start of `text` may stand in a JSON string as they are. */
static size_t plain_run(const char *text, size_t size) {
    size_t run = 0;
    while (run < size) {
        unsigned char byte = (unsigned char)text[run];
        size_t length = byte < 0x80 ? 1 : utf8_character_size(text + run, size - run);
        if (length == 0 || byte < 0x20 || byte == '"' || byte == '\\') {
            break;
        }
        run += length;
    }
    return run;
}

static void write_escape(json_writer *out, unsigned char byte) {
    static const char digits[] = "0123456789abcdef";
    static const char shortened[] = "\"\\\n\r\t";
    const char *found = memchr(shortened, byte, sizeof shortened - 1);
    if (found) {
        const char escape[] = {'\\', "\"\\nrt"[found - shortened]};
        write_bytes(out, escape, sizeof escape);
    } else if (byte < 0x20) {
        const char escape[] = {'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]};
        write_bytes(out, escape, sizeof escape);
    } else {
        write_bytes(out, "\\ufffd", 6);
    }
}

void write_sized_text(json_writer *out, const char *key, const char *text, size_t size) {
    write_json(out, key, "\"", 1);
    size_t done = 0;
    while (done < size) {
        size_t run = plain_run(text + done, size - done);
        write_bytes(out, text + done, run);
        done += run;
        if (done < size) {
            write_escape(out, (unsigned char)text[done++]);
        }
    }
    write_bytes(out, "\"", 1);
}

void write_text(json_writer *out, const char *key, const char *text) {
    if (text) {
        write_sized_text(out, key, text, strlen(text));
    } else {
        write_null(out, key);
    }
}

void write_key(json_writer *out, const char *key) {
    write_text(out, NULL, key);
    write_bytes(out, ":", 1);
}
