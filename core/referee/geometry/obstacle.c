/* Makes obstacles, and finds the faces of the flat ones. */
#include "core/referee/geometry/obstacle.h"

#include <string.h>

static void find_face(obstacle *met) {
    const convex *shape = &met->shape;
    col_vec normal = vec_all(0);
    double least = 0;
    if (shape->planar && shape->kind == CORE_SEGMENT && shape->radius == 0) {
        normal = vec_right(shape->half_axis);
    } else if (!shape->planar && shape->kind == CORE_TRIANGLE) {
        normal = vec_cross(shape->corners[0], shape->corners[1]);
        /* A sliver's normal is mostly rounding, and must not be trusted to part it from anything.
         */
        least = square(WELL_CONDITIONED * WELL_CONDITIONED * square(shape->size));
    }
    double length_squared = vec_square(normal);
    met->is_flat = length_squared > least + square(square(NEGLIGIBLE_LENGTH));
    met->face = vec_scale(normal, met->is_flat ? 1 / sqrt(length_squared) : 0);
}

void obstacle_of_piece(obstacle *made, const operand *piece, const sighting *owner) {
    made->shape = piece->convex;
    made->piece = piece->piece;
    made->owner = owner->seen;
    made->is_one_way = owner->state->defined->is_one_way;
    made->order = piece->order;
    find_face(made);
}

FOR_EACH_CPU __attribute__((flatten)) static void
describe_triangle(obstacle *made, const level_mesh *level, const mesh_triangle *triangle) {
    convex_triangle_at(&made->shape, level->position, mesh_corner(triangle, 0),
                       mesh_corner(triangle, 1), mesh_corner(triangle, 2));
    made->piece =
        (col_piece){level->owner->id, part_label_name(level->mesh->label), triangle->number};
    made->owner = level->owner;
    made->is_one_way = level->is_one_way;
    made->order = triangle->number;
    find_face(made);
}

void obstacle_of_triangle(obstacle *made, const level_mesh *level, const mesh_triangle *triangle) {
    describe_triangle(made, level, triangle);
}

bool obstacle_precedes(const obstacle *first, const obstacle *second) {
    if (first->owner != second->owner) {
        return strcmp(first->owner->id, second->owner->id) < 0;
    }
    return first->order < second->order;
}
