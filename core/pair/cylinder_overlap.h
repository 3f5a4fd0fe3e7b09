/* Whether a flat core and a cylinder meet at all, which takes no search. */
#ifndef CORE_PAIR_CYLINDER_OVERLAP_H
#define CORE_PAIR_CYLINDER_OVERLAP_H

#include "core/pair/curved_scene.h"

typedef struct cylinder_size {
    double radius, half_height;
} cylinder_size;

/* Of the edge's points between the ends' planes, the one nearest the axis decides. */
static inline bool edges_pierce(const curved_scene *scene, int number, cylinder_size size) {
    col_vec direction = scene->directions[number];
    double half_length = scene->half_lengths[number];
    double steps_per_height = 1 / copysign(fabs(direction.y) + DBL_EPSILON, direction.y);
    double steps_per_width = 1 / (off_axis_square(direction) + square(DBL_EPSILON));
    double half_stretch = size.half_height * fabs(steps_per_height);
    bool pierces = false;
    for (int which = 0; which < edges_per_direction(scene); which++) {
        col_vec middle = edge_of(scene, number, (unsigned)which).middle;
        double level = -middle.y * steps_per_height;
        double first = greater(level - half_stretch, -half_length);
        double last = lesser(level + half_stretch, half_length);
        double abreast = -(middle.x * direction.x + middle.z * direction.z) * steps_per_width;
        col_vec nearest = vec_along(middle, direction, clamp(abreast, first, last));
        pierces |= (first <= last) & (off_axis_square(nearest) <= square(size.radius));
    }
    return pierces;
}

/*
 * The cylinder's two farthest points along a face's normal are joined by a line through its centre.
 * If no edge pierces the cylinder, a face cuts it only where it cuts that line too.
 */
static inline bool face_cuts(const curved_scene *scene, int number, cylinder_size size) {
    col_vec normal = face_direction(scene, number);
    double sine = sqrt(off_axis_square(normal));
    double reach = size.radius * sine + size.half_height * fabs(normal.y);
    double height = vec_dot(scene->center, normal);
    if (scene->kind == CORE_BOX) {
        height -= clamp(height, -scene->half_lengths[number], scene->half_lengths[number]);
    }
    if (fabs(height) > reach) {
        return false;
    }
    double spread = size.radius / (sine + NEGLIGIBLE_LENGTH);
    col_vec farthest =
        vec(normal.x * spread, copysign(size.half_height, normal.y), normal.z * spread);
    double rounding = CONVERGED * (reach + vec_length_bound(scene->center));
    return flat_holds(scene, vec_scale(farthest, height / reach), rounding);
}

/* With the cylinder grown by `growth` on every side. If that shrinks it, some must be left. */
static inline bool scene_overlaps(const curved_scene *scene, double growth) {
    cylinder_size size = {scene->rim_radius + growth, scene->half_height + growth};
    for (int i = 0; i < scene->direction_count; i++) {
        if (edges_pierce(scene, i, size)) {
            return true;
        }
    }
    for (int i = 0; i < face_count(scene); i++) {
        if (face_cuts(scene, i, size)) {
            return true;
        }
    }
    return false;
}

#endif
