/* A hull's farthest point. The AVX2 form does the same arithmetic, and picks the same point. */
#include "core/shape/hull.h"

static size_t farthest_portable(const col_hull *hull, col_vec direction) {
    size_t best = 0;
    double highest = -INFINITY;
    for (size_t i = 0; i < hull->count; i++) {
        double height = vec_dot(hull_offset(hull, i), direction);
        best = height > highest ? i : best;
        highest = greater(height, highest);
    }
    return best;
}

#if defined(__x86_64__)
#include <immintrin.h>

/* Each lane keeps its own best. At the end, the lanes that tie give their earliest. */
__attribute__((target("avx2"))) static size_t farthest_avx2(const col_hull *hull, double x,
                                                            double y, double z) {
    __m256d highest = _mm256_set1_pd(-INFINITY);
    __m256d best = _mm256_setzero_pd();
    __m256d numbers = _mm256_setr_pd(0, 1, 2, 3);
    for (const hull_block *block = hull->blocks; block < hull->blocks + hull->block_count;
         block++) {
        __m256d heights = _mm256_loadu_pd(block->x) * x + _mm256_loadu_pd(block->y) * y +
                          _mm256_loadu_pd(block->z) * z;
        best = _mm256_max_pd(best,
                             _mm256_and_pd(numbers, _mm256_cmp_pd(heights, highest, _CMP_GT_OQ)));
        highest = _mm256_max_pd(heights, highest);
        numbers += HULL_LANES;
    }
    __m256d top = _mm256_max_pd(highest, _mm256_permute_pd(highest, 0x5));
    top = _mm256_max_pd(top, _mm256_permute2f128_pd(top, top, 1));
    best = _mm256_max_pd(best, _mm256_and_pd(numbers, _mm256_cmp_pd(highest, top, _CMP_LT_OQ)));
    __m128d earliest = _mm_min_pd(_mm256_castpd256_pd128(best), _mm256_extractf128_pd(best, 1));
    return (size_t)_mm_cvttsd_si64(_mm_min_sd(earliest, _mm_unpackhi_pd(earliest, earliest)));
}
#endif

size_t hull_farthest(const col_hull *hull, double x, double y, double z) {
#if defined(__x86_64__)
    if (hull->avx2) {
        return farthest_avx2(hull, x, y, z);
    }
#endif
    return farthest_portable(hull, vec(x, y, z));
}
