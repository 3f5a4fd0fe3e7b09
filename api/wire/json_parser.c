/* jansson does the parsing. This adds what it lacks: a depth limit, byte-order marks and cures. */
#include "api/wire/json_parser.h"

#include "api/wire/arena.h"
#include "api/wire/long_integer.h"

#include <string.h>

/* An escaped NUL is let through, so that one in a player's move spoils only that move. */
enum { PARSE_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL };

static bool malformed(api_call *call, int line, int column, const char *cause, const char *cure) {
    column = column > 0 ? column : 1;
    call_fail(call, PROBLEM_MALFORMED_JSON, "The JSON is malformed at line %d, column %d: %s. %s",
              line, column, cause, cure);
    call->problem.line = line;
    call->problem.column = column;
    return false;
}

/* Columns count characters, as jansson's do. */
static bool malformed_at(api_call *call, const char *text, size_t offset, const char *cause,
                         const char *cure) {
    int line = 1;
    int column = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            line++;
            column = 1;
        } else if ((text[i] & 0xC0) != 0x80) {
            column++;
        }
    }
    return malformed(call, line, column, cause, cure);
}

/* The offset of the first bracket past the limit, or `size`. */
static size_t find_too_deep(const char *text, size_t size, size_t limit) {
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

static bool check_bytes(api_call *call, const char *text, size_t size) {
    if (size == 0) {
        return malformed(call, 1, 1, "the body is empty", "Send a JSON object, even if only {}.");
    }
    const char *nul = memchr(text, '\0', size);
    if (nul) {
        return malformed_at(call, text, (size_t)(nul - text), "it holds a NUL byte",
                            "Send UTF-8 text, not UTF-16, and no NUL at its end.");
    }
    size_t offset = find_too_deep(text, size, call->limits->json_depth);
    if (offset < size) {
        return malformed_at(call, text, offset, "it is nested too deep for this server's limit",
                            "Use fewer levels of arrays and objects.");
    }
    return true;
}

static const char *cure_for(const json_error_t *error) {
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        return "Give each member once.";
    case json_error_numeric_overflow:
        return "Keep numbers within the range of a double.";
    case json_error_invalid_utf8:
        return "Send the text as UTF-8.";
    case json_error_premature_end_of_input:
        return "The text stops short: send all of it, with every bracket and quote closed.";
    case json_error_end_of_input_expected:
        return "Send one JSON value, with nothing after it.";
    default:
        return "JSON takes double quotes, and no comments, trailing commas, NaN or Infinity.";
    }
}

bool parse_document(api_call *call, const char *text, size_t size, json_t **document) {
    static const char byte_order_mark[] = {'\xEF', '\xBB', '\xBF'};
    if (size >= sizeof byte_order_mark &&
        memcmp(text, byte_order_mark, sizeof byte_order_mark) == 0) {
        text += sizeof byte_order_mark;
        size -= sizeof byte_order_mark;
    }
    if (!check_bytes(call, text, size)) {
        return false;
    }
    json_error_t error = {0};
    *document = arena_load_json(text, size, PARSE_FLAGS, &error);
    if (!*document && json_error_code(&error) == json_error_numeric_overflow) {
        *document = load_with_long_integers(text, size, PARSE_FLAGS, &error);
    }
    if (arena_check() != ARENA_OK) {
        return call_out_of_memory(call);
    }
    return *document || malformed(call, error.line, error.column, error.text, cure_for(&error));
}
