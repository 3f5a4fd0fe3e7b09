/* Commas part the patterns. Each must match a whole name, and its `*` matches any text. */
#include "api/import/exclusion.h"

#include "api/import/bytes.h"

enum { STEPS_PER_WORK = 8, MAX_QUOTED_BYTES = 100 };

/* Clients that encode a form write a space as `+`. */
static bool stands_for(char pattern, char letter) {
    return pattern == letter || (pattern == '+' && letter == ' ');
}

/* After a mismatch only the latest `*` need take another letter. */
static bool matches(mesh_bytes pattern, const char *name, size_t *steps) {
    size_t at = 0;
    size_t after_star = 0;
    const char *taken = NULL; /* the end of what that `*` has matched */
    for (; *name != '\0'; ++*steps) {
        if (at < pattern.size && pattern.data[at] == '*') {
            after_star = ++at;
            taken = name;
        } else if (at < pattern.size && stands_for(pattern.data[at], *name)) {
            at++;
            name++;
        } else if (taken != NULL) {
            at = after_star;
            name = ++taken;
        } else {
            return false;
        }
    }
    while (at < pattern.size && pattern.data[at] == '*') {
        at++;
    }
    return at == pattern.size;
}

/* Start `pattern` zeroed. False after the last. */
static bool next_pattern(const char *list, mesh_bytes *pattern) {
    if (pattern->data != NULL && pattern->data[pattern->size] == '\0') {
        return false;
    }
    const char *start = pattern->data != NULL ? pattern->data + pattern->size + 1 : list;
    *pattern = (mesh_bytes){start, strcspn(start, ",")};
    return true;
}

/* It has a flag for each place in the list at which a pattern may begin. NULL on failure. */
static bool *matched_flags(mesh_builder *builder) {
    mesh_block *flags = &builder->naming.matched_patterns;
    if (flags->data == NULL) {
        mesh_block_zero(builder, flags, strlen(builder->options->exclude) + 1, sizeof(bool));
    }
    return flags->data;
}

bool mesh_match_exclusions(mesh_builder *builder, const char *name, bool *is_matched) {
    const char *list = builder->options->exclude;
    *is_matched = false;
    if (list == NULL) {
        return true;
    }
    bool *flags = matched_flags(builder);
    bool going = flags != NULL;
    for (mesh_bytes pattern = {0}; going && next_pattern(list, &pattern);) {
        size_t steps = pattern.size;
        if (matches(pattern, name, &steps)) {
            flags[pattern.data - list] = true;
            *is_matched = true;
        }
        going = mesh_spend(builder, 1 + steps / STEPS_PER_WORK);
    }
    return going;
}

static bool refuse_pattern(mesh_builder *builder, mesh_bytes pattern) {
    int size = pattern.size < MAX_QUOTED_BYTES ? (int)pattern.size : MAX_QUOTED_BYTES;
    const char *cure = builder->file->names.node_count > 0
                           ? "Give whole names, in their own letter case, with * for any text. "
                             "GET /v1/meshes/{name}/nodes lists them once the file is uploaded."
                           : "The file has no named nodes, so leave `exclude` out.";
    return mesh_fail(builder, MESH_FILE_INVALID, "`exclude` has `%.*s`, which matches no node. %s",
                     size, pattern.data, cure);
}

static bool check_patterns(mesh_builder *builder) {
    const char *list = builder->options->exclude;
    const bool *flags = matched_flags(builder);
    for (mesh_bytes pattern = {0}; flags != NULL && next_pattern(list, &pattern);) {
        if (!flags[pattern.data - list]) {
            return refuse_pattern(builder, pattern);
        }
    }
    return flags != NULL;
}

/* `numbers` has a zero for each vertex. The vertices that stay keep their order. */
static void drop_unused_vertices(mesh_builder *builder, uint32_t *numbers) {
    mesh_file *file = builder->file;
    col_vec *vertices = builder->vertices.data;
    uint32_t *indices = builder->indices.data;
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        numbers[indices[i]] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < file->vertex_count; i++) {
        if (numbers[i] != 0) {
            numbers[i] = kept;
            vertices[kept++] = vertices[i];
        }
    }
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        indices[i] = numbers[indices[i]];
    }
    file->vertex_count = kept;
}

bool mesh_finish_exclusions(mesh_builder *builder) {
    builder->unit = NULL;
    if (builder->options->exclude != NULL && !check_patterns(builder)) {
        return false;
    }
    if (builder->naming.excluded_triangles == 0) {
        return true;
    }
    if (builder->file->triangle_count == 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "`exclude` leaves out every triangle. Use narrower patterns.");
    }
    mesh_block numbers = {0};
    if (!mesh_block_zero(builder, &numbers, builder->file->vertex_count, sizeof(uint32_t))) {
        return false;
    }
    drop_unused_vertices(builder, numbers.data);
    mesh_block_free(builder, &numbers);
    return true;
}
