/* Reads Wavefront OBJ, in two passes: a face may name a vertex that comes later in the file. */
#include "api/import/naming.h"
#include "api/import/polygon.h"
#include "api/import/readers.h"
#include "api/import/text.h"

#include <stdio.h>

enum { WORK_PER_LINE = 3, WORK_PER_WORD = 2, WORK_PER_VERTEX = 8 };

typedef struct obj_reader {
    mesh_text text;
    mesh_polygon face;
    size_t vertices_passed; /* what a negative index counts back from */
    bool continued;         /* the line before was passed over, and ended in a backslash */
} obj_reader;

/* Statements that bear on looks alone, or that serve the ones in `lost_geometry`. */
static const char *const harmless_keywords[] = {
    "vt",       "vn",       "s",    "mtllib", "usemap", "maplib",     "vp",
    "mg",       "cstype",   "deg",  "bmat",   "step",   "curv2",      "parm",
    "trim",     "hole",     "scrv", "sp",     "end",    "con",        "bevel",
    "c_interp", "d_interp", "lod",  "ctech",  "stech",  "shadow_obj", "trace_obj"};

static const struct {
    const char *keyword;
    const char *what;
    const char *why;
} lost_geometry[] = {
    {"p", "points", "They have no surface."},
    {"l", "lines", "They have no surface."},
    {"curv", "curves", "They have no surface."},
    {"surf", "free-form surfaces", "Only polygons are read. Convert them to a mesh to export."},
    {"call", "other files", "An upload never opens another file."},
};

static bool read_vertex(mesh_text *text) {
    col_vec point = {0};
    if (!mesh_text_point(text, &point)) {
        return false;
    }
    /* A weight or a colour may follow. Anything else would be a line that lost its break. */
    for (mesh_bytes word = mesh_text_word(text); word.size > 0; word = mesh_text_word(text)) {
        double unused = 0;
        if (!mesh_spend(text->builder, WORK_PER_WORD) || !mesh_text_number(text, word, &unused)) {
            return false;
        }
    }
    return mesh_spend(text->builder, WORK_PER_VERTEX) && mesh_add_vertex(text->builder, point);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* What follows the vertex number in v/vt, v//vn or v/vt/vn. */
static bool is_corner_suffix(mesh_bytes suffix) {
    for (size_t i = 0; i < suffix.size; i++) {
        char letter = suffix.data[i];
        if (letter != '/' && (i == 0 || !(is_digit(letter) || letter == '-' || letter == '+'))) {
            return false;
        }
    }
    return true;
}

/* A number too large to be any vertex's comes back as some other such number. */
static bool parse_corner(mesh_bytes word, int64_t *number) {
    bool negative = word.data[0] == '-';
    size_t start = negative || word.data[0] == '+' ? 1 : 0;
    size_t at = start;
    int64_t size = 0;
    for (; at < word.size && is_digit(word.data[at]); at++) {
        if (size <= UINT32_MAX) {
            size = 10 * size + (word.data[at] - '0');
        }
    }
    *number = negative ? -size : size;
    return at > start && is_corner_suffix(mesh_bytes_after(word, at));
}

static bool read_corner(obj_reader *reader, mesh_bytes word) {
    mesh_text *text = &reader->text;
    int64_t number = 0;
    if (!parse_corner(word, &number)) {
        return mesh_text_reject(text, word,
                                "is not a face's corner. Write a vertex number, such as 7, 7/2, "
                                "7//3 or 7/2/3, with spaces between corners.");
    }
    if (number == 0) {
        return mesh_text_reject(text, word,
                                "names vertex 0, but OBJ counts from 1. Add 1 to each.");
    }
    int64_t index = number > 0 ? number - 1 : (int64_t)reader->vertices_passed + number;
    size_t available = number > 0 ? text->builder->file->vertex_count : reader->vertices_passed;
    if (index < 0 || (size_t)index >= available) {
        char complaint[MESH_FILE_TEXT_SIZE / 2];
        snprintf(complaint, sizeof complaint,
                 "names a vertex that does not exist: the file has %zu%s. Correct the face, or "
                 "export the file again.",
                 available, number > 0 ? "" : " before this line");
        return mesh_text_reject(text, word, complaint);
    }
    return mesh_polygon_add_corner(text->builder, &reader->face, (uint32_t)index);
}

static bool read_face(obj_reader *reader) {
    mesh_text *text = &reader->text;
    for (mesh_bytes word = mesh_text_word(text); word.size > 0; word = mesh_text_word(text)) {
        if (!mesh_spend(text->builder, WORK_PER_WORD) || !read_corner(reader, word)) {
            return false;
        }
    }
    if (reader->face.count < 3 && text->at == text->end) {
        return mesh_fail(text->builder, MESH_FILE_INVALID,
                         "The file ends in the middle of a face. Export or copy it again.");
    }
    return mesh_polygon_close(text->builder, &reader->face);
}

/* The rest of the line, since exporters put spaces and `#` in names. It is left to be skipped. */
static mesh_bytes name_on_line(const mesh_text *text) {
    mesh_text ahead = *text;
    mesh_text_skip_line(&ahead);
    mesh_bytes name = {text->at, (size_t)(ahead.at - text->at)};
    while (name.size > 0 && mesh_is_space(name.data[0])) {
        name = mesh_bytes_after(name, 1);
    }
    while (name.size > 0 && mesh_is_space(name.data[name.size - 1])) {
        name.size--;
    }
    return name;
}

static void report_other(obj_reader *reader, mesh_bytes keyword) {
    mesh_builder *builder = reader->text.builder;
    for (size_t i = 0; i < sizeof harmless_keywords / sizeof harmless_keywords[0]; i++) {
        if (mesh_word_is(keyword, harmless_keywords[i])) {
            return;
        }
    }
    for (size_t i = 0; i < sizeof lost_geometry / sizeof lost_geometry[0]; i++) {
        if (mesh_word_is(keyword, lost_geometry[i].keyword)) {
            mesh_skip(builder, lost_geometry[i].what, lost_geometry[i].why, 1);
            return;
        }
    }
    mesh_skip(builder, "unknown statements", "They are not part of the OBJ format.", 1);
}

/* Such as "v1.5" or "f,1,2,3". To pass over a vertex would shift every later one's number. */
static bool is_run_together(mesh_bytes keyword) {
    mesh_bytes first = {keyword.data, 1};
    return keyword.size > 1 && (mesh_word_is(first, "v") || mesh_word_is(first, "f")) &&
           strchr("0123456789+-.,;:", keyword.data[1]) != NULL;
}

static bool first_pass_statement(obj_reader *reader, mesh_bytes keyword) {
    if (mesh_word_is(keyword, "v")) {
        return read_vertex(&reader->text);
    }
    if (is_run_together(keyword) && !reader->continued) {
        return mesh_text_reject(&reader->text, keyword,
                                "is not an OBJ statement. Put spaces between its parts.");
    }
    return true;
}

static bool second_pass_statement(obj_reader *reader, mesh_bytes keyword) {
    if (mesh_word_is(keyword, "f") || mesh_word_is(keyword, "fo")) {
        return read_face(reader);
    }
    if (mesh_word_is(keyword, "o") || mesh_word_is(keyword, "g")) {
        return mesh_use_group(reader->text.builder, name_on_line(&reader->text));
    }
    if (mesh_word_is(keyword, "usemtl")) {
        return mesh_use_material(reader->text.builder, name_on_line(&reader->text));
    }
    if (mesh_word_is(keyword, "v")) {
        reader->vertices_passed++;
    } else if (!reader->continued) {
        report_other(reader, keyword);
    }
    return true;
}

/*
 * A name may end in a backslash, as a Windows folder's does. So the line after one that is passed
 * over still counts if it is a vertex, a face or a name.
 */
static bool run_pass(obj_reader *reader, mesh_builder *builder, mesh_bytes bytes,
                     bool (*read_statement)(obj_reader *, mesh_bytes)) {
    reader->text = mesh_text_start(builder, bytes);
    reader->continued = false;
    for (;;) {
        mesh_bytes keyword = mesh_text_any_word(&reader->text);
        if (keyword.size == 0) {
            return true;
        }
        if (!mesh_spend(builder, WORK_PER_LINE) || !read_statement(reader, keyword)) {
            return false;
        }
        reader->continued = mesh_text_skip_line(&reader->text);
    }
}

bool mesh_read_obj(mesh_builder *builder, mesh_bytes text) {
    obj_reader reader = {0};
    if (!run_pass(&reader, builder, text, first_pass_statement)) {
        /* OBJ is what is left when no other format fits, so this may never have been one. */
        bool is_foreign = builder->status == MESH_FILE_INVALID && mesh_looks_binary(text);
        return is_foreign ? mesh_fail_unrecognised(builder, text) : false;
    }
    if (builder->file->vertex_count == 0) {
        return mesh_fail_unrecognised(builder, text);
    }
    bool read = run_pass(&reader, builder, text, second_pass_statement);
    mesh_polygon_free(builder, &reader.face);
    return read;
}
