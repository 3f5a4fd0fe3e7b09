/* Lines, words and numbers of the text formats. */
#include "api/import/text.h"

#include "api/import/decimal.h"

enum { MAX_QUOTED_BYTES = 40 };

mesh_text mesh_text_start(mesh_builder *builder, mesh_bytes bytes) {
    builder->unit = "Line";
    builder->position = 1;
    return (mesh_text){builder, bytes.data, bytes.data + bytes.size};
}

static bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool at_line_end(const mesh_text *text) {
    return text->at == text->end || is_line_break(*text->at);
}

static bool take(mesh_text *text, const char *expected) {
    mesh_bytes rest = {text->at, (size_t)(text->end - text->at)};
    if (!mesh_bytes_start_with(rest, expected)) {
        return false;
    }
    text->at += strlen(expected);
    return true;
}

/* CR CR LF is what CR LF becomes when Windows converts it a second time. */
static void take_line_break(mesh_text *text) {
    if (take(text, "\n") || take(text, "\r\n") || take(text, "\r\r\n") || take(text, "\r")) {
        text->builder->position++;
    }
}

static bool take_continuation(mesh_text *text) {
    mesh_text ahead = *text;
    if (!take(&ahead, "\\")) {
        return false;
    }
    while (!at_line_end(&ahead) && mesh_is_space(*ahead.at)) {
        ahead.at++;
    }
    if (!at_line_end(&ahead)) {
        return false;
    }
    *text = ahead;
    take_line_break(text);
    return true;
}

/* Joining files leaves byte-order marks within, and pasting from a page, no-break spaces. */
static bool take_wide_space(mesh_text *text) {
    return (unsigned char)*text->at >= 0x80 &&
           (take(text, "\xEF\xBB\xBF") || take(text, "\xC2\xA0"));
}

static void skip_spaces(mesh_text *text) {
    while (!at_line_end(text)) {
        if (mesh_is_space(*text->at)) {
            text->at++;
        } else if (*text->at == '#') {
            mesh_text_skip_line(text);
        } else if (!take_wide_space(text) && !take_continuation(text)) {
            return;
        }
    }
}

/* `at` is past the word's first byte. Windows prints NaN as -1.#IND, which must not read as -1. */
static bool ends_word(const char *at, const char *end) {
    if (mesh_is_space(*at) || (*at == '#' && at[-1] != '.') || *at == '\\') {
        return true;
    }
    return *at == '\xC2' && at + 1 < end && at[1] == '\xA0';
}

mesh_bytes mesh_text_word(mesh_text *text) {
    skip_spaces(text);
    const char *start = text->at;
    if (at_line_end(text)) {
        return (mesh_bytes){start, 0};
    }
    const char *at = start + 1;
    while (at < text->end && !ends_word(at, text->end)) {
        at++;
    }
    text->at = at;
    return (mesh_bytes){start, (size_t)(at - start)};
}

mesh_bytes mesh_text_any_word(mesh_text *text) {
    mesh_bytes word = mesh_text_word(text);
    while (word.size == 0 && text->at < text->end) {
        take_line_break(text);
        word = mesh_text_word(text);
    }
    return word;
}

mesh_bytes mesh_text_first_word(mesh_bytes bytes) {
    mesh_builder line_counter = {0};
    mesh_text text = mesh_text_start(&line_counter, bytes);
    return mesh_text_any_word(&text);
}

bool mesh_text_skip_line(mesh_text *text) {
    const char *start = text->at;
    const char *at = start;
    while (at < text->end && !is_line_break(*at)) {
        at++;
    }
    text->at = at;
    while (at > start && mesh_is_space(at[-1])) {
        at--;
    }
    return at > start && at[-1] == '\\';
}

bool mesh_text_reject(mesh_text *text, mesh_bytes word, const char *complaint) {
    bool is_long = word.size > MAX_QUOTED_BYTES;
    return mesh_fail(text->builder, MESH_FILE_INVALID, "\"%.*s%s\" %s",
                     is_long ? MAX_QUOTED_BYTES : (int)word.size, word.data, is_long ? "..." : "",
                     complaint);
}

bool mesh_text_number(mesh_text *text, mesh_bytes word, double *value) {
    if (mesh_parse_decimal(word.data, word.size, value)) {
        return true;
    }
    /* 1,250 could be either of two numbers, or two, so no reading of a comma is safe. */
    if (memchr(word.data, ',', word.size) != NULL) {
        return mesh_text_reject(text, word,
                                "has a comma. Write numbers with a decimal point and only spaces "
                                "between them, or export with English regional settings.");
    }
    return mesh_text_reject(text, word, "is not a number. Write one such as -1.5 or 2e-3.");
}

static bool read_coordinate(mesh_text *text, double *value) {
    mesh_bytes word = mesh_text_word(text);
    if (word.size == 0) {
        return mesh_fail(text->builder, MESH_FILE_INVALID,
                         "A vertex needs three numbers, x y z. Add what is missing, or if the "
                         "file was cut short, export it again.");
    }
    return mesh_text_number(text, word, value);
}

bool mesh_text_point(mesh_text *text, col_vec *point) {
    return read_coordinate(text, &point->x) && read_coordinate(text, &point->y) &&
           read_coordinate(text, &point->z);
}
