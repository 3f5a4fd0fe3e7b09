/*
 * The nearest point is the target itself, or lies on one, two or three of the planes. Each such set
 * is tried; the right one pushes the target only outward, and to a point that the rest leave open.
 */
#include "core/referee/geometry/planes.h"

#include <string.h>

/* Normals closer than this squared distance are one, and a determinant below it is none. */
#define DEGENERATE 1e-14

/* A point may be behind a plane by this share of the lengths involved, which is rounding. */
#define ROUNDING 1e-11

void planes_add(planes *limits, col_vec normal, double offset) {
    for (plane *held = limits->items; held < limits->items + limits->count; held++) {
        if (vec_square(vec_sub(held->normal, normal)) <= DEGENERATE) {
            *held = (plane){normal, greater(held->offset, offset)};
            return;
        }
    }
    if (limits->count == MAX_PLANES) {
        memmove(limits->items, limits->items + 1, --limits->count * sizeof(plane));
    }
    limits->items[limits->count++] = (plane){normal, offset};
}

static double lacking(const plane *limit, col_vec point) {
    return limit->offset - vec_dot(limit->normal, point);
}

static bool is_open(const planes *limits, col_vec target, col_vec point) {
    double slack = ROUNDING * (vec_length_bound(target) + vec_length_bound(point));
    for (int i = 0; i < limits->count; i++) {
        if (lacking(&limits->items[i], point) > slack) {
            return false;
        }
    }
    return true;
}

static bool onto_one(const plane *first, col_vec target, col_vec *point) {
    double push = lacking(first, target);
    *point = vec_along(target, first->normal, push);
    return push > 0;
}

static bool onto_two(const plane *first, const plane *second, col_vec target, col_vec *point) {
    col_vec crease = vec_cross(first->normal, second->normal);
    double determinant = vec_square(crease);
    if (determinant <= DEGENERATE) {
        return false;
    }
    col_vec shift = vec_along(vec_scale(vec_cross(second->normal, crease), lacking(first, target)),
                              vec_cross(crease, first->normal), lacking(second, target));
    *point = vec_along(target, shift, 1 / determinant);
    double alike = vec_dot(first->normal, second->normal);
    return lacking(first, target) >= alike * lacking(second, target) &&
           lacking(second, target) >= alike * lacking(first, target);
}

static bool onto_three(const plane *const three[3], col_vec target, col_vec *point) {
    col_vec creases[3];
    col_vec shift = vec_all(0);
    for (int i = 0; i < 3; i++) {
        creases[i] = vec_cross(three[(i + 1) % 3]->normal, three[(i + 2) % 3]->normal);
        shift = vec_along(shift, creases[i], lacking(three[i], target));
    }
    double determinant = vec_dot(three[0]->normal, creases[0]);
    if (square(determinant) <= DEGENERATE) {
        return false;
    }
    *point = vec_along(target, shift, 1 / determinant);
    return vec_dot(shift, creases[0]) >= 0 && vec_dot(shift, creases[1]) >= 0 &&
           vec_dot(shift, creases[2]) >= 0;
}

static bool solve_on_corner(const planes *limits, col_vec target, col_vec *nearest) {
    const plane *items = limits->items;
    for (int i = 0; i < limits->count; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                const plane *const three[3] = {&items[i], &items[j], &items[k]};
                if (onto_three(three, target, nearest) && is_open(limits, target, *nearest)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool planes_solve(const planes *limits, col_vec target, col_vec *nearest) {
    const plane *items = limits->items;
    *nearest = target;
    if (is_open(limits, target, target)) {
        return true;
    }
    for (int i = 0; i < limits->count; i++) {
        if (onto_one(&items[i], target, nearest) && is_open(limits, target, *nearest)) {
            return true;
        }
    }
    for (int i = 0; i < limits->count; i++) {
        for (int j = 0; j < i; j++) {
            if (onto_two(&items[i], &items[j], target, nearest) &&
                is_open(limits, target, *nearest)) {
                return true;
            }
        }
    }
    return solve_on_corner(limits, target, nearest);
}
