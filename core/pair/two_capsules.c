/*
 * Two capsules. Their axes are made unit vectors, which leaves one division where other segments
 * take three. Each lane sees the pair from one capsule's side: a's first, then b's.
 */
#include "core/pair/unplaced.h"

#include "core/math/double2.h"
#include "core/math/pose.h"

#include <string.h>

/*
 * A squared distance that is summed from its terms gives the distance to this share of the size,
 * even from a rotation that is as far from unit as is valid.
 */
#define SUMMED_SQUARE 1e-5

/* Above this squared cosine, rounding can put the two nearest points out of step. */
#define ALMOST_ALIGNED 0.98

typedef struct double2_capsules {
    double2_vec center, axis;
    double2_vec offset; /* from the other's centre */
    double2 half_length;
    double2 cosine;
    double2 ahead; /* the offset along the axis */
    double2 start; /* the place on its segment that is nearest the other's whole line */
} double2_capsules;

static inline uint64_t bits_of(const double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits;
}

/* Zero if it is upright. Whole numbers do this work while the floating-point units are busy. */
static inline uint64_t off_upright_bits(const col_shape *capsule) {
    const col_vec *ends = capsule->as.points;
    uint64_t aside =
        bits_of(&ends[0].x) | bits_of(&ends[0].z) | bits_of(&ends[1].x) | bits_of(&ends[1].z);
    uint64_t sign = UINT64_C(1) << 63;
    return (aside & ~sign) | (bits_of(&ends[0].y) ^ bits_of(&ends[1].y) ^ sign);
}

/* Zero if it is no rotation. */
static inline uint64_t rotation_bits(const col_quat *rotation) {
    return (bits_of(&rotation->x) | bits_of(&rotation->y) | bits_of(&rotation->z)) << 1;
}

static inline double2_vec y_axes(const col_quat *a, const col_quat *b) {
    double2 x = {a->x, b->x};
    double2 y = {a->y, b->y};
    double2 z = {a->z, b->z};
    double2 w = {a->w, b->w};
    double2 twice_x = x + x;
    double2 twice_z = z + z;
    return (double2_vec){twice_x * y - twice_z * w, 1 - (twice_x * x + twice_z * z),
                         twice_z * y + twice_x * w};
}

static inline bool place_upright(const col_shape *a, const col_shape *b, double2_capsules *both) {
    if (off_upright_bits(a) | off_upright_bits(b)) {
        return false;
    }
    both->axis = y_axes(&a->pose.rotation, &b->pose.rotation);
    both->center = double2_vec_of(&a->pose.position, &b->pose.position);
    both->half_length = double2_abs((double2){a->as.points[1].y, b->as.points[1].y});
    return true;
}

static inline double2_vec turned(const col_shape *a, const col_shape *b, double2_vec local) {
    col_vec of_a = quat_rotate(a->pose.rotation, double2_vec_lane(local, 0));
    col_vec of_b = quat_rotate(b->pose.rotation, double2_vec_lane(local, 1));
    return double2_vec_of(&of_a, &of_b);
}

/* False if one is too short to have a direction. */
static inline bool place_by_ends(const col_shape *a, const col_shape *b, double2_capsules *both) {
    const double2 half = {0.5, 0.5};
    double2_vec from = double2_vec_of(&a->as.points[0], &b->as.points[0]);
    double2_vec to = double2_vec_of(&a->as.points[1], &b->as.points[1]);
    double2_vec middle = double2_vec_scale(double2_vec_add(from, to), half);
    double2_vec span = double2_vec_sub(to, from);
    if (__builtin_expect((rotation_bits(&a->pose.rotation) | rotation_bits(&b->pose.rotation)) != 0,
                         0)) {
        middle = turned(a, b, middle);
        span = turned(a, b, span);
    }
    double2 length_squared = double2_vec_dot(span, span);
    double2 length = double2_root(length_squared);
    both->axis = double2_vec_scale(double2_vec_scale(span, 1 / length_squared), length);
    both->center = double2_vec_add(double2_vec_of(&a->pose.position, &b->pose.position), middle);
    both->half_length = length * half;
    return lesser(length[0], length[1]) > NEGLIGIBLE_LENGTH;
}

/* False if they are nearly parallel, but not quite. */
static inline bool find_starts(double2_capsules *both) {
    both->offset = double2_vec_sub(both->center, double2_vec_swap(both->center));
    both->cosine = double2_vec_dot(both->axis, double2_vec_swap(both->axis));
    both->ahead = double2_vec_dot(both->axis, both->offset);
    double2 less_sine_squared = both->cosine * both->cosine - 1;
    if (__builtin_expect(less_sine_squared[0] < -WELL_CONDITIONED, 1)) {
        double2 lean = both->cosine * double2_swap(both->ahead) + both->ahead;
        both->start = double2_within(lean / less_sine_squared, both->half_length);
        return true;
    }
    both->start = double2_within(-both->ahead, both->half_length);
    return vec_is_zero(vec_cross(double2_vec_lane(both->axis, 0), double2_vec_lane(both->axis, 1)));
}

/* The place on each line that is nearest the other's place. */
static inline double2 abreast_of(const double2_capsules *both, double2 places) {
    return both->cosine * double2_swap(places) - both->ahead;
}

/* One of the two starts is a nearest point, so each lane measures from the other's. */
static inline bool collide_placed(const col_shape *a, const col_shape *b, double2_capsules *both,
                                  col_collision *result) {
    if (!find_starts(both)) {
        return false;
    }
    double radius = a->radius + b->radius;
    double2 beyond_radius = double2_vec_dot(both->offset, both->offset) - square(radius);
    double2 from_start = beyond_radius + both->start * (both->start + 2 * both->ahead);
    double2 abreast = abreast_of(both, both->start);
    double2 place = double2_within(abreast, both->half_length);
    double2 excesses = double2_swap(from_start) + place * (place - 2 * abreast);
    double excess = lesser(excesses[0], excesses[1]);
    double margin =
        WIDEST_BAND + SUMMED_SQUARE * (both->half_length[0] + both->half_length[1] + radius);
    *result = (col_collision){.overlap = excess < 0};
    return fabs(excess) > margin * (2 * radius + margin);
}

static inline bool contact_placed(const col_shape *a, const col_shape *b, double2_capsules *both,
                                  col_contact_result *result) {
    if (!find_starts(both)) {
        return false;
    }
    /* Each one's best place for the other's start is its nearest point. */
    double2 places = double2_within(abreast_of(both, both->start), both->half_length);
    if (__builtin_expect(square(both->cosine[0]) > ALMOST_ALIGNED, 0)) {
        places[0] = double2_within(abreast_of(both, places), both->half_length)[0];
    }
    double2_vec on_core = double2_vec_scale(both->axis, places);
    double2_vec away =
        double2_vec_sub(double2_vec_add(both->offset, on_core), double2_vec_swap(on_core));
    double length_squared = double2_vec_dot(away, away)[0];
    double length = sqrt(length_squared);
    double distance = length - (a->radius + b->radius);
    double shortest =
        WELL_CONDITIONED * (both->half_length[0] + both->half_length[1]) + NEGLIGIBLE_LENGTH;
    if (length <= shortest || fabs(distance) <= WIDEST_BAND) {
        return false;
    }
    double shrink = length * (1 / length_squared); /* this division need not wait for the root */
    double2_vec normal = double2_vec_scale(away, (double2){shrink, shrink});
    double2_vec point = double2_vec_sub(double2_vec_add(both->center, on_core),
                                        double2_vec_scale(normal, (double2){a->radius, b->radius}));
    *result = (col_contact_result){.overlap = distance < 0,
                                   .distance = distance,
                                   .normal = double2_vec_lane(normal, 0),
                                   .point_a = double2_vec_lane(point, 0),
                                   .point_b = double2_vec_lane(point, 1),
                                   .piece.triangle = -1};
    return true;
}

bool collide_upright(const col_shape *a, const col_shape *b, col_collision *result) {
    double2_capsules both;
    return place_upright(a, b, &both) && collide_placed(a, b, &both, result);
}

bool collide_capsules(const col_shape *a, const col_shape *b, col_collision *result) {
    double2_capsules both;
    return place_by_ends(a, b, &both) && collide_placed(a, b, &both, result);
}

bool contact_upright(const col_shape *a, const col_shape *b, col_contact_result *result) {
    double2_capsules both;
    return place_upright(a, b, &both) && contact_placed(a, b, &both, result);
}

bool contact_capsules(const col_shape *a, const col_shape *b, col_contact_result *result) {
    double2_capsules both;
    return place_by_ends(a, b, &both) && contact_placed(a, b, &both, result);
}
