/* How deep two 3D cores lie in each other, by the expanding polytope algorithm (EPA). */
#include "core/base/cpu.h"
#include "core/math/exact.h"
#include "core/math/polytope.h"
#include "core/pair/general.h"
#include "core/pair/polish.h"

#include <stdlib.h>

enum {
    /* Enough for all but round hulls of hundreds of points that nearly share a centre. */
    STACK_VERTICES = POLYTOPE_ROOM,
    GROWTH = 16,
    MAX_VERTICES = STACK_VERTICES * GROWTH * GROWTH,
    FACES_PER_WORK_UNIT = 32,
    MOST_STARTS = 64
};

/* Directions with a cosine above this lead to the same way out of a curved core. */
#define SAME_START 0.993

/* A unit direction at right angles to all of a simplex of up to three vertices. */
static col_vec direction_across(const simplex *hull) {
    const support_point *vertices = hull->vertices;
    if (hull->count == 1) {
        return vec(0, 1, 0);
    }
    if (hull->count == 2) {
        return vec_perpendicular(vec_sub(vertices[1].point, vertices[0].point));
    }
    return vec_unit(triangle_normal(vertices[0].point, vertices[1].point, vertices[2].point));
}

static double height_over(const simplex *hull, col_vec direction, const support_point *vertex) {
    return vec_dot(direction, vec_sub(vertex->point, hull->vertices[0].point));
}

static bool is_clear_of(const simplex *hull, const support_point *vertex, double margin) {
    if (hull->count == 3) {
        return fabs(height_over(hull, direction_across(hull), vertex)) > margin;
    }
    col_vec reach = vec_sub(vertex->point, hull->vertices[0].point);
    if (hull->count == 2) {
        col_vec edge = vec_sub(hull->vertices[1].point, hull->vertices[0].point);
        return vec_square(vec_cross(reach, edge)) > square(margin) * vec_square(edge);
    }
    return vec_square(reach) > square(margin);
}

/*
 * Makes a tetrahedron from the vertices of `start` that span anything, and new ones. False if the
 * difference is flat, with the direction in which it is.
 */
static bool span_volume(convex_pair *pair, const simplex *start, simplex *hull, col_vec *flat) {
    double thin = 4 * pair_tolerance(pair);
    hull->vertices[0] = start->vertices[0];
    hull->count = 1;
    for (int i = 1; i < start->count; i++) {
        if (is_clear_of(hull, &start->vertices[i], PARALLEL * pair->size + thin)) {
            hull->vertices[hull->count++] = start->vertices[i];
        }
    }
    while (hull->count < 4) {
        col_vec direction = direction_across(hull);
        support_point above = pair_support(pair, direction);
        support_point below = pair_support(pair, vec_negate(direction));
        double rise = height_over(hull, direction, &above);
        double drop = -height_over(hull, direction, &below);
        if (!(greater(rise, drop) > thin)) {
            *flat = direction;
            return false;
        }
        hull->vertices[hull->count++] = rise >= drop ? above : below;
    }
    return true;
}

/* A polytope of the difference, with the offset of b that each vertex came from. */
typedef struct grown_polytope {
    polytope shape;
    col_vec *on_b;
} grown_polytope;

static support_point vertex_of(const grown_polytope *grown, int number) {
    return (support_point){grown->shape.vertices[number], grown->on_b[number]};
}

/* The foot of the target lies in `nearest`, or in another face of the same plane. */
NOT_INLINED static col_vec foot_on_b(const grown_polytope *grown, int nearest, double tolerance) {
    const polytope *shape = &grown->shape;
    col_vec foot = vec_along(shape->target, shape->faces[nearest].normal, shape->depths[nearest]);
    simplex best = {.count = 0};
    double least = INFINITY;
    for (int i = 0; i < shape->face_count && least > square(tolerance); i++) {
        int number = (nearest + i) % shape->face_count;
        const int *corners = shape->faces[number].corners;
        if (shape->depths[number] > shape->depths[nearest] + PARALLEL * shape->size) {
            continue;
        }
        simplex face = {{vertex_of(grown, corners[0]), vertex_of(grown, corners[1]),
                         vertex_of(grown, corners[2])},
                        3};
        double distance_squared = vec_square(simplex_reduce(&face, foot));
        if (distance_squared < least) {
            least = distance_squared;
            best = face;
        }
    }
    return best.count > 0 ? simplex_on_b(&best, foot) : grown->on_b[0];
}

static bool is_near_any(const col_vec *starts, int count, col_vec normal) {
    for (int i = 0; i < count; i++) {
        if (vec_dot(starts[i], normal) > SAME_START) {
            return true;
        }
    }
    return false;
}

/*
 * No polytope fills a curve. Where a whole ring of ways out is about as short, as on a shared axis,
 * it leaves many faces under which a shorter one may lie, and each part of the ring is tried.
 */
NOT_INLINED static void leave_curve(convex_pair *pair, const polytope *shape, int nearest,
                                    separation *result) {
    col_vec starts[MOST_STARTS] = {shape->faces[nearest].normal};
    int count = 1;
    core_gap best = polish_gap(pair, starts[0]);
    for (int i = 0; i < shape->face_count && count < MOST_STARTS; i++) {
        col_vec normal = shape->faces[i].normal;
        if (-shape->depths[i] <= best.width + PARALLEL * pair->size) {
            continue;
        }
        bool is_wider = pair_gap(pair, normal) > best.width + pair_tolerance(pair);
        if (is_wider || !is_near_any(starts, count, normal)) {
            starts[count++] = normal;
            core_gap found = polish_gap(pair, normal);
            best = found.width > best.width + pair_tolerance(pair) ? found : best;
        }
    }
    separation_by_gap(pair, best, result);
}

/* Room beyond the stack is for a hull's points. A curve would take all that there is. */
static size_t most_vertices(const convex_pair *pair) {
    if (!pair_is_curved(pair)) {
        return MAX_VERTICES;
    }
    bool has_many_points = support_effort(pair->a) + support_effort(pair->b) > 0;
    return has_many_points ? STACK_VERTICES * GROWTH : STACK_VERTICES;
}

/* Pushes the nearest face outward until it is one of the difference's own. False if out of room. */
FOR_EACH_CPU __attribute__((flatten)) static bool
expand(convex_pair *pair, const simplex *tetrahedron, grown_polytope *grown, separation *result) {
    double tolerance = pair_tolerance(pair);
    polytope *shape = &grown->shape;
    col_vec corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = tetrahedron->vertices[i].point;
        grown->on_b[i] = tetrahedron->vertices[i].on_b;
    }
    polytope_start(shape, corners, pair->offset, pair->size * (1 + PARALLEL));
    for (;;) {
        int nearest = polytope_nearest_face(shape);
        col_vec normal = shape->faces[nearest].normal;
        support_point next = pair_support(pair, normal);
        double depth = vec_dot(normal, vec_sub(next.point, pair->offset));
        bool converged = !(depth - shape->depths[nearest] > tolerance);
        bool full = shape->vertex_count == shape->capacity;
        pair->effort += 4 + shape->face_count / FACES_PER_WORK_UNIT;
        bool stops = converged || !pair_may_go_on(pair);
        if (stops || full || !polytope_add(shape, nearest, next.point)) {
            if (pair_is_curved(pair)) {
                leave_curve(pair, shape, nearest, result);
            } else {
                *result = separation_of(pair, -depth, normal, foot_on_b(grown, nearest, tolerance));
            }
            return stops || !full;
        }
        grown->on_b[shape->vertex_count - 1] = next.on_b;
    }
}

static bool expand_on_stack(convex_pair *pair, const simplex *tetrahedron, separation *result) {
    polytope_room room;
    col_vec on_b[POLYTOPE_ROOM];
    grown_polytope grown = {polytope_in(&room), on_b};
    return expand(pair, tetrahedron, &grown, result);
}

static bool expand_on_heap(convex_pair *pair, const simplex *tetrahedron, size_t capacity,
                           separation *result) {
    polytope shape = {
        .vertices = malloc(capacity * sizeof(col_vec)),
        .face_from = malloc(capacity * sizeof(int)),
        .horizon = malloc(capacity * sizeof(polytope_edge)),
        .faces = malloc(2 * capacity * sizeof(polytope_face)),
        .depths = malloc(2 * capacity * sizeof(double)),
        .seen = malloc(2 * capacity * sizeof(int)),
        .capacity = (int)capacity,
    };
    grown_polytope grown = {shape, malloc(capacity * sizeof(col_vec))};
    if (!(grown.on_b && shape.vertices && shape.face_from && shape.horizon && shape.faces &&
          shape.depths && shape.seen)) {
        pair->status = COL_NO_MEMORY;
    }
    bool finished = pair->status != COL_OK || expand(pair, tetrahedron, &grown, result);
    free(grown.on_b);
    free(shape.vertices);
    free(shape.face_from);
    free(shape.horizon);
    free(shape.faces);
    free(shape.depths);
    free(shape.seen);
    return finished;
}

void polytope_depth(convex_pair *pair, const simplex *start, separation *result) {
    simplex tetrahedron;
    col_vec flat;
    if (!span_volume(pair, start, &tetrahedron, &flat)) {
        *result = separation_of(pair, 0, flat, simplex_on_b(start, pair->offset));
        return;
    }
    bool finished = expand_on_stack(pair, &tetrahedron, result);
    for (size_t capacity = STACK_VERTICES; !finished && capacity < most_vertices(pair);) {
        capacity *= GROWTH;
        finished = expand_on_heap(pair, &tetrahedron, capacity, result);
    }
}
