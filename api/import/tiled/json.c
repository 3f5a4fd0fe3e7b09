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

typedef struct json_source {
    tiled_reader *reader;
    mesh_bytes unread;
} json_source;

/* Work is spent as the text is read, since a small ZIP can hold seconds of it. */
static size_t read_more(void *room, size_t room_size, void *context) {
    json_source *source = context;
    size_t size = source->unread.size < room_size ? source->unread.size : room_size;
    if (!tiled_spend(source->reader, size)) {
        return SIZE_MAX;
    }
    memcpy(room, source->unread.data, size);
    source->unread = mesh_bytes_after(source->unread, size);
    return size;
}

static json_t *load(tiled_reader *reader, mesh_bytes text, char *copy) {
    for (char *key = strstr(copy, CELLS_KEY); key; key = strstr(key + 1, CELLS_KEY)) {
        quote_cells(key + strlen(CELLS_KEY));
    }
    json_error_t error = {0};
    json_source source = {reader, {copy, text.size}};
    json_t *root = arena_load_json_from(read_more, &source, &error);
    if (!root) {
        fail_malformed(reader, text, error.position > 0 ? (size_t)error.position - 1 : 0,
                       error.text);
    }
    return tiled_is_sound(reader) ? root : NULL;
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
