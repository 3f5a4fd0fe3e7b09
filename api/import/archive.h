/*
 * The files of an uploaded ZIP. It is read where it lies in memory, and a path never means anything
 * but one of its entries.
 */
#ifndef API_IMPORT_ARCHIVE_H
#define API_IMPORT_ARCHIVE_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

#define MESH_ARCHIVE_NO_ENTRY SIZE_MAX

/* Entries are numbered from 0. A folder is an empty one. */
typedef struct mesh_archive {
    mesh_builder *builder;
    struct zip *zip;
    size_t entry_count;
    size_t packed_bytes;   /* the upload's size */
    size_t unpacked_bytes; /* read so far, of the options' `max_unpacked_bytes` */
} mesh_archive;

/* The first goes by how the bytes start, and the second also by how they end. */
bool mesh_is_archive(mesh_bytes bytes);
bool mesh_is_surely_archive(mesh_bytes bytes);

/* Whatever it returns, give `archive` to mesh_archive_close. `bytes` must last until then. */
bool mesh_archive_open(mesh_builder *builder, mesh_bytes bytes, mesh_archive *archive);
/* Also takes one that is zeroed. */
void mesh_archive_close(mesh_archive *archive);

/* An entry's whole path, in UTF-8. It lasts until the archive is closed. */
const char *mesh_archive_path(const mesh_archive *archive, size_t entry);
/* The size that an entry claims. Nothing has checked it. */
uint64_t mesh_archive_declared_size(const mesh_archive *archive, size_t entry);

/* Unpacks an entry into `storage`, which the caller frees. Each call counts against the limit. */
bool mesh_archive_read(mesh_archive *archive, size_t entry, mesh_block *storage, mesh_bytes *bytes);
/* Unpacks as much of an entry's start as fits in `room`. That does not count against the limit. */
bool mesh_archive_peek(mesh_archive *archive, size_t entry, char *room, size_t room_size,
                       mesh_bytes *start);

/*
 * Finds the entry that the file `from` means by a relative path, or sets MESH_ARCHIVE_NO_ENTRY,
 * which is no failure. Either slash parts folders. If no path is the same, one may differ in letter
 * case, in how its accents are composed, or in its code page, as it could on the author's disk.
 */
bool mesh_archive_find(mesh_archive *archive, size_t from, mesh_bytes path, size_t *entry);

typedef struct mesh_archive_criteria {
    const char *kind; /* for messages, such as "mesh file" */
    /* Sets 0 for a file of another kind. Only those of the highest rank are candidates. */
    bool (*rank)(mesh_archive *archive, size_t entry, int *rank);
    const char *cure; /* for a ZIP that has none, as a sentence */
} mesh_archive_criteria;

/* The entry that the options' `file` names, or else the one candidate. */
bool mesh_archive_choose(mesh_archive *archive, const mesh_archive_criteria *criteria,
                         size_t *entry);

/* Opens a recorded failure's message with the entry's path. Returns false. */
bool mesh_archive_blame(const mesh_archive *archive, size_t entry);

#endif
