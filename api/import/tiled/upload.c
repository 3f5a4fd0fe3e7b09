/* Finds files in the upload, and tells their encoding, syntax and kind from their content. */
#include "api/import/tiled/upload.h"

#include "api/import/encoding.h"
#include "api/import/text.h"
#include "api/import/tiled/syntax.h"
#include "api/import/tiled/values.h"
#include "api/wire/arena.h"

enum { PEEKED_BYTES = 8192 };
enum { NO_MAP, PERHAPS_MAP, SURELY_MAP };

/* The archive and the converter record their failures in the builder. */
static bool adopt_failure(tiled_reader *reader) {
    const tiled_upload *upload = reader->upload;
    if (upload->builder.status == MESH_FILE_NO_MEMORY) {
        return tiled_out_of_memory(reader);
    }
    if (upload->builder.status == MESH_FILE_TOO_COMPLEX && reader->budget->lacks) {
        return tiled_check_status(reader, COL_TOO_COMPLEX);
    }
    problem_code code =
        upload->builder.status == MESH_FILE_INVALID ? PROBLEM_INVALID : PROBLEM_TOO_LARGE;
    reader->has_failed = true;
    return budget_fail(reader->budget, code, "%s", upload->failure.detail);
}

static json_t *parse_text(tiled_reader *reader, mesh_bytes marked) {
    mesh_bytes text = mesh_without_byte_order_mark(marked);
    mesh_bytes start = text;
    while (start.size > 0 && mesh_is_space(*start.data)) {
        start = mesh_bytes_after(start, 1);
    }
    if (mesh_bytes_start_with(start, "<")) {
        return tiled_parse_xml(reader, start, text.size < marked.size);
    }
    if (mesh_bytes_start_with(start, "{")) {
        return tiled_parse_json(reader, text);
    }
    tiled_fail(reader, PROBLEM_INVALID,
               "the file is %s. Send a map that Tiled saved as TMX or JSON, alone or in a ZIP: "
               "with curl, --data-binary @FILE.",
               start.size > 0 ? "neither XML nor JSON" : "empty");
    return NULL;
}

static json_t *parse_bytes(tiled_reader *reader, size_t entry, mesh_bytes bytes) {
    tiled_upload *upload = reader->upload;
    const char *encoding = mesh_marked_encoding(bytes);
    mesh_block storage = {0};
    json_t *root = NULL;
    if (encoding ? mesh_convert_to_utf8(&upload->builder, bytes, encoding, &storage, &bytes)
                 : mesh_refuse_wide_text(&upload->builder, bytes)) {
        root = parse_text(reader, bytes);
    } else {
        if (entry != MESH_ARCHIVE_NO_ENTRY) {
            mesh_archive_blame(&upload->archive, entry);
        }
        adopt_failure(reader);
    }
    mesh_block_free(&upload->builder, &storage);
    return root;
}

static json_t *parse_entry(tiled_reader *reader, size_t entry) {
    tiled_upload *upload = reader->upload;
    mesh_block storage = {0};
    mesh_bytes bytes = {0};
    json_t *root = NULL;
    if (mesh_archive_read(&upload->archive, entry, &storage, &bytes)) {
        root = parse_bytes(reader, entry, bytes);
    } else {
        adopt_failure(reader);
    }
    mesh_block_free(&upload->builder, &storage);
    return root;
}

/* Old JSON has no `type`. */
static const char *kind_of(const json_t *root) {
    if (json_object_get(root, TILED_TAG)) {
        return tiled_text(root, TILED_TAG);
    }
    if (json_object_get(root, "layers")) {
        return "map";
    }
    if (json_object_get(root, "object")) {
        return "template";
    }
    return json_object_get(root, "tilewidth") ? "tileset" : tiled_text(root, "type");
}

static bool check_kind(tiled_reader *reader, const json_t *root, const char *kind) {
    return strcmp(kind_of(root), kind) == 0 ||
           tiled_fail(reader, PROBLEM_INVALID,
                      "the file is not a Tiled %s. Send the map, alone or in a ZIP with its "
                      "tilesets and templates.",
                      kind);
}

/* NULL on failure. */
static tiled_file *open_entry(tiled_reader *reader, size_t entry, const char *kind) {
    tiled_file *file = &reader->upload->files[entry];
    tiled_place outer = reader->place;
    if (!file->root) {
        *file = (tiled_file){.entry = entry,
                             .path = mesh_archive_path(&reader->upload->archive, entry),
                             .links = json_object()};
    }
    reader->place = (tiled_place){.file = file->path};
    if (!file->root) {
        file->root = parse_entry(reader, entry);
    }
    bool is_open = file->root && check_kind(reader, file->root, kind) && tiled_is_sound(reader);
    reader->place = outer;
    return is_open ? file : NULL;
}

/* What is left of ASCII text, in any encoding, without its mark and its spaces. */
static void keep_visible_ascii(mesh_bytes bytes, char *text) {
    for (size_t i = 0; i < bytes.size; i++) {
        if (!mesh_is_space(bytes.data[i]) && (unsigned char)bytes.data[i] < 0x80) {
            *text++ = bytes.data[i];
        }
    }
    *text = '\0';
}

static bool starts_like_map(const char *text) {
    if (*text == '<') {
        return strstr(text, "<map") && strstr(text, "tilewidth=");
    }
    return *text == '{' && ((strstr(text, "\"layers\":[") && strstr(text, "\"height\":")) ||
                            strstr(text, "\"renderorder\":") || strstr(text, "\"type\":\"map\""));
}

/* Other programs write a map's members in any order, and a long comment may come before its XML. */
static bool may_go_on_as_map(const char *text) {
    if (*text == '<') {
        return strstr(text, "<!--") && !strstr(text, "-->");
    }
    return *text == '{' && (strstr(text, "\"layers\":[") || strstr(text, "\"tilesets\":["));
}

static bool rank_as_map(mesh_archive *archive, size_t entry, int *rank) {
    char text[PEEKED_BYTES + 1];
    mesh_bytes start = {0};
    if (!mesh_archive_peek(archive, entry, text, PEEKED_BYTES, &start)) {
        return false;
    }
    keep_visible_ascii(start, text);
    if (starts_like_map(text)) {
        *rank = SURELY_MAP;
    } else {
        *rank = start.size == PEEKED_BYTES && may_go_on_as_map(text) ? PERHAPS_MAP : NO_MAP;
    }
    return true;
}

static tiled_file *open_zipped_map(tiled_reader *reader, mesh_bytes bytes) {
    static const mesh_archive_criteria criteria = {
        .kind = "Tiled map",
        .rank = rank_as_map,
        .cure = "Pack one as TMX or JSON, with its tilesets and templates. If it is there, give "
                "?file= its whole path."};
    tiled_upload *upload = reader->upload;
    size_t entry = 0;
    if (!mesh_archive_open(&upload->builder, bytes, &upload->archive) ||
        !mesh_archive_choose(&upload->archive, &criteria, &entry)) {
        adopt_failure(reader);
        return NULL;
    }
    upload->files = arena_array(upload->archive.entry_count, sizeof *upload->files);
    if (!upload->files) {
        return NULL;
    }
    memset(upload->files, 0, upload->archive.entry_count * sizeof *upload->files);
    return open_entry(reader, entry, "map");
}

static tiled_file *open_lone_map(tiled_reader *reader, mesh_bytes bytes) {
    tiled_file *file = arena_allocate(sizeof *file);
    if (!file) {
        return NULL;
    }
    *file = (tiled_file){.root = parse_bytes(reader, MESH_ARCHIVE_NO_ENTRY, bytes)};
    return file->root && check_kind(reader, file->root, "map") ? file : NULL;
}

bool tiled_upload_open(tiled_reader *reader, mesh_bytes bytes) {
    tiled_upload *upload = reader->upload;
    upload->limits = (mesh_file_options){.file = reader->options->file,
                                         .max_unpacked_bytes = reader->budget->limits->mesh_bytes,
                                         .max_memory = reader->budget->limits->request_memory,
                                         .work = &reader->budget->work};
    upload->builder = (mesh_builder){.options = &upload->limits, .file = &upload->failure};
    reader->map =
        mesh_is_archive(bytes) ? open_zipped_map(reader, bytes) : open_lone_map(reader, bytes);
    return tiled_is_sound(reader) && reader->map;
}

void tiled_upload_close(tiled_upload *upload) {
    mesh_archive_close(&upload->archive);
}

/* A search reads every path of the ZIP, and thousands of objects may name one template. */
static const json_t *find_entry(tiled_reader *reader, tiled_link link) {
    const json_t *known = json_object_get(link.from->links, link.path);
    if (known || !link.from->path) {
        return known;
    }
    size_t entry = 0;
    if (!mesh_archive_find(&reader->upload->archive, link.from->entry,
                           (mesh_bytes){link.path, strlen(link.path)}, &entry)) {
        adopt_failure(reader);
        return NULL;
    }
    json_t *found = entry == MESH_ARCHIVE_NO_ENTRY ? json_null() : json_integer((json_int_t)entry);
    json_object_set_nocheck(link.from->links, link.path, found);
    return found;
}

tiled_file *tiled_follow_link(tiled_reader *reader, tiled_link link) {
    if (!tiled_spend(reader, strlen(link.path))) {
        return NULL;
    }
    const json_t *entry = find_entry(reader, link);
    if (json_is_integer(entry)) {
        return open_entry(reader, (size_t)json_integer_value(entry), link.kind);
    }
    if (link.is_needed) {
        tiled_fail(reader, PROBLEM_INVALID,
                   "it needs the %s \"%.120s\", which the upload lacks. Send a ZIP that has the "
                   "map with its tilesets and templates, each in the folder where it is sought.",
                   link.kind, link.path);
    }
    return NULL;
}
