/* Opens a ZIP and unpacks its entries, with libzip. */
#include "api/import/archive.h"

#include <zip.h>

#define ZIP_AGAIN " Make the ZIP again, and send it with curl's --data-binary @FILE."

enum {
    MAX_DIRECTORY_BYTES = 4 << 20, /* some 30,000 files */
    END_SIZE = 22,
    LONGEST_COMMENT = 65535,
    LOCATOR_SIZE = 20,
    LONG_END_SIZE = 56,
    UNPACKED_AT_ONCE = 1 << 16,
    BEST_DEFLATE_RATIO = 1032,
    BYTES_PER_WORK = 16,
    WORK_PER_OPENING = 200
};

/* Where a ZIP lists its files. */
typedef struct directory {
    uint64_t offset, size;
} directory;

bool mesh_is_archive(mesh_bytes bytes) {
    return mesh_bytes_start_with(bytes, "PK\3\4") || mesh_bytes_start_with(bytes, "PK\5\6");
}

static bool has_record(mesh_bytes bytes, uint64_t offset, const char *signature, size_t size) {
    return offset <= bytes.size && size <= bytes.size - offset &&
           mesh_bytes_start_with(mesh_bytes_after(bytes, offset), signature);
}

static uint64_t load_u64(const char *at) {
    return mesh_load_u32(at) | (uint64_t)mesh_load_u32(at + 4) << 32;
}

/* An end record that follows a Zip64 locator leaves the matter to the record which that locates. */
static directory directory_of_end(mesh_bytes bytes, size_t end) {
    if (end >= LOCATOR_SIZE && has_record(bytes, end - LOCATOR_SIZE, "PK\6\7", LOCATOR_SIZE)) {
        uint64_t at = load_u64(bytes.data + end - LOCATOR_SIZE + 8);
        if (has_record(bytes, at, "PK\6\6", LONG_END_SIZE)) {
            return (directory){load_u64(bytes.data + at + 48), load_u64(bytes.data + at + 40)};
        }
    }
    return (directory){mesh_load_u32(bytes.data + end + 16), mesh_load_u32(bytes.data + end + 12)};
}

/* Counts the directories that the end records in the last bytes point to. */
static size_t find_directories(mesh_bytes bytes, uint64_t *size) {
    size_t tail = LOCATOR_SIZE + END_SIZE + LONGEST_COMMENT + 1;
    size_t found = 0;
    for (size_t at = bytes.size > tail ? bytes.size - tail : 0; at + END_SIZE <= bytes.size; at++) {
        if (!has_record(bytes, at, "PK\5\6", END_SIZE)) {
            continue;
        }
        directory list = directory_of_end(bytes, at);
        if (list.size == 0 || has_record(bytes, list.offset, "PK\1\2", list.size)) {
            found++;
            *size = list.size;
        }
    }
    return found;
}

bool mesh_is_surely_archive(mesh_bytes bytes) {
    uint64_t size = 0;
    return mesh_is_archive(bytes) && find_directories(bytes, &size) > 0;
}

/*
 * libzip holds the directory in several times its size, which nothing meters, and given two
 * directories it reads every file's header to choose between them. So both are ruled out first.
 */
static bool check_directory(mesh_builder *builder, mesh_bytes bytes) {
    uint64_t size = 0;
    if (find_directories(bytes, &size) != 1) {
        return mesh_fail(builder, MESH_FILE_INVALID, "The ZIP is damaged or cut short." ZIP_AGAIN);
    }
    return size <= MAX_DIRECTORY_BYTES ||
           mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                     "The ZIP's list of files takes more than %d bytes. Pack only the level and "
                     "the files that it needs.",
                     MAX_DIRECTORY_BYTES);
}

static bool fail_in_library(mesh_builder *builder, zip_error_t *error) {
    if (zip_error_code_zip(error) == ZIP_ER_MEMORY) {
        return mesh_fail_out_of_memory(builder);
    }
    return mesh_fail(builder, MESH_FILE_INVALID, "The ZIP is damaged (%s)." ZIP_AGAIN,
                     zip_error_strerror(error));
}

bool mesh_archive_open(mesh_builder *builder, mesh_bytes bytes, mesh_archive *archive) {
    *archive = (mesh_archive){.builder = builder, .packed_bytes = bytes.size};
    if (!check_directory(builder, bytes)) {
        return false;
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, &error);
    archive->zip = source != NULL ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (archive->zip != NULL) {
        archive->entry_count = (size_t)zip_get_num_entries(archive->zip, 0);
    } else {
        fail_in_library(builder, &error);
        zip_source_free(source);
    }
    zip_error_fini(&error);
    return archive->zip != NULL;
}

void mesh_archive_close(mesh_archive *archive) {
    zip_discard(archive->zip);
    *archive = (mesh_archive){0};
}

const char *mesh_archive_path(const mesh_archive *archive, size_t entry) {
    const char *path = zip_get_name(archive->zip, entry, ZIP_FL_ENC_GUESS);
    return path != NULL ? path : "";
}

static zip_stat_t facts_of(const mesh_archive *archive, size_t entry) {
    zip_stat_t facts;
    zip_stat_init(&facts);
    zip_stat_index(archive->zip, entry, 0, &facts);
    return facts;
}

uint64_t mesh_archive_declared_size(const mesh_archive *archive, size_t entry) {
    return facts_of(archive, entry).size;
}

bool mesh_archive_blame(const mesh_archive *archive, size_t entry) {
    return mesh_fail_inside(archive->builder, "file", mesh_archive_path(archive, entry));
}

/* Entries may share their packed bytes, and any number of those may unpack to nothing. */
static bool open_entry(mesh_archive *archive, size_t entry, zip_file_t **file) {
    mesh_builder *builder = archive->builder;
    zip_stat_t facts = facts_of(archive, entry);
    if (facts.encryption_method != ZIP_EM_NONE) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The file is encrypted. Make the ZIP again with no password.");
    }
    if (facts.comp_method != ZIP_CM_STORE && facts.comp_method != ZIP_CM_DEFLATE) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "The file is packed by method %d, which is not supported. Make the ZIP "
                         "again with Deflate, the usual method.",
                         facts.comp_method);
    }
    size_t packed =
        facts.comp_size < archive->packed_bytes ? facts.comp_size : archive->packed_bytes;
    if (!mesh_spend(builder, WORK_PER_OPENING + packed / BYTES_PER_WORK)) {
        return false;
    }
    *file = zip_fopen_index(archive->zip, entry, 0);
    return *file != NULL || fail_in_library(builder, zip_get_error(archive->zip));
}

/* Sets `size` to 0 at the entry's end, which is where libzip tests its checksum. */
static bool unpack(mesh_builder *builder, zip_file_t *file, char *room, size_t room_size,
                   size_t *size) {
    zip_int64_t count = zip_fread(file, room, room_size);
    if (count < 0) {
        return fail_in_library(builder, zip_file_get_error(file));
    }
    *size = (size_t)count;
    return mesh_spend(builder, *size / BYTES_PER_WORK);
}

bool mesh_archive_peek(mesh_archive *archive, size_t entry, char *room, size_t room_size,
                       mesh_bytes *start) {
    zip_file_t *file = NULL;
    *start = (mesh_bytes){room, 0};
    if (!open_entry(archive, entry, &file)) {
        return mesh_archive_blame(archive, entry);
    }
    bool read = unpack(archive->builder, file, room, room_size, &start->size);
    zip_fclose(file);
    return read || mesh_archive_blame(archive, entry);
}

static bool allows_bytes(mesh_archive *archive, uint64_t count) {
    size_t limit = archive->builder->options->max_unpacked_bytes;
    return count <= limit - archive->unpacked_bytes ||
           mesh_fail(archive->builder, MESH_FILE_TOO_LARGE,
                     "The ZIP unpacks to more than the limit of %zu bytes. Simplify the level, "
                     "split it into several, or raise the limit on an upload's size.",
                     limit);
}

static bool unpack_all(mesh_archive *archive, zip_file_t *file, mesh_block *storage, size_t *size) {
    size_t count = 0;
    do {
        if (!mesh_block_reserve(archive->builder, storage, *size + 1, 1)) {
            return false;
        }
        size_t room = storage->size - *size;
        if (!unpack(archive->builder, file, (char *)storage->data + *size,
                    room < UNPACKED_AT_ONCE ? room : UNPACKED_AT_ONCE, &count) ||
            !allows_bytes(archive, count)) {
            return false;
        }
        archive->unpacked_bytes += count;
        *size += count;
    } while (count > 0);
    return true;
}

/* The declared size saves growing the block, and may refuse a file early. It allows nothing. */
static bool reserve_as_declared(mesh_archive *archive, size_t entry, mesh_block *storage) {
    uint64_t declared = mesh_archive_declared_size(archive, entry);
    uint64_t possible = (uint64_t)archive->packed_bytes * BEST_DEFLATE_RATIO;
    return allows_bytes(archive, declared) &&
           mesh_block_reserve(archive->builder, storage,
                              (declared < possible ? declared : possible) + 1, 1);
}

bool mesh_archive_read(mesh_archive *archive, size_t entry, mesh_block *storage,
                       mesh_bytes *bytes) {
    zip_file_t *file = NULL;
    if (!reserve_as_declared(archive, entry, storage) || !open_entry(archive, entry, &file)) {
        return mesh_archive_blame(archive, entry);
    }
    size_t size = 0;
    bool read = unpack_all(archive, file, storage, &size);
    zip_fclose(file);
    *bytes = (mesh_bytes){storage->data, size};
    return read || mesh_archive_blame(archive, entry);
}
