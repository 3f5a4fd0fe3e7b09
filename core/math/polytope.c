/* Growing a convex polytope, with exact tests of what a new point sees. */
#include "core/math/polytope.h"

#include "core/base/cpu.h"
#include "core/math/exact.h"

/* A height above this share of the size has a sure sign in plain doubles. */
#define SURE_HEIGHT 1e-12

__extension__ typedef __int128 wide_integer;

typedef struct cells {
    int64_t x, y, z;
} cells;

static col_vec snapped(const polytope *shape, col_vec point) {
    return vec_sub(vec_add(point, vec_all(shape->snapper)), vec_all(shape->snapper));
}

static cells cells_between(const polytope *shape, col_vec from, col_vec to) {
    col_vec count = vec_scale(vec_sub(to, from), shape->per_cell);
    return (cells){(int64_t)count.x, (int64_t)count.y, (int64_t)count.z};
}

/* The sign of (u x v) . w, whose 160 bits are summed as an upper part and the lowest 56. */
static bool determinant_is_positive(cells u, cells v, cells w) {
    const wide_integer cross[3] = {(wide_integer)u.y * v.z - (wide_integer)u.z * v.y,
                                   (wide_integer)u.z * v.x - (wide_integer)u.x * v.z,
                                   (wide_integer)u.x * v.y - (wide_integer)u.y * v.x};
    const int64_t factors[3] = {w.x, w.y, w.z};
    const wide_integer low_bits = ((wide_integer)1 << 56) - 1;
    wide_integer upper = 0;
    wide_integer lower = 0;
    for (int i = 0; i < 3; i++) {
        upper += (cross[i] >> 56) * factors[i];
        lower += (cross[i] & low_bits) * factors[i];
    }
    upper += lower >> 56;
    return upper > 0 || (upper == 0 && (lower & low_bits) != 0);
}

NOT_INLINED static bool exactly_above(const polytope *shape, const int *corners, col_vec point) {
    col_vec origin = shape->vertices[corners[0]];
    return determinant_is_positive(cells_between(shape, origin, shape->vertices[corners[1]]),
                                   cells_between(shape, origin, shape->vertices[corners[2]]),
                                   cells_between(shape, origin, point));
}

static inline bool is_above(const polytope *shape, int number, col_vec point) {
    const polytope_face *face = &shape->faces[number];
    double height = vec_dot(face->normal, vec_sub(point, shape->target)) - shape->depths[number];
    if (fabs(height) > SURE_HEIGHT * shape->size) {
        return height > 0;
    }
    return exactly_above(shape, face->corners, point);
}

static inline void set_face(polytope *shape, int number, int first, int second, int third) {
    polytope_face *face = &shape->faces[number];
    col_vec origin = shape->vertices[first];
    col_vec normal = triangle_normal(origin, shape->vertices[second], shape->vertices[third]);
    face->normal = vec_scale(normal, 1 / vec_length(normal));
    face->corners[0] = first;
    face->corners[1] = second;
    face->corners[2] = third;
    shape->depths[number] = vec_dot(face->normal, vec_sub(origin, shape->target));
}

void polytope_start(polytope *shape, const col_vec *tetrahedron, col_vec target, double size) {
    static const int CORNERS[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const int NEIGHBORS[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    int exponent;
    double power = size / frexp(size, &exponent); /* the power of two above it */
    shape->target = target;
    shape->size = size;
    shape->snapper = 3 * power;
    shape->per_cell = 0x1p52 / power;
    shape->vertex_count = 4;
    shape->face_count = 4;
    for (int i = 0; i < 4; i++) {
        shape->vertices[i] = snapped(shape, tetrahedron[i]);
    }
    int inverted = exactly_above(shape, CORNERS[0], shape->vertices[3]);
    const int order[4] = {inverted, !inverted, 2, 3};
    for (int i = 0; i < 4; i++) {
        set_face(shape, i, order[CORNERS[i][0]], order[CORNERS[i][1]], order[CORNERS[i][2]]);
        for (int edge = 0; edge < 3; edge++) {
            shape->faces[i].neighbors[edge] = NEIGHBORS[i][edge];
        }
    }
}

int polytope_nearest_face(const polytope *shape) {
    int nearest = 0;
    double least = shape->depths[0];
    for (int i = 1; i < shape->face_count; i++) {
        nearest = shape->depths[i] < least ? i : nearest;
        least = lesser(least, shape->depths[i]);
    }
    return nearest;
}

/* Spreads from one face to all that `point` sees, and lists them and the edges round them. */
static int find_horizon(polytope *shape, int first, col_vec point, int *seen_count) {
    int edge_count = 0;
    int count = 1;
    shape->seen[0] = first;
    shape->depths[first] = INFINITY;
    for (int next = 0; next < count; next++) {
        const polytope_face *face = &shape->faces[shape->seen[next]];
        for (int edge = 0; edge < 3; edge++) {
            int neighbor = face->neighbors[edge];
            if (shape->depths[neighbor] == INFINITY) {
                continue;
            }
            if (is_above(shape, neighbor, point)) {
                shape->depths[neighbor] = INFINITY;
                shape->seen[count++] = neighbor;
            } else {
                shape->horizon[edge_count++] =
                    (polytope_edge){face->corners[edge], face->corners[(edge + 1) % 3], neighbor};
            }
        }
    }
    *seen_count = count;
    return edge_count;
}

static void attach_to_horizon(polytope *shape, int number, const polytope_edge *edge) {
    polytope_face *outer = &shape->faces[edge->outer_face];
    int shared = (outer->corners[1] == edge->to) + 2 * (outer->corners[2] == edge->to);
    set_face(shape, number, edge->from, edge->to, shape->vertex_count - 1);
    outer->neighbors[shared] = number;
    shape->faces[number].neighbors[0] = edge->outer_face;
    shape->face_from[edge->from] = number;
}

bool polytope_add(polytope *shape, int face, col_vec vertex) {
    vertex = snapped(shape, vertex);
    if (!is_above(shape, face, vertex)) {
        return false;
    }
    shape->vertices[shape->vertex_count++] = vertex;
    int seen_count;
    int edge_count = find_horizon(shape, face, vertex, &seen_count);
    for (int i = 0; i < edge_count; i++) {
        int number = i < seen_count ? shape->seen[i] : shape->face_count++;
        attach_to_horizon(shape, number, &shape->horizon[i]);
    }
    for (int i = 0; i < edge_count; i++) {
        int number = shape->face_from[shape->horizon[i].from];
        int following = shape->face_from[shape->horizon[i].to];
        shape->faces[number].neighbors[1] = following;
        shape->faces[following].neighbors[2] = number;
    }
    return true;
}
