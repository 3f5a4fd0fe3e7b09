/* Lays a mesh out in blocks: first the nodes without leaves, then the others, each in order. */
#include "core/base/array.h"
#include "core/base/pages.h"
#include "core/shape/mesh.h"

#include <stdlib.h>

/* A leaf names its first triangle by its place in the blocks, which bounds their size. */
#define MOST_BYTES ((uint64_t)(TREE_LEAF >> TREE_LEAF_COUNT_BITS) * sizeof(mesh_triangle))

typedef struct block_plan {
    uint32_t number; /* that its node will have */
    uint8_t triangle_count, vertex_count;
} block_plan;

typedef struct packing {
    col_mesh *mesh;
    const tree_item *items;
    const col_vec *vertices;
    const uint32_t *indices;
    block_plan *plans;        /* by the nodes' numbers as they were built */
    mesh_triangle *triangles; /* in the order of the blocks */
    size_t triangle_count;
    uint32_t *copies_so_far; /* for each vertex, the count of all copies up to its latest; or 0 */
    size_t copy_count, copy_capacity;
} packing;

/* The vertex's place in the block whose copies begin at `first_copy`. */
static uint8_t copy_for(packing *state, uint32_t vertex, size_t first_copy) {
    bool is_new = state->copies_so_far[vertex] <= first_copy;
    state->mesh->vertex_numbers[state->copy_count] = vertex;
    state->copy_count += is_new;
    uint32_t so_far = is_new ? (uint32_t)state->copy_count : state->copies_so_far[vertex];
    state->copies_so_far[vertex] = so_far;
    return (uint8_t)(so_far - 1 - first_copy);
}

static bool plan_block(packing *state, const tree_node *node, block_plan *plan) {
    size_t first_copy = state->copy_count;
    size_t first_triangle = state->triangle_count;
    if (!array_reserve(&state->mesh->vertex_numbers, &state->copy_capacity,
                       first_copy + (size_t)3 * TREE_WIDTH * TREE_MAX_LEAF_ITEMS,
                       sizeof(uint32_t))) {
        return false;
    }
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t child = node->children[slot];
        for (uint32_t i = 0; tree_child_is_leaf(child) && i < tree_leaf_count(child); i++) {
            mesh_triangle *triangle = &state->triangles[state->triangle_count++];
            triangle->number = state->items[tree_leaf_first(child) + i].id;
            const uint32_t *corners = &state->indices[3 * (size_t)triangle->number];
            for (int corner = 0; corner < 3; corner++) {
                triangle->corners[corner] = copy_for(state, corners[corner], first_copy);
            }
        }
    }
    plan->triangle_count = (uint8_t)(state->triangle_count - first_triangle);
    plan->vertex_count = (uint8_t)(state->copy_count - first_copy);
    return true;
}

/* Numbers the blocks with triangles, or those without, from `next` on. Returns what follows. */
static uint64_t number_blocks(const packing *state, bool with_triangles, uint64_t next) {
    for (size_t i = 0; i < state->mesh->tree.node_count; i++) {
        block_plan *plan = &state->plans[i];
        if ((plan->triangle_count > 0) == with_triangles) {
            size_t size = sizeof(tree_node) + plan->triangle_count * sizeof(mesh_triangle) +
                          plan->vertex_count * sizeof(col_vec);
            plan->number = (uint32_t)next;
            next += (size + TREE_ALIGNMENT - 1) / TREE_ALIGNMENT;
        }
    }
    return next;
}

static void write_node(const packing *state, const tree_node *built, const tree *packed,
                       tree_node *node) {
    size_t first = (size_t)((mesh_triangle *)(node + 1) - (mesh_triangle *)packed->nodes);
    *node = *built;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t child = built->children[slot];
        if (tree_child_is_leaf(child)) {
            node->children[slot] = tree_leaf(first, tree_leaf_count(child));
            first += tree_leaf_count(child);
        } else if (child != TREE_NONE) {
            node->children[slot] = state->plans[child].number;
        }
    }
}

static void write_blocks(const packing *state, const tree *packed) {
    const tree *built = &state->mesh->tree;
    const mesh_triangle *next_triangle = state->triangles;
    const uint32_t *next_vertex = state->mesh->vertex_numbers;
    for (size_t number = 0; number < built->node_count; number++) {
        block_plan plan = state->plans[number];
        tree_node *node = (tree_node *)tree_node_at(packed, plan.number);
        write_node(state, &built->nodes[number], packed, node);
        mesh_triangle *triangles = (mesh_triangle *)(node + 1);
        for (int i = 0; i < plan.triangle_count; i++) {
            triangles[i] = *next_triangle++;
            triangles[i].to_vertices = (uint8_t)(plan.triangle_count - i);
        }
        col_vec *copies = (col_vec *)&triangles[plan.triangle_count];
        for (int i = 0; i < plan.vertex_count; i++) {
            copies[i] = state->vertices[*next_vertex++];
        }
    }
}

/* Also gives `vertex_numbers` its final size. */
static bool keep_unused_vertices(const packing *state) {
    col_mesh *mesh = state->mesh;
    size_t unused = 0;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        unused += state->copies_so_far[vertex] == 0;
    }
    size_t size = (state->copy_count + unused) * sizeof(uint32_t);
    uint32_t *numbers = realloc(mesh->vertex_numbers, size);
    mesh->vertex_numbers = numbers ? numbers : mesh->vertex_numbers;
    mesh->unused_vertices = malloc((unused + 1) * sizeof(col_vec));
    if (!numbers || !mesh->unused_vertices) {
        return false;
    }
    for (size_t vertex = 0; mesh->unused_count < unused; vertex++) {
        if (state->copies_so_far[vertex] == 0) {
            numbers[state->copy_count + mesh->unused_count] = (uint32_t)vertex;
            mesh->unused_vertices[mesh->unused_count++] = state->vertices[vertex];
        }
    }
    mesh->whole.bytes += size + unused * sizeof(col_vec);
    return true;
}

static bool plan_blocks(packing *state) {
    const tree *built = &state->mesh->tree;
    for (size_t number = 0; number < built->node_count; number++) {
        if (!plan_block(state, &built->nodes[number], &state->plans[number])) {
            return false;
        }
    }
    return true;
}

static col_status pack(packing *state) {
    col_mesh *mesh = state->mesh;
    uint64_t first_with_items = number_blocks(state, false, 0);
    uint64_t size = number_blocks(state, true, first_with_items) * TREE_ALIGNMENT;
    if (size >= MOST_BYTES) {
        return COL_TOO_COMPLEX;
    }
    tree packed = mesh->tree;
    packed.node_step = TREE_ALIGNMENT;
    packed.first_with_items = (uint32_t)first_with_items;
    packed.root = state->plans[mesh->tree.root].number;
    packed.nodes = pages_allocate(TREE_ALIGNMENT, (size_t)size);
    if (!packed.nodes) {
        return COL_NO_MEMORY;
    }
    write_blocks(state, &packed);
    tree_free(&mesh->tree);
    mesh->tree = packed;
    mesh->whole.bytes = sizeof *mesh + (size_t)size;
    return keep_unused_vertices(state) ? COL_OK : COL_NO_MEMORY;
}

col_status mesh_pack(col_mesh *mesh, tree_item *items, const col_vec *vertices,
                     const uint32_t *indices) {
    packing state = {
        .mesh = mesh,
        .items = items,
        .vertices = vertices,
        .indices = indices,
        .plans = calloc(mesh->tree.node_count, sizeof(block_plan)),
        .triangles = calloc(mesh->triangle_count, sizeof(mesh_triangle)),
        .copies_so_far = calloc(mesh->vertex_count, sizeof(uint32_t)),
    };
    bool is_planned = state.plans && state.triangles && state.copies_so_far && plan_blocks(&state);
    free(items);
    col_status status = is_planned ? pack(&state) : COL_NO_MEMORY;
    free(state.plans);
    free(state.triangles);
    free(state.copies_so_far);
    return status;
}
