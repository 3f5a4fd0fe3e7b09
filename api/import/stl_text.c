/* Reads text STL: any number of solids, made of facets that each list their corners. */
#include "api/import/polygon.h"
#include "api/import/readers.h"
#include "api/import/text.h"
#include "api/import/weld.h"

enum { WORK_PER_KEYWORD = 3 };

typedef struct stl_reader {
    mesh_text text;
    mesh_welder welder;
    mesh_polygon facet;
    bool in_facet;
    bool in_solid;
} stl_reader;

/* The name may follow without a space. */
static bool starts_with_keyword(mesh_bytes word, const char *keyword) {
    size_t length = strlen(keyword);
    return word.size >= length && mesh_word_is((mesh_bytes){word.data, length}, keyword);
}

bool mesh_is_text_stl(mesh_bytes text) {
    mesh_bytes word = mesh_text_first_word(text);
    return starts_with_keyword(word, "solid") || mesh_word_is(word, "facet");
}

static bool read_vertex(stl_reader *reader) {
    mesh_builder *builder = reader->text.builder;
    col_vec point = {0};
    uint32_t index = 0;
    reader->in_facet = true;
    return mesh_text_point(&reader->text, &point) &&
           mesh_weld(builder, &reader->welder, point, &index) &&
           mesh_polygon_add_corner(builder, &reader->facet, index);
}

static bool close_facet(stl_reader *reader) {
    if (!reader->in_facet) {
        return true;
    }
    reader->in_facet = false;
    return mesh_polygon_close(reader->text.builder, &reader->facet);
}

/* Normals are often wrong or NaN, and the corners' order says the same. */
static void skip_normal(mesh_text *text) {
    for (int i = 0; i < 3; i++) {
        mesh_text_word(text);
    }
}

static bool read_solid_keyword(stl_reader *reader, mesh_bytes word) {
    if (starts_with_keyword(word, "solid")) {
        reader->in_solid = true;
    } else if (starts_with_keyword(word, "endsolid")) {
        reader->in_solid = false;
    } else if (mesh_word_is(word, "end")) { /* "end loop", "end facet" or "end solid" */
        reader->in_solid = !mesh_word_is(mesh_text_word(&reader->text), "solid");
    } else if (!mesh_word_is(word, "color")) {
        return mesh_text_reject(&reader->text, word,
                                "does not belong in an STL file here. Remove it, or if the file "
                                "was cut short, export it again.");
    }
    mesh_text_skip_line(&reader->text);
    return close_facet(reader);
}

static bool read_keyword(stl_reader *reader, mesh_bytes word) {
    if (mesh_word_is(word, "vertex")) {
        return read_vertex(reader);
    }
    if (mesh_word_is(word, "normal")) {
        skip_normal(&reader->text);
        return true;
    }
    if (mesh_word_is(word, "facet")) {
        bool closed = close_facet(reader);
        reader->in_facet = true;
        return closed;
    }
    if (mesh_word_is(word, "endloop") || mesh_word_is(word, "endfacet")) {
        return close_facet(reader);
    }
    return mesh_word_is(word, "outer") || mesh_word_is(word, "loop") ||
           read_solid_keyword(reader, word);
}

static bool read_solids(stl_reader *reader) {
    mesh_text *text = &reader->text;
    for (mesh_bytes word = mesh_text_any_word(text); word.size > 0;
         word = mesh_text_any_word(text)) {
        if (!mesh_spend(text->builder, WORK_PER_KEYWORD) || !read_keyword(reader, word)) {
            return false;
        }
    }
    if (reader->in_facet) {
        return mesh_fail(
            text->builder, MESH_FILE_INVALID,
            "The file is cut short in the middle of a facet. Export or copy it again.");
    }
    if (reader->in_solid && text->builder->file->triangle_count > 0) {
        mesh_skip(text->builder, "the end of a solid",
                  "There is no \"endsolid\", so the file may have been cut short.", 1);
    }
    return true;
}

bool mesh_read_text_stl(mesh_builder *builder, mesh_bytes text) {
    stl_reader reader = {.text = mesh_text_start(builder, text)};
    bool read = read_solids(&reader);
    mesh_polygon_free(builder, &reader.facet);
    mesh_block_free(builder, &reader.welder.slots);
    return read;
}
