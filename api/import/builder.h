/*
 * What every reader writes to: the growing mesh, the limits on it, and the reason for a failure.
 * Throughout this folder a function that returns false has recorded why in the builder.
 */
#ifndef API_IMPORT_BUILDER_H
#define API_IMPORT_BUILDER_H

#include "api/import/mesh_file.h"

#include <stdarg.h>

/* Memory that counts against `max_memory`. Start one zeroed. */
typedef struct mesh_block {
    void *data;
    size_t size;
} mesh_block;

/* The state of naming.h. The counts of runs, nodes and texts are in the file's `names`. */
typedef struct mesh_naming {
    mesh_block runs, nodes, texts;
    mesh_block slots; /* a hash table of the names */
    size_t name_count;
    mesh_block matched_patterns;
    size_t excluded_triangles;
    /* Of the triangles that follow. */
    size_t node;
    mesh_text_offset material;
    bool is_excluding;
} mesh_naming;

typedef struct mesh_builder {
    const mesh_file_options *options;
    mesh_file *file;
    mesh_file_status status;
    mesh_block vertices;
    mesh_block indices;
    mesh_naming naming;
    size_t memory_used;
    struct mesh_archive *archive; /* the ZIP that the file came in, or NULL */
    size_t entry;                 /* which of its files it is */
    /* Where the reader is, such as "Line" 12, to open a message with. NULL for nowhere. */
    const char *unit;
    size_t position;
} mesh_builder;

/* These return false, so that a reader can return their result. */
bool mesh_fail(mesh_builder *builder, mesh_file_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool mesh_fail_with(mesh_builder *builder, mesh_file_status status, const char *format,
                    va_list arguments) __attribute__((format(printf, 3, 0)));
bool mesh_fail_out_of_memory(mesh_builder *builder);
/* Opens a recorded failure's message with where it happened, such as in the "node" `name`. */
bool mesh_fail_inside(mesh_builder *builder, const char *kind, const char *name);

/* Counts `count` more things of a kind as left out. Both texts must be static. */
void mesh_skip(mesh_builder *builder, const char *what, const char *why, size_t count);

/* Spends units of col_work. */
bool mesh_spend(mesh_builder *builder, size_t units);

/* Makes room for `count` items, and keeps what the block holds. */
bool mesh_block_reserve(mesh_builder *builder, mesh_block *block, size_t count, size_t item_size);
/* Replaces what the block holds with `count` zeroed items. */
bool mesh_block_zero(mesh_builder *builder, mesh_block *block, size_t count, size_t item_size);
/* Gives back what lies past `size` bytes. The block is still good if that fails. */
void mesh_block_shrink(mesh_builder *builder, mesh_block *block, size_t size);
void mesh_block_free(mesh_builder *builder, mesh_block *block);

/* Applies the scale and the up axis. The second also checks a vertex's range. */
col_vec mesh_convert_vector(const mesh_file_options *options, col_vec vector);
bool mesh_convert_point(mesh_builder *builder, col_vec *point);
bool mesh_append_vertex(mesh_builder *builder, col_vec converted);
/* Converts and appends. */
bool mesh_add_vertex(mesh_builder *builder, col_vec point);

/* With those that `exclude` has left out. */
size_t mesh_triangles_read(const mesh_builder *builder);
/* Whether `count` more triangles are within the limit. Those that are left out do not count. */
bool mesh_allows_triangles(mesh_builder *builder, size_t count);
bool mesh_add_triangle(mesh_builder *builder, uint32_t first, uint32_t second, uint32_t third);

/* Hands the arrays to the file, or frees them after a failure. */
void mesh_builder_finish(mesh_builder *builder);

#endif
