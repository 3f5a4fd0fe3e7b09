/* Lists the slots of a node that a mask picks, with their keys, and without a branch. */
#ifndef CORE_TREE_SLOT_LIST_H
#define CORE_TREE_SLOT_LIST_H

#include "core/tree/tree.h"

/* Both arrays need room for TREE_WIDTH more than `count`. */
typedef struct slot_list {
    uint32_t *children;
    float *keys;
    size_t count;
} slot_list;

/* Adds each slot in `mask` to `nodes` or to `leaves`. */
typedef void (*slot_lister)(const tree_node *node, const float *keys, unsigned mask,
                            slot_list *nodes, slot_list *leaves);

static inline void list_slots(const tree_node *node, const float *keys, unsigned mask,
                              slot_list *nodes, slot_list *leaves) {
    for (; mask; mask &= mask - 1) {
        int slot = __builtin_ctz(mask);
        slot_list *list = node->children[slot] & TREE_LEAF ? leaves : nodes;
        list->children[list->count] = node->children[slot];
        list->keys[list->count++] = keys[slot];
    }
}

#if defined(__x86_64__)
#include <immintrin.h>

/* For each mask, the numbers of its set bits, as hexadecimal digits from the right. */
static const uint32_t SET_BITS[1 << TREE_WIDTH] = {
    0x0,      0x0,       0x1,       0x10,      0x2,       0x20,      0x21,     0x210,     0x3,
    0x30,     0x31,      0x310,     0x32,      0x320,     0x321,     0x3210,   0x4,       0x40,
    0x41,     0x410,     0x42,      0x420,     0x421,     0x4210,    0x43,     0x430,     0x431,
    0x4310,   0x432,     0x4320,    0x4321,    0x43210,   0x5,       0x50,     0x51,      0x510,
    0x52,     0x520,     0x521,     0x5210,    0x53,      0x530,     0x531,    0x5310,    0x532,
    0x5320,   0x5321,    0x53210,   0x54,      0x540,     0x541,     0x5410,   0x542,     0x5420,
    0x5421,   0x54210,   0x543,     0x5430,    0x5431,    0x54310,   0x5432,   0x54320,   0x54321,
    0x543210, 0x6,       0x60,      0x61,      0x610,     0x62,      0x620,    0x621,     0x6210,
    0x63,     0x630,     0x631,     0x6310,    0x632,     0x6320,    0x6321,   0x63210,   0x64,
    0x640,    0x641,     0x6410,    0x642,     0x6420,    0x6421,    0x64210,  0x643,     0x6430,
    0x6431,   0x64310,   0x6432,    0x64320,   0x64321,   0x643210,  0x65,     0x650,     0x651,
    0x6510,   0x652,     0x6520,    0x6521,    0x65210,   0x653,     0x6530,   0x6531,    0x65310,
    0x6532,   0x65320,   0x65321,   0x653210,  0x654,     0x6540,    0x6541,   0x65410,   0x6542,
    0x65420,  0x65421,   0x654210,  0x6543,    0x65430,   0x65431,   0x654310, 0x65432,   0x654320,
    0x654321, 0x6543210, 0x7,       0x70,      0x71,      0x710,     0x72,     0x720,     0x721,
    0x7210,   0x73,      0x730,     0x731,     0x7310,    0x732,     0x7320,   0x7321,    0x73210,
    0x74,     0x740,     0x741,     0x7410,    0x742,     0x7420,    0x7421,   0x74210,   0x743,
    0x7430,   0x7431,    0x74310,   0x7432,    0x74320,   0x74321,   0x743210, 0x75,      0x750,
    0x751,    0x7510,    0x752,     0x7520,    0x7521,    0x75210,   0x753,    0x7530,    0x7531,
    0x75310,  0x7532,    0x75320,   0x75321,   0x753210,  0x754,     0x7540,   0x7541,    0x75410,
    0x7542,   0x75420,   0x75421,   0x754210,  0x7543,    0x75430,   0x75431,  0x754310,  0x75432,
    0x754320, 0x754321,  0x7543210, 0x76,      0x760,     0x761,     0x7610,   0x762,     0x7620,
    0x7621,   0x76210,   0x763,     0x7630,    0x7631,    0x76310,   0x7632,   0x76320,   0x76321,
    0x763210, 0x764,     0x7640,    0x7641,    0x76410,   0x7642,    0x76420,  0x76421,   0x764210,
    0x7643,   0x76430,   0x76431,   0x764310,  0x76432,   0x764320,  0x764321, 0x7643210, 0x765,
    0x7650,   0x7651,    0x76510,   0x7652,    0x76520,   0x76521,   0x765210, 0x7653,    0x76530,
    0x76531,  0x765310,  0x76532,   0x765320,  0x765321,  0x7653210, 0x7654,   0x76540,   0x76541,
    0x765410, 0x76542,   0x765420,  0x765421,  0x7654210, 0x76543,   0x765430, 0x765431,  0x7654310,
    0x765432, 0x7654320, 0x7654321, 0x76543210};

__attribute__((target("avx2"))) static inline void append_lanes(slot_list *list, __m256i children,
                                                                __m256 keys, unsigned mask) {
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)SET_BITS[mask]),
                                      _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    _mm256_storeu_si256((__m256i *)&list->children[list->count],
                        _mm256_permutevar8x32_epi32(children, order));
    _mm256_storeu_ps(&list->keys[list->count], _mm256_permutevar8x32_ps(keys, order));
    list->count += (size_t)__builtin_popcount(mask);
}

__attribute__((target("avx2"))) static inline void list_slots_avx2(const tree_node *node,
                                                                   const float *keys, unsigned mask,
                                                                   slot_list *nodes,
                                                                   slot_list *leaves) {
    __m256i children = _mm256_loadu_si256((const __m256i *)node->children);
    unsigned leaf_mask = mask & (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(children));
    append_lanes(nodes, children, _mm256_loadu_ps(keys), mask ^ leaf_mask);
    append_lanes(leaves, children, _mm256_loadu_ps(keys), leaf_mask);
}
#endif

#endif
