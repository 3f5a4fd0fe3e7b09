/*
 * The signed distance of two convex shapes is their widest gap along any direction. The best one
 * joins two corners, or is square to an edge from a corner, or is square to two edges. A curve has
 * no such list, so there the directions are searched.
 */
#include "tests/unit/core/pair/brute_force.h"

enum { MAX_EDGES = MAX_SPECIMEN_POINTS * MAX_SPECIMEN_POINTS };
enum { SAMPLES = 200, CLIMBS = 3, CLIMBING_STEPS = 100 };

typedef struct wide {
    long double x, y, z;
} wide;

typedef struct cloud {
    wide points[MAX_SPECIMEN_POINTS];
    int count;
    wide axis;
    long double rims[MAX_SPECIMEN_POINTS]; /* the radius of a circle about each point */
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

static wide turned(col_quat q, wide local) {
    wide axis = {q.x, q.y, q.z};
    wide twist = cross(axis, local);
    return along(along(local, twist, 2 * q.w), cross(axis, twist), 2);
}

static long double length_of(wide a) {
    return sqrtl(dot(a, a));
}

static cloud cloud_of(const specimen *shape) {
    const col_pose *pose = &shape->shape.pose;
    cloud placed = {.count = shape->count, .axis = turned(pose->rotation, (wide){0, 1, 0})};
    for (int i = 0; i < shape->count; i++) {
        wide local = widened(shape->points[i]);
        if (type_is_curved(shape->shape.type)) {
            placed.rims[i] = local.x;
            local.x = 0;
        }
        placed.points[i] = along(turned(pose->rotation, local), widened(pose->position), 1);
    }
    return placed;
}

static void find_range(const cloud *shape, wide direction, long double *range) {
    range[0] = INFINITY;
    range[1] = -INFINITY;
    long double sine = shape->rims[0] > 0 ? length_of(cross(shape->axis, direction)) : 0;
    for (int i = 0; i < shape->count; i++) {
        long double height = dot(shape->points[i], direction);
        long double low = height - shape->rims[i] * sine;
        long double high = height + shape->rims[i] * sine;
        range[0] = low < range[0] ? low : range[0];
        range[1] = high > range[1] ? high : range[1];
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

/* Evenly spread over a hemisphere, as both senses of a direction are tried. */
static wide sample_direction(int number) {
    double height = (number + 0.5) / SAMPLES;
    double angle = number * 2.399963229728653;
    double width = sqrt(1 - square(height));
    return (wide){width * cos(angle), height, width * sin(angle)};
}

/* Turning about an axis or an edge follows the crease that it makes in the gap. */
static wide some_pivot(const cloud *shape, int step) {
    if (step % 3 == 0) {
        return sample_direction(step * 37 % SAMPLES);
    }
    wide edge =
        along(shape->points[step % shape->count], shape->points[step / 7 % shape->count], -1);
    return step % 3 == 1 && shape->rims[0] == 0 && length_of(edge) > 0 ? edge : shape->axis;
}

static long double climb(const cloud *a, const cloud *b, wide direction) {
    long double widest = -INFINITY;
    double angle = 0.1;
    try_direction(a, b, direction, &widest);
    for (int step = 0; step < CLIMBING_STEPS; step++) {
        wide pivot = some_pivot(step % 2 ? a : b, step);
        long double before = widest;
        for (int sense = -1; sense <= 1 && widest == before; sense += 2) {
            wide half = along((wide){0, 0, 0}, pivot, sense * sin(angle / 2) / length_of(pivot));
            col_quat turn = {(double)half.x, (double)half.y, (double)half.z, cos(angle / 2)};
            try_direction(a, b, turned(turn, direction), &widest);
            direction = widest > before ? turned(turn, direction) : direction;
        }
        angle *= widest > before ? 1.5 : 0.8;
    }
    return widest;
}

/*
 * Climbs from the best of each band of samples, and from the library's own normal, which no search
 * would match to eleven digits. Every gap is measured here, so a wrong normal only loses.
 */
static long double search_directions(const cloud *a, const cloud *b, col_vec claimed) {
    long double widest = climb(a, b, widened(claimed));
    for (int band = 0; band < CLIMBS; band++) {
        long double best = -INFINITY;
        wide start = a->axis;
        for (int i = band * SAMPLES / CLIMBS; i < (band + 1) * SAMPLES / CLIMBS; i++) {
            long double before = best;
            try_direction(a, b, sample_direction(i), &best);
            start = best > before ? sample_direction(i) : start;
        }
        widest = fmaxl(widest, climb(a, b, start));
    }
    try_direction(a, b, a->axis, &widest);
    try_direction(a, b, b->axis, &widest);
    return widest;
}

double brute_distance(const specimen *a, const specimen *b) {
    const bool planar = a->shape.dimensions == 2;
    cloud first = cloud_of(a);
    cloud second = cloud_of(b);
    long double widest = -INFINITY;
    if (first.rims[0] > 0 || second.rims[0] > 0) {
        col_contact_result claimed;
        assert_int_equal(col_contact(&a->shape, &b->shape, NULL, &claimed), COL_OK);
        widest = search_directions(&first, &second, claimed.normal);
    }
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

/* In the plane of the axis and the point, a cylinder or cone is a polygon. */
static double distance_to_curved(const specimen *shape, col_vec point) {
    cloud placed = cloud_of(shape);
    wide offset = along(widened(point), widened(shape->shape.pose.position), -1);
    col_vec in_plane =
        vec((double)length_of(cross(offset, placed.axis)), (double)dot(offset, placed.axis), 0);
    specimen section = {.shape = col_2d(col_point(vec_all(0))), .count = 4};
    for (int i = 0; i < 4; i++) {
        section.points[i] = shape->points[i % 2];
        section.points[i].x *= i < 2 ? 1 : -1;
    }
    specimen probe = {.shape = col_2d(col_point(in_plane)), .count = 1};
    return brute_distance(&probe, &section);
}

double brute_distance_to(const specimen *shape, col_vec point) {
    if (type_is_curved(shape->shape.type)) {
        return distance_to_curved(shape, point);
    }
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
