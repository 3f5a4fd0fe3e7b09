/* Reads a `compound`: its parts, and the copies of each, which share its geometry. */
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"
#include "api/wire/arena.h"

/* The core does not count the work of building a compound, in which it bounds each copy anew. */
enum { WORK_PER_PART = 50, POINTS_PER_COPY = 64 };

typedef struct part_list {
    col_shape *shapes;
    const char **names;
    size_t count;
} part_list;

static bool count_positions(field list, size_t *count) {
    size_t dimensions = (size_t)list.reader->dimensions;
    size_t numbers = 0;
    if (!read_array(list, SIZE_MAX, &numbers)) {
        return false;
    }
    *count = numbers / dimensions;
    return numbers % dimensions == 0 ||
           refuse(list, "has %zu numbers. Give %zu for each copy's position.", numbers, dimensions);
}

/* Adds them to `count`. */
static bool count_copies(field copies, const value_node *parts, size_t *count) {
    size_t list_count = 0;
    if (!read_array(copies, SIZE_MAX, &list_count)) {
        return false;
    }
    if (list_count > node_length(parts)) {
        return refuse(copies, "has more lists than `shapes` has parts. Give at most one for each.");
    }
    size_t weight = 0;
    for (size_t i = 0; i < list_count; i++) {
        size_t positions = 0;
        if (!count_positions(item_at(&copies, i), &positions)) {
            return false;
        }
        size_t points = node_length(node_member(node_item(parts, i), "points"));
        weight += positions * (1 + points / POINTS_PER_COPY);
        *count += positions;
    }
    size_t limit = budget_of(copies)->limits->mesh_triangles;
    if (weight > limit) {
        refuse(copies, "passes the limit of %zu. Split them among several bodies.", limit);
        return recode(budget_of(copies), PROBLEM_TOO_COMPLEX);
    }
    return true;
}

/* Of the last part. `positions` is a flat list, or absent. */
static bool add_copies(field positions, part_list *parts) {
    size_t dimensions = (size_t)positions.reader->dimensions;
    for (size_t at = 0; at < node_length(positions.node); at += dimensions) {
        size_t added = parts->count++;
        parts->shapes[added] = parts->shapes[added - 1];
        parts->names[added] = parts->names[added - 1];
        col_vec *position = &parts->shapes[added].pose.position;
        if (!budget_spend(budget_of(positions), WORK_PER_PART) ||
            !read_coordinate(item_at(&positions, at), &position->x) ||
            !read_coordinate(item_at(&positions, at + 1), &position->y) ||
            (dimensions == 3 && !read_coordinate(item_at(&positions, at + 2), &position->z))) {
            return false;
        }
    }
    return true;
}

static bool read_parts(field list, field copies, shape_rules rules, part_list *parts) {
    shape_rules part_rules = {.is_part = true, .uses = rules.uses};
    for (size_t i = 0; i < node_length(list.node); i++) {
        field part = item_at(&list, i);
        size_t added = parts->count++;
        parts->names[added] = NULL;
        if (!budget_spend(budget_of(list), WORK_PER_PART) ||
            !read_shape(part, part_rules, &parts->shapes[added]) ||
            !read_label(optional(&part, "name"), &parts->names[added]) ||
            !add_copies(item_at(&copies, i), parts)) {
            return false;
        }
    }
    return true;
}

bool read_compound(field value, shape_rules rules, col_shape *shape) {
    if (rules.is_part) {
        return refuse(needed(&value, "type"),
                      "is `compound`, but compounds do not nest. List all the parts in one.");
    }
    field list = needed(&value, "shapes");
    field copies = optional(&value, "copies");
    size_t count = 0;
    if (!read_array(list, budget_of(value)->limits->batch_items, &count)) {
        return false;
    }
    if (count == 0) {
        return refuse(list, "is empty. Give at least one shape.");
    }
    if (is_given(copies) && !rules.uses) {
        return refuse(copies, "is only for the shapes of a world's bodies. List each part.");
    }
    if (!count_copies(copies, list.node, &count)) {
        return false;
    }
    part_list parts = {.shapes = arena_array(count, sizeof *parts.shapes),
                       .names = arena_array(count, sizeof *parts.names)};
    if (!parts.shapes || !parts.names) {
        return budget_out_of_memory(budget_of(value));
    }
    return read_parts(list, copies, rules, &parts) &&
           check_status(list, col_compound_create(parts.shapes, parts.names, count, shape)) &&
           reader_own_shape(value.reader, shape);
}
