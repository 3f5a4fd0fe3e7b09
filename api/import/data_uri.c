/*
 * nettle decodes, and jansson undoes the escapes. It is given one at a time, because a whole
 * string would cost it several times that size in memory, and seconds for a large buffer.
 */
#include "api/import/data_uri.h"

#include "api/wire/arena.h"

#include <nettle/base64.h>

#define MARKER ";base64,"

enum {
    MARKER_LENGTH = sizeof MARKER - 1,
    WORK_PER_ESCAPE = 8,
    SHORT_ESCAPE = sizeof "\\/" - 1,
    LONG_ESCAPE = sizeof "\\u002B" - 1
};

typedef struct decoder {
    mesh_builder *builder;
    struct base64_decode_ctx context;
    uint8_t *output;
    size_t size;
} decoder;

static bool fail_not_base64(mesh_builder *builder) {
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "An embedded buffer is not base64. The file is damaged: export it again.");
}

static bool decode_plain(decoder *state, mesh_bytes piece) {
    size_t size = 0;
    if (!base64_decode_update(&state->context, &size, state->output + state->size, piece.size,
                              piece.data)) {
        return fail_not_base64(state->builder);
    }
    state->size += size;
    return true;
}

static bool decode_string(decoder *state, const json_t *string) {
    if (string != NULL) {
        return decode_plain(state,
                            (mesh_bytes){json_string_value(string), json_string_length(string)});
    }
    return arena_check() == ARENA_NO_MEMORY ? mesh_fail_out_of_memory(state->builder)
                                            : fail_not_base64(state->builder);
}

static bool decode_escape(decoder *state, mesh_bytes escape) {
    char quoted[LONG_ESCAPE + 2] = "\"";
    memcpy(quoted + 1, escape.data, escape.size);
    quoted[escape.size + 1] = '"';

    arena_mark mark = arena_lift();
    json_t *string = arena_load_json(quoted, escape.size + 2, JSON_DECODE_ANY, NULL);
    bool decoded = decode_string(state, string);
    json_decref(string);
    arena_return(mark);
    return decoded;
}

/* Either one escape, or all that comes before the next. */
static mesh_bytes first_piece(mesh_bytes text) {
    const char *escape = memchr(text.data, '\\', text.size);
    if (escape != text.data) {
        return (mesh_bytes){text.data, escape != NULL ? (size_t)(escape - text.data) : text.size};
    }
    size_t size = mesh_bytes_start_with(text, "\\u") ? LONG_ESCAPE : SHORT_ESCAPE;
    return (mesh_bytes){text.data, size < text.size ? size : text.size};
}

static bool contains(mesh_bytes text, char letter) {
    return memchr(text.data, letter, text.size) != NULL;
}

/* Work is spent here, as its refill measures the arena and so must not find it lifted. */
static bool decode_piece(decoder *state, mesh_bytes piece) {
    if (piece.data[0] == '\\') {
        return mesh_spend(state->builder, WORK_PER_ESCAPE) && decode_escape(state, piece);
    }
    return mesh_spend(state->builder, piece.size / 8) && decode_plain(state, piece);
}

/* base64_decode_final is left out: all that it does is to insist on padding. */
static bool decode(decoder *state, mesh_bytes text) {
    if (contains(text, '-') || contains(text, '_')) {
        base64url_decode_init(&state->context);
    } else {
        base64_decode_init(&state->context);
    }
    while (text.size > 0) {
        mesh_bytes piece = first_piece(text);
        if (!decode_piece(state, piece)) {
            return false;
        }
        text = mesh_bytes_after(text, piece.size);
    }
    return true;
}

bool mesh_decode_data_uri(mesh_builder *builder, mesh_bytes uri, mesh_block *storage,
                          mesh_bytes *bytes) {
    const char *marker = memmem(uri.data, uri.size, MARKER, MARKER_LENGTH);
    if (marker == NULL) {
        return fail_not_base64(builder);
    }
    mesh_bytes text = mesh_bytes_after(uri, (size_t)(marker - uri.data) + MARKER_LENGTH);
    /* One more, so that an empty buffer has an address too. */
    if (!mesh_block_reserve(builder, storage, BASE64_DECODE_LENGTH(text.size) + 1, 1)) {
        return false;
    }
    decoder state = {.builder = builder, .output = storage->data};
    bool decoded = decode(&state, text);
    *bytes = (mesh_bytes){storage->data, state.size};
    return decoded;
}
