/* Each loop over the lanes has no branch, so that the compiler makes vector code of it. */
#include "core/referee/geometry/sieve.h"

#include "core/base/cpu.h"

/* An endless box is cut off here, where no product of two coordinates overflows. */
#define FARTHEST 1e15

/* Added to a squared length, so that one that underflows still gives a short enough normal. */
#define LEAST_SQUARE 1e-30F

typedef struct float_vec {
    float x, y, z;
} float_vec;

static inline float_vec lane_of(const float rows[3][SIEVE_LANES], int lane) {
    return (float_vec){rows[0][lane], rows[1][lane], rows[2][lane]};
}

static inline void set_lane(float rows[3][SIEVE_LANES], int lane, float_vec value) {
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

static inline float_vec float_vec_of(four_floats value) {
    return (float_vec){value[0], value[1], value[2]};
}

static inline float_vec difference(float_vec a, float_vec b) {
    return (float_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float dot(float_vec a, float_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float_vec cross(float_vec a, float_vec b) {
    return (float_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* It is shorter if the vector is tiny, and zero if its square overflows. */
static inline float_vec unit(float_vec given) {
    float scale = 1 / sqrtf(dot(given, given) + LEAST_SQUARE);
    return (float_vec){given.x * scale, given.y * scale, given.z * scale};
}

static inline float least_of(float a, float b, float c) {
    return float_lesser(a, float_lesser(b, c));
}

static inline float greatest_of(float a, float b, float c) {
    return float_greater(a, float_greater(b, c));
}

void sieve_set_convex(sieve_input *input, size_t lane, const convex *shape, col_vec origin) {
    four_floats corners[3];
    if (shape->kind == CORE_TRIANGLE && shape->radius == 0) {
        for (int i = 0; i < 3; i++) {
            corners[i] = floats_of(vec_add(vec_sub(shape->center, origin), shape->corners[i]));
        }
    } else {
        /* A triangle with two corners the same has the box's bounds, and no planes. */
        bounds box = convex_bounds(shape);
        corners[0] = floats_of(vec_max(vec_sub(box.min, origin), vec_all(-FARTHEST)));
        corners[1] = floats_of(vec_min(vec_sub(box.max, origin), vec_all(FARTHEST)));
        corners[2] = corners[0];
    }
    sieve_set_triangle(input, lane, corners);
}

/* The offset is measured from all three corners, so it holds however inexact the normal is. */
static inline void set_plane(sieve_plane *side, int lane, float_vec normal,
                             const float_vec corners[3], float slack) {
    set_lane(side->normal, lane, normal);
    side->front[lane] =
        greatest_of(dot(normal, corners[0]), dot(normal, corners[1]), dot(normal, corners[2])) +
        slack;
}

/* Returns the size of the coordinates. */
static inline float set_bounds(sieve *block, int axis, int lane, float a, float b, float c) {
    float min = least_of(a, b, c);
    float max = greatest_of(a, b, c);
    block->min[axis][lane] = min;
    block->max[axis][lane] = max;
    return float_greater(-min, max);
}

/* The spare float is zero. Were it left unread, the compiler would not read the rest as vectors. */
static inline float_vec corner_of(const sieve_input *input, int corner, int lane) {
    const float *given = input->coordinates[corner][lane];
    return (float_vec){given[0], given[1], given[2] + given[3]};
}

FOR_EACH_CPU __attribute__((flatten)) static void make_lanes(sieve *restrict block,
                                                             const sieve_input *restrict input) {
    for (int lane = 0; lane < SIEVE_LANES; lane++) {
        float_vec a = corner_of(input, 0, lane);
        float_vec b = corner_of(input, 1, lane);
        float_vec c = corner_of(input, 2, lane);
        float slack = SIEVE_SLACK * (set_bounds(block, 0, lane, a.x, b.x, c.x) +
                                     set_bounds(block, 1, lane, a.y, b.y, c.y) +
                                     set_bounds(block, 2, lane, a.z, b.z, c.z));
        const float_vec corners[3] = {a, b, c};
        float_vec face = unit(cross(difference(b, a), difference(c, a)));
        block->back[lane] = least_of(dot(face, a), dot(face, b), dot(face, c)) - slack;
        set_plane(&block->planes[0], lane, face, corners, slack);
        set_plane(&block->planes[1], lane, cross(unit(difference(b, a)), face), corners, slack);
        set_plane(&block->planes[2], lane, cross(unit(difference(c, b)), face), corners, slack);
        set_plane(&block->planes[3], lane, cross(unit(difference(a, c)), face), corners, slack);
    }
}

void sieve_make(sieve *block, sieve_input *input, size_t count) {
    for (size_t lane = count; lane < SIEVE_LANES; lane++) {
        sieve_set_triangle(input, lane, (four_floats[3]){0});
    }
    make_lanes(block, input);
}

/* How far the swept capsule reaches from its middle along a normal, less its radius. */
static inline float reach_along(const sieve_query *query, float_vec normal) {
    return fabsf(dot(normal, float_vec_of(query->half_axis))) +
           fabsf(dot(normal, float_vec_of(query->half_motion)));
}

static inline float gap_in_front(const sieve_plane *side, int lane, const sieve_query *query) {
    float_vec normal = lane_of(side->normal, lane);
    return dot(normal, float_vec_of(query->middle)) - reach_along(query, normal) -
           side->front[lane];
}

static inline float gap_behind(const sieve *block, int lane, const sieve_query *query) {
    float_vec normal = lane_of(block->planes[0].normal, lane);
    return block->back[lane] - dot(normal, float_vec_of(query->middle)) -
           reach_along(query, normal);
}

/* The square of a gap that is above zero; otherwise zero. */
static inline float clear_square(float gap) {
    float clear = (gap + fabsf(gap)) / 2;
    return clear * clear;
}

static inline float gap_of_boxes(const sieve *block, int axis, int lane, const sieve_query *query) {
    float middle = query->middle[axis];
    return float_greater(block->min[axis][lane] - middle, middle - block->max[axis][lane]) -
           query->half_extents[axis];
}

FOR_EACH_CPU __attribute__((flatten)) static unsigned sift_lanes(const sieve *block,
                                                                 const sieve_query *query) {
    union {
        float lanes[SIEVE_LANES];
        four_floats rows[SIEVE_LANES / 4];
    } gaps;
    for (int lane = 0; lane < SIEVE_LANES; lane++) {
        float boxes =
            greatest_of(gap_of_boxes(block, 0, lane, query), gap_of_boxes(block, 1, lane, query),
                        gap_of_boxes(block, 2, lane, query));
        float edges = greatest_of(gap_in_front(&block->planes[1], lane, query),
                                  gap_in_front(&block->planes[2], lane, query),
                                  gap_in_front(&block->planes[3], lane, query));
        float face = float_greater(gap_in_front(&block->planes[0], lane, query),
                                   gap_behind(block, lane, query));
        /* The two gaps are square to each other, so their squares add up. */
        float squared = clear_square(face) + clear_square(edges);
        gaps.lanes[lane] = float_greater(boxes, squared - query->radius * query->radius);
    }
    return ~floats_above(gaps.rows, SIEVE_LANES / 4, floats_all(0));
}

unsigned sieve_sift(const sieve *block, const sieve_query *query) {
    return sift_lanes(block, query);
}
