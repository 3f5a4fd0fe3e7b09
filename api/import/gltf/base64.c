/* Base64 in either alphabet, padded or not, wrapped or not. */
#include "api/import/gltf/base64.h"

#include <stdlib.h>

#define MARKER ";base64,"

enum { NOT_A_DIGIT = 0xFF, MARKER_LENGTH = sizeof MARKER - 1 };

static void fill_digit_values(uint8_t values[256]) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memset(values, NOT_A_DIGIT, 256);
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)digits[i]] = i;
    }
    values['-'] = values['+'];
    values['_'] = values['/'];
}

/* Some JSON writers escape every "/", "+" or "=". Returns 0 for what cannot be base64. */
static uint8_t take_escape(mesh_bytes *text) {
    if (text->size >= 5 && text->data[0] == 'u') {
        char digits[5] = {0};
        memcpy(digits, text->data + 1, 4);
        *text = mesh_bytes_after(*text, 5);
        unsigned long code = strtoul(digits, NULL, 16);
        return code < 0x80 ? (uint8_t)code : 0;
    }
    if (text->size == 0) {
        return 0;
    }
    char letter = text->data[0];
    *text = mesh_bytes_after(*text, 1);
    if (letter == 'n' || letter == 'r') {
        return ' ';
    }
    return letter == '/' ? '/' : 0;
}

static uint8_t take_letter(mesh_bytes *text) {
    uint8_t letter = (uint8_t)text->data[0];
    *text = mesh_bytes_after(*text, 1);
    return letter == '\\' ? take_escape(text) : letter;
}

static bool decode(mesh_bytes text, char *out, size_t *size) {
    uint8_t values[256];
    fill_digit_values(values);
    uint32_t bits = 0;
    int bit_count = 0;
    size_t written = 0;
    while (text.size > 0) {
        uint8_t letter = take_letter(&text);
        if (values[letter] != NOT_A_DIGIT) {
            bits = bits << 6 | values[letter];
            bit_count += 6;
        } else if (letter == '=') {
            bit_count = 0;
        } else if (letter != ' ') {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            out[written++] = (char)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}

bool gltf_decode_data_uri(mesh_bytes uri, char *out, size_t *size) {
    const char *comma = memchr(uri.data, ',', uri.size);
    size_t header_size = comma == NULL ? 0 : (size_t)(comma - uri.data) + 1;
    return header_size >= MARKER_LENGTH &&
           mesh_bytes_start_with(mesh_bytes_after(uri, header_size - MARKER_LENGTH), MARKER) &&
           decode(mesh_bytes_after(uri, header_size), out, size);
}
