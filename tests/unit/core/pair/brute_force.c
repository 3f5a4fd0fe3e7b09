/*
 * The signed distance of two convex shapes is their widest gap along any direction. The best one
 * joins two corners, or is square to an edge from a corner, or is square to two edges.
 */
#include "tests/unit/core/pair/brute_force.h"

enum { MAX_EDGES = MAX_SPECIMEN_POINTS * MAX_SPECIMEN_POINTS };

typedef struct wide {
    long double x, y, z;
} wide;

typedef struct cloud {
    wide points[MAX_SPECIMEN_POINTS];
    int count;
} cloud;

static wide widened(col_vec v) {
    return (wide){v.x, v.y, v.z};
}

static wide along(wide start, wide step, long double amount) {
    return (wide){start.x + step.x * amount, start.y + step.y * amount, start.z + step.z * amount};
}

static long double dot(wide a, wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static wide cross(wide a, wide b) {
    return (wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static cloud cloud_of(const specimen *shape) {
    col_quat q = shape->shape.pose.rotation;
    wide axis = {q.x, q.y, q.z};
    cloud placed = {.count = shape->count};
    for (int i = 0; i < shape->count; i++) {
        wide local = widened(shape->points[i]);
        wide twist = cross(axis, local);
        wide turned = along(along(local, twist, 2 * q.w), cross(axis, twist), 2);
        placed.points[i] = along(turned, widened(shape->shape.pose.position), 1);
    }
    return placed;
}

static void find_range(const cloud *shape, wide direction, long double *range) {
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (int i = 0; i < shape->count; i++) {
        long double height = dot(shape->points[i], direction);
        range[0] = height < range[0] ? height : range[0];
        range[1] = height > range[1] ? height : range[1];
    }
}

static void try_direction(const cloud *a, const cloud *b, wide direction, long double *widest) {
    long double length = sqrtl(dot(direction, direction));
    long double of_a[2];
    long double of_b[2];
    if (length > 0) {
        find_range(a, direction, of_a);
        find_range(b, direction, of_b);
        *widest = fmaxl(*widest, fmaxl(of_a[0] - of_b[1], of_b[0] - of_a[1]) / length);
    }
}

/* Every edge and diagonal. Against the other's corners, each gives directions of its own. */
static int add_edges(const cloud *shape, const cloud *other, wide *edges, int count,
                     long double *widest) {
    for (int i = 0; i < shape->count; i++) {
        for (int j = 0; j < i; j++) {
            wide edge = along(shape->points[i], shape->points[j], -1);
            edges[count++] = edge;
            for (int k = 0; k < other->count; k++) {
                wide reach = along(other->points[k], shape->points[i], -1);
                try_direction(shape, other, cross(edge, cross(edge, reach)), widest);
            }
        }
    }
    return count;
}

double brute_distance(const specimen *a, const specimen *b) {
    const bool planar = a->shape.dimensions == 2;
    cloud first = cloud_of(a);
    cloud second = cloud_of(b);
    long double widest = -INFINITY;
    wide edges[MAX_EDGES] = {{0, 0, 1}, {1, 0, 0}};
    int count =
        add_edges(&second, &first, edges, add_edges(&first, &second, edges, 2, &widest), &widest);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < (planar ? 1 : i); j++) {
            try_direction(&first, &second, cross(edges[i], edges[j]), &widest);
        }
    }
    for (int i = 0; i < first.count * second.count; i++) {
        wide joining = along(first.points[i % first.count], second.points[i / first.count], -1);
        try_direction(&first, &second, joining, &widest);
    }
    return (double)(widest - a->shape.radius - b->shape.radius);
}

double brute_gap(const specimen *a, const specimen *b, col_vec direction) {
    cloud first = cloud_of(a);
    cloud second = cloud_of(b);
    long double of_a[2];
    long double of_b[2];
    find_range(&first, widened(direction), of_a);
    find_range(&second, widened(direction), of_b);
    return (double)(of_a[0] - of_b[1] - a->shape.radius - b->shape.radius);
}

double brute_distance_to(const specimen *shape, col_vec point) {
    specimen probe = {.shape = col_point(point), .count = 1};
    probe.shape.dimensions = shape->shape.dimensions;
    return brute_distance(&probe, shape);
}

double specimens_size(const specimen *a, const specimen *b) {
    double size = 1 + a->shape.radius + b->shape.radius;
    for (int i = 0; i < a->count + b->count; i++) {
        size = greater(size, vec_length(i < a->count ? a->points[i] : b->points[i - a->count]));
    }
    return size;
}
