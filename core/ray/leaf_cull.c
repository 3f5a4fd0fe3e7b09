/* The first half of ray_triangle on four triangles, with a margin at least as wide as each one's.
 */
#include "core/ray/leaf_cull.h"

#if defined(__x86_64__)
#include <immintrin.h>

typedef struct four_vectors {
    __m256d x, y, z;
} four_vectors;

/* One corner of each triangle, less the ray's origin. Lanes past the last repeat it. */
__attribute__((target("avx2"))) static inline four_vectors
load_corners(const col_vec *vertices, const mesh_triangle *const *lanes, int corner,
             col_vec origin) {
    const col_vec *a = &vertices[lanes[0]->corners[corner]];
    const col_vec *b = &vertices[lanes[1]->corners[corner]];
    const col_vec *c = &vertices[lanes[2]->corners[corner]];
    const col_vec *d = &vertices[lanes[3]->corners[corner]];
    __m256d first_and_third = _mm256_loadu2_m128d(&c->x, &a->x);
    __m256d second_and_fourth = _mm256_loadu2_m128d(&d->x, &b->x);
    return (four_vectors){_mm256_unpacklo_pd(first_and_third, second_and_fourth) - origin.x,
                          _mm256_unpackhi_pd(first_and_third, second_and_fourth) - origin.y,
                          _mm256_setr_pd(a->z, b->z, c->z, d->z) - origin.z};
}

__attribute__((target("avx2"))) static inline four_vectors minus(four_vectors a, four_vectors b) {
    return (four_vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

__attribute__((target("avx2"))) static inline four_vectors cross(four_vectors a, col_vec b) {
    return (four_vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

__attribute__((target("avx2"))) static inline __m256d dot(four_vectors a, four_vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

__attribute__((target("avx2"))) static unsigned cull_avx2(const col_mesh *mesh,
                                                          const mesh_triangle *triangles,
                                                          uint32_t count, const local_ray *ray) {
    const mesh_triangle *last = &triangles[count - 1];
    const mesh_triangle *const lanes[4] = {triangles, triangles + (count > 1), last - (count > 3),
                                           last};
    four_vectors a = load_corners(mesh->vertices, lanes, 0, ray->origin);
    four_vectors b = load_corners(mesh->vertices, lanes, 1, ray->origin);
    four_vectors c = load_corners(mesh->vertices, lanes, 2, ray->origin);
    /* Each is the ray's distance from an edge's line, times at most that edge's length. */
    four_vectors moment = cross(a, ray->direction);
    __m256d past_first = dot(minus(b, a), moment);
    __m256d past_second = dot(minus(a, c), moment);
    __m256d past_third = dot(minus(c, b), cross(b, ray->direction));
    __m256d least = _mm256_min_pd(past_first, _mm256_min_pd(past_second, past_third));
    __m256d most = _mm256_max_pd(past_first, _mm256_max_pd(past_second, past_third));
    __m256d margin = _mm256_set1_pd(32 * ray->band * mesh->widest_triangle);
    __m256d missed = _mm256_cmp_pd(_mm256_min_pd(-least, most), margin, _CMP_GT_OQ);
    return ~(unsigned)_mm256_movemask_pd(missed);
}
#endif

unsigned leaf_cull(const col_mesh *mesh, const mesh_triangle *triangles, uint32_t count,
                   const local_ray *ray) {
    unsigned all = (1U << count) - 1;
#if defined(__x86_64__)
    if (mesh->tree.avx2) {
        return all & cull_avx2(mesh, triangles, count, ray);
    }
#else
    (void)mesh, (void)triangles, (void)ray;
#endif
    return all;
}
