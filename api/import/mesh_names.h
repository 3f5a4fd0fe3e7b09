/* What a mesh file calls its parts: its nodes, and the node and material of each triangle. */
#ifndef API_IMPORT_MESH_NAMES_H
#define API_IMPORT_MESH_NAMES_H

#include "collide.h"

enum {
    MESH_MAX_NODES = 1000000,
    MESH_MAX_NAME_BYTES = 1024,            /* a longer name is cut */
    MESH_MAX_TEXT_BYTES = 64 * 1024 * 1024 /* of all names and extras */
};

/* Where a text begins among a mesh's `texts`. 0 stands for none. */
typedef uint32_t mesh_text_offset;

/* The triangles from its first up to the next run's. Those before every run have no names. */
typedef struct mesh_run {
    uint32_t first_triangle;
    mesh_text_offset node, material;
} mesh_run;

typedef struct mesh_node {
    mesh_text_offset name;
    mesh_text_offset extras; /* in JSON */
    bool is_excluded;
    /* In the mesh's frame. A point of the node is scaled, then turned, then moved. */
    col_pose pose;
    col_vec scale;
    /* Of its own geometry, whether excluded or not. The bounds are zero if it has none. */
    size_t triangle_count;
    col_vec min, max;
} mesh_node;

/* All zero for a mesh without names. */
typedef struct mesh_names {
    mesh_run *runs;
    size_t run_count;
    mesh_node *nodes;
    size_t node_count;
    char *texts; /* UTF-8, each with a NUL; the first is empty */
    size_t text_size;
} mesh_names;

/* NULL for none. */
static inline const char *mesh_names_text(const mesh_names *names, mesh_text_offset offset) {
    return offset > 0 ? names->texts + offset : NULL;
}

/* The run that holds a triangle, or one without names. */
mesh_run mesh_names_find(const mesh_names *names, size_t triangle);
bool mesh_names_are_empty(const mesh_names *names);
bool mesh_names_are_equal(const mesh_names *first, const mesh_names *second);
size_t mesh_names_memory(const mesh_names *names);
void mesh_names_free(mesh_names *names);

#endif
