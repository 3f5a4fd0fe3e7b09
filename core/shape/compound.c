/* Compounds: named shapes under a tree. */
#include "core/shape/compound.h"

#include "core/base/heap.h"
#include "core/shape/convex.h"
#include "core/shape/memory.h"
#include "core/shape/mesh.h"

#include <stdlib.h>

static void visit_part(const composite *whole, uint32_t leaf, piece_walk *walk) {
    const compound_part *part = &((const col_compound *)whole)->parts[tree_leaf_first(leaf)];
    compound_visit_part(walk, part, &part->shape);
}

static void walk_compound(const composite *whole, piece_walk *walk) {
    piece_walk_tree(walk, whole, &((const col_compound *)whole)->tree, visit_part);
}

static void destroy_compound(composite *whole) {
    col_compound *compound = (col_compound *)whole;
    for (size_t i = 0; i < compound->count; i++) {
        col_shape_release(&compound->parts[i].shape);
        free(compound->parts[i].label);
    }
    tree_free(&compound->tree);
    free(compound);
}

static const composite_kind COMPOUND = {
    .type = COL_COMPOUND, .has_parts = true, .walk = walk_compound, .destroy = destroy_compound};

static col_status check_parts(const col_shape *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        col_status status = col_shape_check(&parts[i]);
        if (status != COL_OK) {
            return status;
        }
        if (parts[i].type == COL_LINE || parts[i].type == COL_COMPOUND) {
            return COL_UNSUPPORTED;
        }
        if (parts[i].dimensions != parts[0].dimensions) {
            return COL_MIXED_DIMENSIONS;
        }
    }
    return COL_OK;
}

static double reach_of(const col_shape *shape) {
    col_pose origin = pose_at(vec_all(0));
    bounds box = shape_bounds(shape, &origin);
    double reach = lesser(bounds_reach(&box), ENDLESS);
    if (shape_is_composite(shape) || bounds_are_endless(&box)) {
        return reach;
    }
    convex placed;
    convex_place(&placed, shape, &origin);
    return lesser(reach, vec_length(placed.center) + placed.size + placed.radius);
}

static col_status add_part(col_compound *compound, const col_shape *shape, const char *name,
                           uint32_t number) {
    col_piece unnamed = {.part = unnamed_part_of(shape)};
    name = name ? name : unnamed.part;
    part_label *label = name ? part_label_create(name, col_piece_mesh_data(&unnamed)) : NULL;
    if (name && !label) {
        return COL_NO_MEMORY;
    }
    compound->whole.bytes += name ? heap_bytes(part_label_bytes(name)) : 0;
    col_shape_retain(shape);
    compound_part *part = &compound->parts[compound->count++];
    *part = (compound_part){*shape, label, number, reach_of(shape)};
    compound->turning_box =
        bounds_union(compound->turning_box, compound_part_turning_box(part, shape->pose.position));
    return COL_OK;
}

static col_status assemble(col_compound *compound, const col_shape *parts, const char *const *names,
                           size_t count) {
    tree_item *items = malloc(count * sizeof *items);
    if (!items) {
        return COL_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        bounds box = shape_bounds(&parts[i], &parts[i].pose);
        compound->whole.box = bounds_union(compound->whole.box, box);
        items[i] = (tree_item){float_box_around(&box, compound->tree.origin), (uint32_t)i};
        bool is_copy = i > 0 && shape_storage(&parts[i]) == shape_storage(&parts[i - 1]);
        compound->whole.bytes += is_copy ? 0 : shape_unshared_memory(&parts[i]);
    }
    col_status status = tree_build(&compound->tree, items, count, 1, NULL);
    for (size_t i = 0; i < count && status == COL_OK; i++) {
        uint32_t number = items[i].id;
        status = add_part(compound, &parts[number], names ? names[number] : NULL, number);
    }
    free(items);
    return status;
}

col_status col_compound_create(const col_shape *parts, const char *const *names, size_t count,
                               col_shape *shape) {
    col_status status = count > 0 ? check_parts(parts, count) : COL_INVALID;
    if (status != COL_OK) {
        return status;
    }
    size_t size = sizeof(col_compound) + count * sizeof(compound_part);
    col_compound *compound = calloc(1, size);
    if (!compound) {
        return COL_NO_MEMORY;
    }
    composite_begin(&compound->whole, &COMPOUND, parts[0].dimensions);
    compound->turning_box = bounds_empty();
    status = assemble(compound, parts, names, count);
    compound->whole.bytes +=
        heap_bytes(size) + heap_bytes(compound->tree.node_count * sizeof(tree_node));
    return composite_finish(&compound->whole, status, shape);
}

size_t col_compound_part_count(const col_compound *compound) {
    return compound->count;
}
