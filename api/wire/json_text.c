/* Plain scans of the bytes, which need not be well formed. */
#include "api/wire/json_text.h"

#include <stdbool.h>
#include <string.h>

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

/* From its opening quote to its closing one, or to `size` or beyond. */
static size_t pass_string(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return at;
}

size_t json_byte_order_mark_size(const char *text, size_t size) {
    static const char mark[] = {'\xEF', '\xBB', '\xBF'};
    return size >= sizeof mark && memcmp(text, mark, sizeof mark) == 0 ? sizeof mark : 0;
}

size_t json_find_string_end(const char *text, size_t size, size_t from) {
    size_t end = pass_string(text, size, from);
    return end < size ? end : size;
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
            i = pass_string(text, size, i);
        } else if (text[i] == ']' || text[i] == '}') {
            depth -= depth > 0;
        } else if (++depth > limit) {
            return i;
        }
    }
    return size;
}

size_t json_find_item_end(const char *text, size_t size, size_t from) {
    static const bool matters[256] = {
        ['"'] = true, [','] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    size_t depth = 0;
    for (size_t i = from; i < size; i++) {
        if (!matters[(unsigned char)text[i]]) {
            continue;
        }
        if (text[i] == '"') {
            i = pass_string(text, size, i);
        } else if (text[i] == '[' || text[i] == '{') {
            depth++;
        } else if (depth == 0) {
            return i;
        } else if (text[i] != ',') {
            depth--;
        }
    }
    return size;
}

typedef struct cursor {
    const char *text;
    size_t size;
    size_t at;
} cursor;

static bool take_exactly(cursor *self, const char *word) {
    size_t length = strlen(word);
    bool is_there =
        self->size - self->at >= length && memcmp(self->text + self->at, word, length) == 0;
    self->at += is_there ? length : 0;
    return is_there;
}

static bool take_after_space(cursor *self, const char *word) {
    while (self->at < self->size && strchr(" \t\r\n", self->text[self->at])) {
        self->at++;
    }
    return take_exactly(self, word);
}

static bool take_opening(cursor *self, const char *key) {
    return take_after_space(self, "\"") && take_exactly(self, key) && take_exactly(self, "\"") &&
           take_after_space(self, ":") && take_after_space(self, "[");
}

size_t json_find_items_of(const char *text, size_t size, const char *key) {
    cursor root = {text, size, 0};
    for (bool goes_on = take_after_space(&root, "{"); goes_on; goes_on = take_exactly(&root, ",")) {
        cursor member = root;
        if (take_opening(&member, key)) {
            size_t start = member.at;
            return take_after_space(&member, "]") ? size : start;
        }
        root.at = json_find_item_end(text, size, root.at);
    }
    return size;
}
