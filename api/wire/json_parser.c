/* jansson does the parsing. This adds what it lacks: a depth limit, byte-order marks and cures. */
#include "api/wire/json_parser.h"

#include "api/wire/arena.h"
#include "api/wire/json_text.h"
#include "api/wire/long_integer.h"
#include "api/wire/parse.h"

#include <string.h>

/* An escaped NUL is let through, so that one in a player's move spoils only that move. */
enum { PARSE_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL };

static bool malformed(request_budget *budget, int line, int column, const char *cause,
                      const char *cure) {
    column = column > 0 ? column : 1;
    budget_fail(budget, PROBLEM_MALFORMED_JSON,
                "The JSON is malformed at line %d, column %d: %s. %s", line, column, cause, cure);
    budget->problem.line = line;
    budget->problem.column = column;
    return false;
}

static bool malformed_at(request_budget *budget, const char *text, size_t offset, const char *cause,
                         const char *cure) {
    text_position position = text_position_at(text, offset);
    return malformed(budget, position.line, position.column, cause, cure);
}

static bool check_bytes(request_budget *budget, const char *text, size_t size) {
    if (size == 0) {
        return malformed(budget, 1, 1, "the body is empty", "Send a JSON object, even if only {}.");
    }
    const char *nul = memchr(text, '\0', size);
    if (nul) {
        return malformed_at(budget, text, (size_t)(nul - text), "it holds a NUL byte",
                            "Send UTF-8 text, not UTF-16, and no NUL at its end.");
    }
    size_t offset = json_find_too_deep(text, size, budget->limits->json_depth);
    if (offset < size) {
        return malformed_at(budget, text, offset, "it is nested too deep for this server's limit",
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

static bool make_array(json_t *array, value_node *node) {
    size_t count = json_array_size(array);
    value_node *items = arena_array(count, sizeof *items);
    *node = (value_node){NODE_ARRAY, (uint32_t)count, .items = items};
    bool made = items != NULL;
    for (size_t i = 0; made && i < count; i++) {
        made = json_make_node(json_array_get(array, i), &items[i]);
    }
    return made;
}

static bool make_object(json_t *object, value_node *node) {
    size_t count = json_object_size(object);
    value_node *items = arena_array(count, 2 * sizeof *items);
    *node = (value_node){NODE_OBJECT, (uint32_t)count, .items = items};
    bool made = items != NULL;
    for (void *at = json_object_iter(object); made && at; at = json_object_iter_next(object, at)) {
        *items++ = (value_node){NODE_TEXT, (uint32_t)json_object_iter_key_len(at),
                                .text = json_object_iter_key(at)};
        made = json_make_node(json_object_iter_value(at), items++);
    }
    return made;
}

static value_node node_of_string(const json_t *string) {
    const char *digits = long_integer_text(string);
    if (digits) {
        return (value_node){NODE_LONG_INTEGER, (uint32_t)strlen(digits), .text = digits};
    }
    return (value_node){NODE_TEXT, (uint32_t)json_string_length(string),
                        .text = json_string_value(string)};
}

bool json_make_node(json_t *json, value_node *node) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return make_object(json, node);
    case JSON_ARRAY:
        return make_array(json, node);
    case JSON_STRING:
        *node = node_of_string(json);
        break;
    case JSON_INTEGER:
        *node = (value_node){NODE_INTEGER, .integer = json_integer_value(json)};
        break;
    case JSON_REAL:
        *node = (value_node){NODE_REAL, .real = json_real_value(json)};
        break;
    case JSON_NULL:
        *node = (value_node){.kind = NODE_NULL};
        break;
    default:
        *node = (value_node){.kind = json_is_true(json) ? NODE_TRUE : NODE_FALSE};
    }
    return true;
}

bool json_check_text(request_budget *budget, const char **text, size_t *size) {
    size_t mark_size = json_byte_order_mark_size(*text, *size);
    if (mark_size > 0) {
        *text += mark_size;
        *size -= mark_size;
    }
    return check_bytes(budget, *text, *size);
}

bool json_read_value(const char *text, size_t size, value_node *value, json_error_t *error) {
    *error = (json_error_t){0};
    json_t *document = arena_load_json(text, size, PARSE_FLAGS, error);
    if (!document && json_error_code(error) == json_error_numeric_overflow) {
        document = load_with_long_integers(text, size, PARSE_FLAGS, error);
    }
    return document && arena_check() == ARENA_OK && json_make_node(document, value);
}

bool json_refuse(request_budget *budget, const json_error_t *error) {
    if (arena_check() != ARENA_OK) {
        return budget_out_of_memory(budget);
    }
    return malformed(budget, error->line, error->column, error->text, cure_for(error));
}

bool parse_json(request_budget *budget, const char *text, size_t size, value_node *root) {
    json_error_t error;
    return json_check_text(budget, &text, &size) &&
           (json_read_value(text, size, root, &error) || json_refuse(budget, &error));
}
