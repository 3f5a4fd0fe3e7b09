/* Searches, compares and frees the names of a mesh that has been read. */
#include "api/import/mesh_names.h"

#include <stdlib.h>
#include <string.h>

mesh_run mesh_names_find(const mesh_names *names, size_t triangle) {
    size_t low = 0;
    size_t high = names->run_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (names->runs[middle].first_triangle <= triangle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? names->runs[low - 1] : (mesh_run){0};
}

bool mesh_names_are_empty(const mesh_names *names) {
    return names->run_count == 0 && names->node_count == 0;
}

static bool same_vector(col_vec a, col_vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_rotation(col_quat a, col_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool same_node(const mesh_node *a, const mesh_node *b) {
    return a->name == b->name && a->extras == b->extras && a->is_excluded == b->is_excluded &&
           same_vector(a->pose.position, b->pose.position) &&
           same_rotation(a->pose.rotation, b->pose.rotation) && same_vector(a->scale, b->scale) &&
           a->triangle_count == b->triangle_count && same_vector(a->min, b->min) &&
           same_vector(a->max, b->max);
}

static bool same_bytes(const void *first, const void *second, size_t size) {
    return size == 0 || memcmp(first, second, size) == 0;
}

bool mesh_names_are_equal(const mesh_names *first, const mesh_names *second) {
    bool same = first->run_count == second->run_count && first->node_count == second->node_count &&
                first->text_size == second->text_size &&
                same_bytes(first->runs, second->runs, first->run_count * sizeof(mesh_run)) &&
                same_bytes(first->texts, second->texts, first->text_size);
    for (size_t i = 0; same && i < first->node_count; i++) {
        same = same_node(&first->nodes[i], &second->nodes[i]);
    }
    return same;
}

size_t mesh_names_memory(const mesh_names *names) {
    return names->run_count * sizeof(mesh_run) + names->node_count * sizeof(mesh_node) +
           names->text_size;
}

void mesh_names_free(mesh_names *names) {
    free(names->runs);
    free(names->nodes);
    free(names->texts);
    *names = (mesh_names){0};
}
