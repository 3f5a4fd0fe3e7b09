/*
 * jansson reads the JSON. It would take fifty bytes for each cell of a layer, so it is given a copy
 * in which each array of cells has quotes for brackets.
 */
#include "api/import/tiled/syntax.h"
#include "api/wire/arena.h"
#include "api/wire/json_text.h"

#include <stdlib.h>

#define CELLS_KEY "\"data\""
#define SPACES " \t\r\n"

/* `text` follows the key. */
static void quote_cells(char *text) {
    char *opening = text + strspn(text, SPACES ":");
    if (*opening != '[') {
        return;
    }
    char *first = opening + 1 + strspn(opening + 1, SPACES);
    char *closing = first + strspn(first, SPACES "0123456789,");
    if (closing == first || *closing != ']') {
        return;
    }
    for (char *at = opening; at < closing; at++) {
        if (*at < ' ') {
            *at = ' ';
        }
    }
    *opening = '"';
    *closing = '"';
}

static bool fail_malformed(tiled_reader *reader, mesh_bytes text, size_t offset,
                           const char *cause) {
    text_position position = text_position_at(text.data, offset);
    return tiled_fail(reader, PROBLEM_MALFORMED_JSON,
                      "the JSON is malformed at line %d, column %d: %s. Correct it there, or "
                      "export it again from Tiled, as UTF-8.",
                      position.line, position.column, cause);
}

static json_t *load(tiled_reader *reader, mesh_bytes text, char *copy) {
    for (char *key = strstr(copy, CELLS_KEY); key; key = strstr(key + 1, CELLS_KEY)) {
        quote_cells(key + strlen(CELLS_KEY));
    }
    json_error_t error = {0};
    json_t *root = arena_load_json(copy, text.size, 0, &error);
    if (!root) {
        fail_malformed(reader, text, error.position > 0 ? (size_t)error.position - 1 : 0,
                       error.text);
    }
    return tiled_spend(reader, text.size) ? root : NULL;
}

json_t *tiled_parse_json(tiled_reader *reader, mesh_bytes text) {
    size_t too_deep = json_find_too_deep(text.data, text.size, TILED_MAX_DEPTH);
    if (too_deep < text.size) {
        fail_malformed(reader, text, too_deep, "it is nested too deep");
        return NULL;
    }
    byte_buffer copy = tiled_buffer(reader);
    buffer_append(&copy, text.data, text.size);
    buffer_append(&copy, "", 1);
    json_t *root = tiled_check_buffer(reader, &copy) ? load(reader, text, copy.bytes) : NULL;
    free(copy.bytes);
    return root;
}
