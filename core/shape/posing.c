/* Checks and keeps posings, and walks the parts of a posed shape. */
#include "core/shape/posing.h"

#include "core/base/heap.h"
#include "core/shape/compound.h"

#include <stdlib.h>
#include <string.h>

static const double *numbers_of(const posing *posed, int dimensions, const compound_part *part) {
    return &posed->numbers[(size_t)part->number * COL_POSE_NUMBERS(dimensions)];
}

static col_vec position_in(const double *numbers, int dimensions) {
    return vec(numbers[0], numbers[1], dimensions == 2 ? 0 : numbers[2]);
}

static col_quat quaternion_in(const double *numbers) {
    return (col_quat){numbers[3], numbers[4], numbers[5], numbers[6]};
}

static bool turn_is_valid(const double *numbers, int dimensions) {
    if (dimensions == 2) {
        return length_is_valid(fabs(numbers[2]));
    }
    col_quat turn = quaternion_in(numbers);
    double size = fabs(turn.x) + fabs(turn.y) + fabs(turn.z) + fabs(turn.w);
    return isfinite(size) ? size > 0 : col_quat_normalize(&turn) == COL_OK;
}

static bool measure(posing *made, const col_compound *compound) {
    int dimensions = compound->whole.dimensions;
    bounds box = bounds_empty();
    for (size_t i = 0; i < compound->count; i++) {
        const compound_part *part = &compound->parts[i];
        const double *numbers = numbers_of(made, dimensions, part);
        col_vec position = position_in(numbers, dimensions);
        if (!vec_is_valid(position, dimensions) || !turn_is_valid(numbers, dimensions)) {
            return false;
        }
        box = bounds_union(box, compound_part_turning_box(part, position));
    }
    made->box = box;
    return true;
}

col_status posing_create(const col_shape *compound, const double *numbers, size_t count,
                         posing **made) {
    if (compound->type != COL_COMPOUND || compound->as.compound->count != count || !numbers) {
        return COL_INVALID;
    }
    size_t size = count * COL_POSE_NUMBERS(compound->dimensions) * sizeof *numbers;
    posing *copy = malloc(sizeof *copy + size);
    if (!copy) {
        return COL_NO_MEMORY;
    }
    *copy =
        (posing){.holders = 1, .bytes = heap_bytes(sizeof *copy + size), .count = (uint32_t)count};
    memcpy(copy->numbers, numbers, size);
    if (!measure(copy, compound->as.compound)) {
        free(copy);
        return COL_INVALID;
    }
    *made = copy;
    return COL_OK;
}

bool posing_has_numbers(const posing *posed, int dimensions, const double *numbers, size_t count) {
    if (!posed || !numbers || posed->count != count) {
        return !posed && count == 0;
    }
    size_t size = count * COL_POSE_NUMBERS(dimensions) * sizeof *numbers;
    return numbers == posed->numbers || memcmp(numbers, posed->numbers, size) == 0;
}

static col_vec position_by(const posing *posed, int dimensions, const compound_part *part) {
    return posed ? position_in(numbers_of(posed, dimensions, part), dimensions)
                 : part->shape.pose.position;
}

static col_pose pose_by(const posing *posed, int dimensions, const compound_part *part) {
    if (!posed) {
        return part->shape.pose;
    }
    const double *numbers = numbers_of(posed, dimensions, part);
    col_quat turn = dimensions == 2 ? col_quat_from_angle(numbers[2]) : quaternion_in(numbers);
    col_quat_normalize(&turn);
    return (col_pose){position_in(numbers, dimensions), turn};
}

static col_pose pose_of_part(const col_shape *posed, const compound_part *part) {
    col_pose from = pose_by(posed->as.posed.from, posed->dimensions, part);
    if (posed->as.posed.from == posed->as.posed.to) {
        return from;
    }
    col_pose to = pose_by(posed->as.posed.to, posed->dimensions, part);
    return pose_between(&from, &to, posed->as.posed.share);
}

static bounds box_by(const posing *posed, const col_compound *compound) {
    return posed ? posed->box : compound->turning_box;
}

bounds posed_box(const col_shape *posed) {
    const col_compound *compound = posed->as.compound;
    return bounds_union(box_by(posed->as.posed.from, compound),
                        box_by(posed->as.posed.to, compound));
}

/* The parts from `first` on, as the one node of a tree, which any kind of query can cull. */
static void fill_node(tree_node *node, const col_shape *posed, size_t first) {
    const col_compound *compound = posed->as.compound;
    tree_node_clear(node);
    for (int slot = 0; slot < TREE_WIDTH && first + (size_t)slot < compound->count; slot++) {
        const compound_part *part = &compound->parts[first + (size_t)slot];
        col_vec position = vec_between(position_by(posed->as.posed.from, posed->dimensions, part),
                                       position_by(posed->as.posed.to, posed->dimensions, part),
                                       posed->as.posed.share);
        bounds box = compound_part_turning_box(part, position);
        float_box rounded = float_box_around(&box, vec_all(0));
        tree_slot_set_box(node, slot, &rounded);
        node->children[slot] = tree_leaf(first + (size_t)slot, 1);
    }
}

static void visit_part(const col_shape *posed, const compound_part *part, piece_walk *walk) {
    const int64_t work_to_turn = 4;
    col_shape shape = part->shape;
    shape.pose = pose_of_part(posed, part);
    walk->steps += work_to_turn;
    compound_visit_part(walk, part, &shape);
}

void posed_walk(const col_shape *posed, piece_walk *walk) {
    const int64_t work_to_fill = 4;
    const col_compound *compound = posed->as.compound;
    _Alignas(TREE_ALIGNMENT) tree_node node;
    tree batch = tree_empty(vec_all(0));
    batch.nodes = &node;
    batch.node_count = 1;
    tree_walk leaves;
    tree_walk_start(&leaves, &batch, &walk->query);
    for (size_t first = 0; first < compound->count && !walk->finished; first += TREE_WIDTH) {
        fill_node(&node, posed, first);
        tree_walk_restart(&leaves, &batch);
        uint32_t leaf;
        while (!walk->finished && tree_walk_next(&leaves, walk->limit, &leaf)) {
            visit_part(posed, &compound->parts[tree_leaf_first(leaf)], walk);
        }
        walk->steps += work_to_fill;
    }
}

static void write_pose(const col_shape *posed, const compound_part *part, double *numbers) {
    col_pose pose = pose_of_part(posed, part);
    const posing *from = posed->as.posed.from;
    if (posed->dimensions == 2) {
        double near = from ? numbers_of(from, 2, part)[2] : 0;
        const double flat[] = {pose.position.x, pose.position.y, angle_near(pose.rotation, near)};
        memcpy(numbers, flat, sizeof flat);
        return;
    }
    const double solid[] = {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x,
                            pose.rotation.y, pose.rotation.z, pose.rotation.w};
    memcpy(numbers, solid, sizeof solid);
}

void posed_write_numbers(const col_shape *posed, double *numbers) {
    const col_compound *compound = posed->as.compound;
    for (size_t i = 0; i < compound->count; i++) {
        const compound_part *part = &compound->parts[i];
        write_pose(posed, part,
                   &numbers[(size_t)part->number * COL_POSE_NUMBERS(posed->dimensions)]);
    }
}
