/* Finds a ZIP's entry by its path, or by what it holds. */
#include "api/import/archive.h"

#include <iconv.h>
#include <stdio.h>
#include <unicase.h>
#include <zip.h>

enum { PATH_SIZE = 1024, LIST_SIZE = 250, WORK_PER_PATH = 16 };

/* Folders and a name, with single forward slashes between, and neither `.` nor `..`. */
typedef struct plain_path {
    char text[PATH_SIZE];
    size_t size;
} plain_path;

typedef bool path_test(const plain_path *first, const plain_path *second);

/* Windows writes names in its own region's code page, and does not say which. libzip tries 437. */
static const char *const code_pages[] = {"CP850", "CP852", "CP857", "CP866",
                                         "CP932", "CP936", "CP949", "CP950"};

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

static bool go_up(plain_path *path) {
    const char *slash = memrchr(path->text, '/', path->size);
    bool was_inside = path->size > 0;
    path->size = slash != NULL ? (size_t)(slash - path->text) : 0;
    return was_inside;
}

static bool take_step(plain_path *path, mesh_bytes step) {
    if (step.size <= 2 && memcmp(step.data, "..", step.size) == 0) {
        return step.size < 2 || go_up(path);
    }
    if (step.size >= PATH_SIZE - path->size) {
        return false;
    }
    if (path->size > 0) {
        path->text[path->size++] = '/';
    }
    memcpy(path->text + path->size, step.data, step.size);
    path->size += step.size;
    return true;
}

/* Fails for a way that leaves the archive, or is too long. */
static bool follow(plain_path *path, mesh_bytes way) {
    size_t start = 0;
    for (size_t at = 0; at <= way.size; at++) {
        if (at == way.size || is_slash(way.data[at])) {
            if (!take_step(path, (mesh_bytes){way.data + start, at - start})) {
                return false;
            }
            start = at + 1;
        }
    }
    return true;
}

static bool follow_from_top(plain_path *path, const char *way) {
    path->size = 0;
    return follow(path, (mesh_bytes){way, strlen(way)});
}

static bool are_equal(const plain_path *first, const plain_path *second) {
    return first->size == second->size && memcmp(first->text, second->text, first->size) == 0;
}

static bool are_alike(const plain_path *first, const plain_path *second) {
    int order = 0;
    return u8_casecmp((const uint8_t *)first->text, first->size, (const uint8_t *)second->text,
                      second->size, NULL, UNINORM_NFD, &order) == 0 &&
           order == 0;
}

/* `converter` is from the code page that the entry's name is taken to be in, or NULL. */
static bool path_of(const mesh_archive *archive, size_t entry, iconv_t converter,
                    plain_path *path) {
    if (converter == NULL) {
        return follow_from_top(path, mesh_archive_path(archive, entry));
    }
    char *input = (char *)zip_get_name(archive->zip, entry, ZIP_FL_ENC_RAW);
    size_t input_size = input != NULL ? strlen(input) : 0;
    char converted[PATH_SIZE] = "";
    char *output = converted;
    size_t room = sizeof converted - 1;
    return iconv(converter, &input, &input_size, &output, &room) != (size_t)-1 &&
           follow_from_top(path, converted);
}

typedef struct search {
    mesh_archive *archive;
    size_t from; /* MESH_ARCHIVE_NO_ENTRY for the archive's top */
    mesh_bytes way;
    size_t found;
} search;

static bool search_with(search *state, iconv_t converter, path_test *matches) {
    mesh_archive *archive = state->archive;
    plain_path wanted = {.size = 0};
    if (state->from != MESH_ARCHIVE_NO_ENTRY &&
        !(path_of(archive, state->from, converter, &wanted) && go_up(&wanted))) {
        return true;
    }
    if (!follow(&wanted, state->way) || wanted.size == 0) {
        return true;
    }
    for (size_t i = 0; state->found == MESH_ARCHIVE_NO_ENTRY && i < archive->entry_count; i++) {
        plain_path path;
        if (!mesh_spend(archive->builder, WORK_PER_PATH)) {
            return false;
        }
        if (path_of(archive, i, converter, &path) && matches(&path, &wanted)) {
            state->found = i;
        }
    }
    return true;
}

static bool search_in_code_page(search *state, const char *code_page) {
    iconv_t converter = iconv_open("UTF-8", code_page);
    if ((intptr_t)converter == -1) {
        return true;
    }
    bool searched = search_with(state, converter, are_alike);
    iconv_close(converter);
    return searched;
}

bool mesh_archive_find(mesh_archive *archive, size_t from, mesh_bytes path, size_t *entry) {
    *entry = MESH_ARCHIVE_NO_ENTRY;
    if (path.size == 0 || (from != MESH_ARCHIVE_NO_ENTRY && is_slash(path.data[0]))) {
        return true;
    }
    search state = {archive, from, path, MESH_ARCHIVE_NO_ENTRY};
    bool searched = search_with(&state, NULL, are_equal) && search_with(&state, NULL, are_alike);
    size_t page_count = sizeof code_pages / sizeof code_pages[0];
    for (size_t i = 0; searched && state.found == MESH_ARCHIVE_NO_ENTRY && i < page_count; i++) {
        searched = search_in_code_page(&state, code_pages[i]);
    }
    *entry = state.found;
    return searched;
}

typedef struct candidates {
    int rank;
    size_t count;
    size_t first;
    size_t listed;
    char list[LIST_SIZE + sizeof " and 18446744073709551615 more"];
} candidates;

static void offer(candidates *best, const mesh_archive *archive, size_t entry, int rank) {
    if (rank > best->rank) {
        *best = (candidates){.rank = rank, .first = entry};
    }
    if (rank == 0 || rank < best->rank) {
        return;
    }
    const char *path = mesh_archive_path(archive, entry);
    size_t used = strlen(best->list);
    if (best->count++ == 0 || used + strlen(path) + sizeof ", \"\"" <= LIST_SIZE) {
        snprintf(best->list + used, LIST_SIZE - used, "%s\"%s\"", used > 0 ? ", " : "", path);
        best->listed++;
    }
}

/* An entry that cannot be read may be mere clutter, so it fails only if nothing else will do. */
static bool gather(mesh_archive *archive, const mesh_archive_criteria *criteria, candidates *best) {
    mesh_builder *builder = archive->builder;
    size_t unreadable = MESH_ARCHIVE_NO_ENTRY;
    int rank = 0;
    for (size_t i = 0; i < archive->entry_count; i++) {
        if (criteria->rank(archive, i, &rank)) {
            offer(best, archive, i, rank);
        } else if (builder->status == MESH_FILE_INVALID) {
            builder->status = MESH_FILE_OK;
            builder->file->detail[0] = '\0';
            unreadable = i;
        } else {
            return false;
        }
    }
    if (best->listed < best->count) {
        size_t used = strlen(best->list);
        snprintf(best->list + used, sizeof best->list - used, " and %zu more",
                 best->count - best->listed);
    }
    return best->count > 0 || unreadable == MESH_ARCHIVE_NO_ENTRY ||
           criteria->rank(archive, unreadable, &rank);
}

bool mesh_archive_choose(mesh_archive *archive, const mesh_archive_criteria *criteria,
                         size_t *entry) {
    mesh_builder *builder = archive->builder;
    const char *named = builder->options->file;
    mesh_bytes path = {named, named != NULL ? strlen(named) : 0};
    if (!mesh_archive_find(archive, MESH_ARCHIVE_NO_ENTRY, path, entry)) {
        return false;
    }
    if (*entry != MESH_ARCHIVE_NO_ENTRY) {
        return true;
    }
    candidates best = {0};
    if (!gather(archive, criteria, &best)) {
        return false;
    }
    if (best.count == 0) {
        return mesh_fail(builder, MESH_FILE_INVALID, "The ZIP holds no %s. %s", criteria->kind,
                         criteria->cure);
    }
    if (named != NULL) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The ZIP holds no \"%.80s\". Give ?file= the whole path of a %s: %s.",
                         named, criteria->kind, best.list);
    }
    *entry = best.first;
    return best.count == 1 ||
           mesh_fail(builder, MESH_FILE_INVALID,
                     "The ZIP holds more than one %s. Choose with ?file= from %s.", criteria->kind,
                     best.list);
}
