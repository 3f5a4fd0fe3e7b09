/*
 * Parses JSON within the limits on size and depth. jansson would copy each string twice, so it
 * is given an abridged text in which the nth data URI reads "data:n".
 */
#include "api/import/document.h"

#include "api/wire/arena.h"
#include "api/wire/json_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define DATA_SCHEME "data:"

enum { SCHEME_LENGTH = sizeof DATA_SCHEME - 1, NUMBER_SIZE = 24 };

typedef struct cut {
    mesh_bytes removed;
    size_t resumes_at; /* where the abridged text goes on after it */
} cut;

typedef struct abridger {
    mesh_builder *builder;
    mesh_document *document;
    mesh_block text;
    size_t size;
    size_t copied; /* how much of the original is dealt with */
} abridger;

static bool fail_malformed(mesh_builder *builder, mesh_bytes text, size_t offset,
                           const char *cause) {
    text_position position = text_position_at(text.data, offset);
    return mesh_fail(builder, MESH_FILE_MALFORMED_JSON,
                     "The JSON is malformed at line %d, column %d: %s. Correct it there, or "
                     "export the file again.",
                     position.line, position.column, cause);
}

static bool append(abridger *state, const char *data, size_t size) {
    size_t limit = state->builder->options->max_json_bytes;
    if (size > limit - state->size) {
        return mesh_fail(state->builder, MESH_FILE_TOO_LARGE,
                         "The file has more than %zu bytes of JSON, embedded buffers aside. Send "
                         "the mesh as GLB, OBJ or STL with fewer objects, or raise that limit.",
                         limit);
    }
    if (!mesh_block_reserve(state->builder, &state->text, state->size + size + 1, 1)) {
        return false;
    }
    memcpy((char *)state->text.data + state->size, data, size);
    state->size += size;
    return true;
}

static bool copy_up_to(abridger *state, size_t offset) {
    size_t start = state->copied;
    state->copied = offset;
    return append(state, state->document->text.data + start, offset - start);
}

static bool cut_out(abridger *state, size_t start, size_t end) {
    mesh_document *document = state->document;
    char number[NUMBER_SIZE];
    int length = snprintf(number, sizeof number, "%zu", document->cut_count);
    if (!copy_up_to(state, start) || !append(state, number, (size_t)length) ||
        !mesh_block_reserve(state->builder, &document->cuts, document->cut_count + 1,
                            sizeof(cut))) {
        return false;
    }
    cut *cuts = document->cuts.data;
    cuts[document->cut_count++] = (cut){{document->text.data + start, end - start}, state->size};
    state->copied = end;
    return true;
}

/* The offset of the closing quote, or of whatever breaks the string off. */
static size_t string_end(mesh_bytes text, size_t at) {
    while (at < text.size && text.data[at] != '"' && (unsigned char)text.data[at] >= ' ') {
        bool is_escape = text.data[at] == '\\' && at + 1 < text.size;
        at += is_escape ? 2 : 1;
    }
    return at;
}

/* Moves `at` from a string's opening quote to its last byte. */
static bool pass_string(abridger *state, size_t *at, bool is_value) {
    mesh_bytes text = state->document->text;
    size_t start = *at + 1;
    size_t end = string_end(text, start);
    *at = end < text.size && text.data[end] == '"' ? end : end - 1;
    if (is_value && mesh_bytes_start_with(mesh_bytes_after(text, start), DATA_SCHEME)) {
        return cut_out(state, start + SCHEME_LENGTH, end);
    }
    return true;
}

static bool abridge(abridger *state) {
    mesh_bytes text = state->document->text;
    char previous = ' ';
    for (size_t at = 0; at < text.size; at++) {
        char letter = text.data[at];
        if (letter == '"' && !pass_string(state, &at, previous == ':')) {
            return false;
        }
        if ((unsigned char)letter > ' ') {
            previous = letter;
        }
    }
    return copy_up_to(state, text.size);
}

static size_t original_offset(const mesh_document *document, size_t abridged) {
    const cut *cuts = document->cuts.data;
    for (size_t i = document->cut_count; i > 0; i--) {
        const cut *last = &cuts[i - 1];
        if (last->resumes_at <= abridged) {
            size_t end = (size_t)(last->removed.data - document->text.data) + last->removed.size;
            return end + (abridged - last->resumes_at);
        }
    }
    return abridged;
}

/* jansson takes a NUL for the end of the text, and would blame something else. */
static bool check_no_nul(mesh_builder *builder, mesh_bytes text) {
    const char *nul = memchr(text.data, '\0', text.size);
    return nul == NULL ||
           fail_malformed(builder, text, (size_t)(nul - text.data), "there is a NUL byte");
}

static bool check_depth(const abridger *state) {
    size_t limit = state->builder->options->max_json_depth;
    size_t offset = json_find_too_deep(state->text.data, state->size, limit);
    if (offset == state->size) {
        return true;
    }
    char cause[MESH_FILE_TEXT_SIZE / 4];
    snprintf(cause, sizeof cause, "it is nested more than %zu deep", limit);
    return fail_malformed(state->builder, state->document->text,
                          original_offset(state->document, offset), cause);
}

bool mesh_document_is_gltf(const mesh_document *document) {
    return json_object_get(document->root, "asset") != NULL ||
           json_object_get(document->root, "accessors") != NULL;
}

/* glTF asks readers to take the last of a repeated key. In the server's own form it is an error. */
static void load_root(const abridger *state, json_error_t *error) {
    enum { FLAGS = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL };
    mesh_document *document = state->document;
    arena_mark start = arena_here();
    document->root =
        arena_load_json(state->text.data, state->size, FLAGS | JSON_REJECT_DUPLICATES, error);
    if (document->root != NULL || json_error_code(error) != json_error_duplicate_key) {
        return;
    }
    json_error_t repeat = *error;
    *error = (json_error_t){0};
    arena_return(start);
    document->root = arena_load_json(state->text.data, state->size, FLAGS, error);
    if (document->root != NULL && !mesh_document_is_gltf(document)) {
        json_decref(document->root);
        document->root = NULL;
        *error = repeat;
    }
}

static bool load(const abridger *state) {
    mesh_document *document = state->document;
    json_error_t error = {0};
    errno = 0;
    load_root(state, &error);
    if (document->root != NULL) {
        return true;
    }
    /* When an allocation fails, jansson mostly gives no reason, or blames the token. */
    if (errno == ENOMEM || error.text[0] == '\0' ||
        json_error_code(&error) == json_error_out_of_memory) {
        return mesh_fail(state->builder, MESH_FILE_TOO_COMPLEX,
                         "The file's JSON takes more memory than one request may use. Send the "
                         "mesh as GLB, OBJ or STL with fewer objects, or raise that limit.");
    }
    size_t consumed = original_offset(document, error.position > 0 ? (size_t)error.position : 0);
    return fail_malformed(state->builder, document->text, consumed > 0 ? consumed - 1 : 0,
                          error.text);
}

bool mesh_document_parse(mesh_builder *builder, mesh_bytes text, mesh_document *document) {
    document->text = text;
    abridger state = {.builder = builder, .document = document};
    bool parsed = check_no_nul(builder, text) && abridge(&state) &&
                  mesh_spend(builder, state.size + text.size / 16) && check_depth(&state) &&
                  load(&state);
    mesh_block_free(builder, &state.text);
    return parsed;
}

void mesh_document_free(mesh_builder *builder, mesh_document *document) {
    json_decref(document->root);
    mesh_block_free(builder, &document->cuts);
}

bool mesh_document_data_uri(const mesh_document *document, const json_t *value, mesh_bytes *uri) {
    const char *text = json_string_value(value);
    if (text == NULL || strncmp(text, DATA_SCHEME, SCHEME_LENGTH) != 0) {
        return false;
    }
    char *end = NULL;
    unsigned long number = strtoul(text + SCHEME_LENGTH, &end, 10);
    if (*end != '\0' || number >= document->cut_count) {
        return false;
    }
    *uri = ((const cut *)document->cuts.data)[number].removed;
    return true;
}

json_t *mesh_document_string(const mesh_document *document, json_t *value) {
    mesh_bytes uri = {0};
    if (!mesh_document_data_uri(document, value, &uri)) {
        return json_is_string(value) ? json_incref(value) : NULL;
    }
    json_error_t error;
    const char *opening_quote = uri.data - SCHEME_LENGTH - 1;
    return arena_load_json(opening_quote, SCHEME_LENGTH + uri.size + 2,
                           JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
}
