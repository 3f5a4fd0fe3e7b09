/* Tells a ZIP's mesh files from the clutter beside them, by how each starts. */
#include "api/import/encoding.h"
#include "api/import/heightmap.h"
#include "api/import/readers.h"
#include "api/import/text.h"
#include "api/wire/text.h"

enum { PEEKED_BYTES = 16384, WORD_SIZE = 16 };

/* A grey PNG is as likely to be a texture, unless a size for it was given. */
enum { CLUTTER, IMAGE, PERHAPS_OBJ, MESH_FILE, ASKED_FOR };

typedef struct peek {
    mesh_bytes start;
    bool is_whole;
} peek;

static bool is_among(mesh_bytes word, const char *const *words) {
    char text[WORD_SIZE] = "";
    memcpy(text, word.data, word.size < WORD_SIZE ? word.size : 0);
    return is_listed(words, text);
}

/* Every glTF with geometry has accessors, but in a long one they may come after these others. */
static bool is_telling_key(mesh_bytes key, bool is_whole) {
    static const char *const sure[] = {"accessors", "vertices", "triangles", "heights", NULL};
    static const char *const early[] = {"asset",  "buffers", "bufferViews", "meshes",
                                        "scenes", "nodes",   NULL};
    return is_among(key, sure) || (!is_whole && is_among(key, early));
}

static int rank_json(peek file) {
    mesh_bytes text = file.start;
    mesh_bytes string = {text.data, 0};
    size_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        char letter = text.data[at];
        depth += letter == '{' || letter == '[';
        depth -= letter == '}' || letter == ']';
        if (letter == '"') {
            size_t start = ++at;
            while (at < text.size && text.data[at] != '"') {
                at += text.data[at] == '\\' && at + 1 < text.size ? 2 : 1;
            }
            string = (mesh_bytes){text.data + start, at - start};
        } else if (letter == ':' && depth == 1 && is_telling_key(string, file.is_whole)) {
            return MESH_FILE;
        }
    }
    return CLUTTER;
}

/* Notes may quote a few lines of OBJ, and a long OBJ may open with nothing but comments. */
static int rank_obj(peek file) {
    static const char *const statements[] = {"v", "vt", "vn", "f",      "l",      "o",
                                             "g", "s",  "vp", "mtllib", "usemtl", NULL};
    mesh_builder line_counter = {0};
    mesh_text text = mesh_text_start(&line_counter, file.start);
    size_t known = 0;
    size_t unknown = 0;
    bool has_vertex = false;
    for (mesh_bytes word = mesh_text_any_word(&text); word.size > 0;
         word = mesh_text_any_word(&text)) {
        has_vertex |= mesh_word_is(word, "v");
        bool is_known = is_among(word, statements);
        known += is_known;
        unknown += !is_known;
        mesh_text_skip_line(&text);
    }
    if (has_vertex && known > unknown) {
        return MESH_FILE;
    }
    return !file.is_whole && unknown == 0 ? PERHAPS_OBJ : CLUTTER;
}

static int rank_text(peek file) {
    file.start = mesh_without_byte_order_mark(file.start);
    if (mesh_looks_binary(file.start)) {
        return CLUTTER;
    }
    if (mesh_bytes_start_with(mesh_text_first_word(file.start), "{")) {
        return rank_json(file);
    }
    if (mesh_is_text_stl(file.start) && mesh_has_nearby(file.start, "facet")) {
        return MESH_FILE;
    }
    return rank_obj(file);
}

/* What is left of UTF-16 or UTF-32 without its mark and its zeros is ASCII, where that matters. */
static size_t narrow(char *text, size_t size) {
    size_t kept = 0;
    for (size_t at = 0; at < size; at++) {
        if (text[at] >= '\t' && (unsigned char)text[at] < 0x80) {
            text[kept++] = text[at];
        }
    }
    return kept;
}

static int rank_png(mesh_bytes start, bool has_size) {
    if (mesh_is_grey_png(start)) {
        return has_size ? ASKED_FOR : IMAGE;
    }
    return has_size ? IMAGE : CLUTTER;
}

/* macOS keeps each file's attributes in one of these, under __MACOSX. */
static bool is_apple_double(mesh_bytes start) {
    return start.size >= 4 && memcmp(start.data, "\0\5\x16\7", 4) == 0;
}

bool mesh_rank_entry(mesh_archive *archive, size_t entry, int *rank) {
    const mesh_file_options *options = archive->builder->options;
    uint64_t size = mesh_archive_declared_size(archive, entry);
    char room[PEEKED_BYTES];
    peek file = {.is_whole = size <= sizeof room};
    if (!mesh_archive_peek(archive, entry, room, sizeof room, &file.start)) {
        return false;
    }
    if (options->is_r16) {
        *rank = mesh_r16_side(size) > 1 && !is_apple_double(file.start) ? ASKED_FOR : CLUTTER;
    } else if (mesh_is_surely_binary_stl(file.start, size) ||
               mesh_bytes_start_with(file.start, "glTF\2")) {
        *rank = MESH_FILE;
    } else if (mesh_is_png(file.start)) {
        *rank = rank_png(file.start, options->size.x != 0);
    } else {
        if (mesh_marked_encoding(file.start) != NULL) {
            file.start.size = narrow(room, file.start.size);
        }
        *rank = rank_text(file);
    }
    return mesh_spend(archive->builder, file.start.size / 4);
}
