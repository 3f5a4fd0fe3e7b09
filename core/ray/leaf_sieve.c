/* The tests of ray_triangle on four triangles, with wider margins and no division. */
#include "core/ray/leaf_sieve.h"

#if defined(__x86_64__)
#include <immintrin.h>

typedef struct four_vectors {
    __m256d x, y, z;
} four_vectors;

/* One corner of each triangle. Lanes past the last repeat it. */
__attribute__((target("avx2"))) static inline four_vectors
load_corners(const col_vec *vertices, const mesh_triangle *const *lanes, int corner) {
    const col_vec *a = &vertices[lanes[0]->corners[corner]];
    const col_vec *b = &vertices[lanes[1]->corners[corner]];
    const col_vec *c = &vertices[lanes[2]->corners[corner]];
    const col_vec *d = &vertices[lanes[3]->corners[corner]];
    __m256d first_and_third = _mm256_loadu2_m128d(&c->x, &a->x);
    __m256d second_and_fourth = _mm256_loadu2_m128d(&d->x, &b->x);
    return (four_vectors){_mm256_unpacklo_pd(first_and_third, second_and_fourth),
                          _mm256_unpackhi_pd(first_and_third, second_and_fourth),
                          _mm256_setr_pd(a->z, b->z, c->z, d->z)};
}

__attribute__((target("avx2"))) static inline four_vectors in_every_lane(col_vec a) {
    return (four_vectors){_mm256_set1_pd(a.x), _mm256_set1_pd(a.y), _mm256_set1_pd(a.z)};
}

__attribute__((target("avx2"))) static inline four_vectors minus(four_vectors a, four_vectors b) {
    return (four_vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

__attribute__((target("avx2"))) static inline four_vectors cross(four_vectors a, four_vectors b) {
    return (four_vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

__attribute__((target("avx2"))) static inline __m256d length_bound(four_vectors a) {
    const __m256d sign = _mm256_set1_pd(-0.0);
    return _mm256_andnot_pd(sign, a.x) + _mm256_andnot_pd(sign, a.y) + _mm256_andnot_pd(sign, a.z);
}

__attribute__((target("avx2"))) static inline unsigned exceeds(__m256d a, __m256d b) {
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ));
}

__attribute__((target("avx2"))) static inline __m256d dot(four_vectors a, four_vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

__attribute__((target("avx2"))) static sieved sieve_avx2(const col_mesh *mesh, uint32_t leaf,
                                                         const local_ray *ray, double limit) {
    uint32_t count = tree_leaf_count(leaf);
    const mesh_triangle *triangles = mesh_leaf(mesh, leaf);
    const mesh_triangle *last = &triangles[count - 1];
    const mesh_triangle *const lanes[4] = {triangles, triangles + (count > 1), last - (count > 3),
                                           last};
    const col_vec *vertices = mesh_block_vertices(triangles);
    four_vectors corner = load_corners(vertices, lanes, 0);
    four_vectors first = minus(load_corners(vertices, lanes, 1), corner);
    four_vectors second = minus(load_corners(vertices, lanes, 2), corner);
    four_vectors reach = minus(in_every_lane(ray->origin), corner);
    four_vectors direction = in_every_lane(ray->direction);
    four_vectors normal = cross(first, second);
    __m256d size = length_bound(first) + length_bound(second);

    /* Each is the ray's distance from an edge's line, times at most the size. */
    four_vectors moment = cross(reach, direction);
    __m256d climb = dot(normal, direction);
    __m256d past_second = dot(second, moment);
    __m256d past_first = -dot(first, moment);
    __m256d past_third = -climb - past_first - past_second;
    __m256d least = _mm256_min_pd(past_third, _mm256_min_pd(past_first, past_second));
    __m256d most = _mm256_max_pd(past_third, _mm256_max_pd(past_first, past_second));
    __m256d outside = _mm256_min_pd(-least, most);
    __m256d edge_margin = size * (SIEVE_MARGIN_BANDS * ray->band);

    /* Each is the height of an end over the plane, times at most the size squared. */
    __m256d at_start = dot(normal, reach);
    __m256d at_end = at_start + climb * lesser(limit, ENDLESS);
    __m256d on_one_side =
        _mm256_max_pd(_mm256_min_pd(at_start, at_end), -_mm256_max_pd(at_start, at_end));
    __m256d plane_margin = edge_margin * size;

    unsigned missed = exceeds(outside, edge_margin) | exceeds(on_one_side, plane_margin);
    unsigned crossed = exceeds(-edge_margin, outside) & exceeds(-plane_margin, on_one_side);
    return (sieved){~missed & ((1U << count) - 1), crossed};
}
#endif

sieved leaf_sieve(const col_mesh *mesh, uint32_t leaf, const local_ray *ray, double limit) {
#if defined(__x86_64__)
    if (mesh->tree.avx2) {
        return sieve_avx2(mesh, leaf, ray, limit);
    }
#else
    (void)mesh, (void)ray, (void)limit;
#endif
    return (sieved){(1U << tree_leaf_count(leaf)) - 1, 0};
}
