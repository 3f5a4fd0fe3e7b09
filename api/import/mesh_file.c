/* Tells a mesh file's format from its content, and runs the reader for it. */
#include "api/import/mesh_file.h"

#include "api/import/encoding.h"
#include "api/import/heightmap.h"
#include "api/import/readers.h"
#include "api/import/text.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_json(mesh_bytes text) {
    mesh_bytes word = mesh_text_first_word(text);
    return mesh_bytes_start_with(word, "{") || mesh_bytes_start_with(word, "[");
}

static bool require_faces(mesh_builder *builder) {
    const mesh_file *file = builder->file;
    if (mesh_triangles_read(builder) > 0 || file->heightmap.grid.rows > 0) {
        return true;
    }
    builder->unit = NULL;
    char left_out[MESH_FILE_TEXT_SIZE / 2] = "";
    if (file->skipped_count > 0) {
        snprintf(left_out, sizeof left_out, " (left out: %s)", file->skipped[0].what);
    }
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "The file has no faces%s. Convert the model to a polygon mesh, and check "
                     "that the export includes it.",
                     left_out);
}

/* `curl -d @file` drops every line break, which is the likeliest way to get a one-line file. */
static void explain_single_line(mesh_builder *builder, mesh_bytes text) {
    if (builder->status != MESH_FILE_INVALID || memchr(text.data, '\n', text.size) != NULL ||
        memchr(text.data, '\r', text.size) != NULL) {
        return;
    }
    char *detail = builder->file->detail;
    size_t used = strlen(detail);
    snprintf(detail + used, MESH_FILE_TEXT_SIZE - used,
             " The upload has no line breaks: with curl, use --data-binary @FILE, not -d.");
}

static bool read_text(mesh_builder *builder, mesh_bytes text) {
    text = mesh_without_byte_order_mark(text);
    if (!mesh_refuse_foreign(builder, text) || !mesh_refuse_wide_text(builder, text)) {
        return false;
    }
    if (is_json(text)) {
        return mesh_read_json(builder, text);
    }
    bool read =
        mesh_is_text_stl(text) ? mesh_read_text_stl(builder, text) : mesh_read_obj(builder, text);
    if (read && require_faces(builder)) {
        return true;
    }
    explain_single_line(builder, text);
    return false;
}

static bool read_wide_text(mesh_builder *builder, mesh_bytes bytes, const char *encoding) {
    mesh_block storage = {0};
    mesh_bytes text = {0};
    bool read =
        mesh_convert_to_utf8(builder, bytes, encoding, &storage, &text) && read_text(builder, text);
    mesh_block_free(builder, &storage);
    return read;
}

static bool read_any(mesh_builder *builder, mesh_bytes bytes) {
    if (bytes.size == 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The upload is empty. Send the mesh file as the request's body: with "
                         "curl, --data-binary @FILE.");
    }
    if (builder->options->is_r16) {
        return mesh_read_r16(builder, bytes);
    }
    if (mesh_is_surely_binary_stl(bytes, bytes.size)) {
        return mesh_read_binary_stl(builder, bytes);
    }
    if (mesh_is_png(bytes)) {
        return mesh_read_png(builder, bytes);
    }
    if (mesh_bytes_start_with(bytes, "glTF")) {
        return mesh_read_glb(builder, bytes);
    }
    const char *encoding = mesh_marked_encoding(bytes);
    if (encoding != NULL) {
        return read_wide_text(builder, bytes, encoding);
    }
    if (mesh_may_be_binary_stl(bytes)) {
        return mesh_refuse_foreign(builder, bytes) &&
               mesh_refuse_wide_text(builder, mesh_without_byte_order_mark(bytes)) &&
               mesh_read_binary_stl(builder, bytes);
    }
    return read_text(builder, bytes);
}

static bool read_file(mesh_builder *builder, mesh_bytes bytes) {
    if (!read_any(builder, bytes) || !require_faces(builder)) {
        return false;
    }
    builder->unit = NULL;
    return builder->options->size.x == 0 || builder->file->heightmap.samples != NULL ||
           mesh_fail(builder, MESH_FILE_INVALID,
                     "?size= is only for a PNG or r16 heightmap, and this file has a size of its "
                     "own. Leave it out, or use ?scale=.");
}

static bool read_archive(mesh_builder *builder, mesh_bytes packed) {
    static const mesh_archive_criteria criteria = {
        .kind = "mesh file",
        .rank = mesh_rank_entry,
        .cure =
            "Pack a GLB, glTF, OBJ or STL file, which Blender can export from FBX, USDZ or "
            "3MF. Or pack a heightmap: a grey PNG, or a square of raw heights with ?format=r16. "
            "A Tiled map goes to PUT /v1/worlds/{name}/map."};
    mesh_archive archive;
    mesh_block storage = {0};
    mesh_bytes bytes = {0};
    builder->archive = &archive;
    bool read = mesh_archive_open(builder, packed, &archive) &&
                mesh_archive_choose(&archive, &criteria, &builder->entry) &&
                mesh_archive_read(&archive, builder->entry, &storage, &bytes) &&
                (read_file(builder, bytes) || mesh_archive_blame(&archive, builder->entry));
    builder->archive = NULL;
    mesh_block_free(builder, &storage);
    mesh_archive_close(&archive);
    return read;
}

/* Raw heights and an STL's title may start as a ZIP does. Otherwise it is a ZIP that is damaged. */
static bool is_archive(const mesh_builder *builder, mesh_bytes bytes) {
    bool is_other = builder->options->is_r16 || mesh_is_surely_binary_stl(bytes, bytes.size);
    return is_other ? mesh_is_surely_archive(bytes) : mesh_is_archive(bytes);
}

static bool read_upload(mesh_builder *builder, mesh_bytes bytes) {
    if (is_archive(builder, bytes)) {
        return read_archive(builder, bytes);
    }
    if (builder->options->file != NULL) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "?file= chooses among the files of a ZIP, and this upload is none. Leave "
                         "it out, or send the ZIP.");
    }
    return read_file(builder, bytes);
}

mesh_file_status mesh_file_read(const char *bytes, size_t size, const mesh_file_options *options,
                                mesh_file *file) {
    *file = (mesh_file){0};
    mesh_builder builder = {.options = options, .file = file};
    read_upload(&builder, (mesh_bytes){bytes, size});
    mesh_builder_finish(&builder);
    return builder.status;
}

void mesh_file_free(mesh_file *file) {
    free(file->vertices);
    free(file->indices);
    mesh_names_free(&file->names);
    free(file->heightmap.samples);
    free(file->heightmap.heights);
    *file = (mesh_file){0};
}
