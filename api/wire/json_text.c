/* Plain scans of the bytes, which need not be well formed. */
#include "api/wire/json_text.h"

#include <stdbool.h>

text_position text_position_at(const char *text, size_t offset) {
    text_position position = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            position = (text_position){position.line + 1, 1};
        } else if ((text[i] & 0xC0) != 0x80) {
            position.column++;
        }
    }
    return position;
}

size_t json_find_too_deep(const char *text, size_t size, size_t limit) {
    static const bool matters[256] = {
        ['"'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    size_t depth = 0;
    for (size_t i = 0; i < size; i++) {
        if (!matters[(unsigned char)text[i]]) {
            continue;
        }
        if (text[i] == '"') {
            for (i++; i < size && text[i] != '"'; i++) {
                i += text[i] == '\\';
            }
        } else if (text[i] == ']' || text[i] == '}') {
            depth -= depth > 0;
        } else if (++depth > limit) {
            return i;
        }
    }
    return size;
}
