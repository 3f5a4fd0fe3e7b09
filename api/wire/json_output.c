/* Numbers, and text with its escapes. */
#include "api/wire/json_output.h"

#include "api/wire/number.h"
#include "api/wire/text.h"

#include <string.h>

void json_keep_last_byte(byte_buffer *out) {
    if (out->size > 0) {
        out->bytes[0] = out->bytes[out->size - 1];
        out->size = 1;
    }
}

void json_put_integer(byte_buffer *out, int64_t value) {
    if (json_begin_item(out, NUMBER_TEXT_SIZE)) {
        out->size += format_integer(out->bytes + out->size, value);
    }
}

void json_put_number(byte_buffer *out, double value) {
    if (json_begin_item(out, NUMBER_TEXT_SIZE)) {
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

static void put_escape(byte_buffer *out, unsigned char byte) {
    static const char digits[] = "0123456789abcdef";
    static const char shortened[] = "\"\\\n\r\t";
    const char *found = memchr(shortened, byte, sizeof shortened - 1);
    if (found) {
        const char escape[] = {'\\', "\"\\nrt"[found - shortened]};
        buffer_append(out, escape, sizeof escape);
    } else if (byte < 0x20) {
        const char escape[] = {'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]};
        buffer_append(out, escape, sizeof escape);
    } else {
        buffer_append(out, "\\ufffd", 6);
    }
}

void json_put_text(byte_buffer *out, const char *text, size_t size) {
    json_put_raw(out, "\"", 1);
    size_t done = 0;
    while (done < size) {
        size_t run = plain_run(text + done, size - done);
        buffer_append(out, text + done, run);
        done += run;
        if (done < size) {
            put_escape(out, (unsigned char)text[done++]);
        }
    }
    buffer_append(out, "\"", 1);
}
