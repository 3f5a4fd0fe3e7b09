/* Splits by the surface area heuristic. It weighs three cuts at a time, one in each lane. */
#include "core/tree/split.h"

enum { FEWEST_BINS = 4, MOST_BINS = 16, ITEMS_PER_BIN = 16 };

/* About this many of a long run's items show where to cut it as well as all of them do. */
enum { SAMPLE_SIZE = 512 };

/* One side of three cuts. */
typedef struct sides {
    float_box boxes[3];
    four_ints counts;
} sides;

/* Every so many of a run's items, and how they are sorted into bins by their doubled centres. */
typedef struct binning {
    const tree_item *items;
    uint32_t item_count, stride;
    int bin_count;
    four_floats start, scale;
} binning;

typedef struct cut {
    int axis, first_upper_bin;
} cut;

static inline void sides_include(sides *total, const sides *part) {
#pragma GCC unroll 3
    for (int lane = 0; lane < 3; lane++) {
        float_box_include(&total->boxes[lane], &part->boxes[lane]);
    }
    total->counts += part->counts;
}

/* A leaf costs the same however full it is. */
static inline four_floats sides_cost(const sides *weighed, int leaf_bits) {
    four_ints leaves = ((weighed->counts - 1) >> leaf_bits) + 1;
    return float_box_costs(weighed->boxes) * __builtin_convertvector(leaves, four_floats);
}

static inline int cheapest_lane(four_floats costs) {
    int lane = costs[1] < costs[0];
    return costs[2] < float_lesser(costs[0], costs[1]) ? 2 : lane;
}

/* Along an axis on which the centres coincide, the scale is 0. */
static inline binning binning_of(const tree_item *items, uint32_t count, uint32_t stride) {
    float_box centers = float_box_empty();
    for (uint32_t i = 0; i < count; i += stride) {
        four_floats doubled = items[i].box.min + items[i].box.max;
        float_box_include(&centers, &(float_box){doubled, doubled});
    }
    int bin_count = FEWEST_BINS + (int)count / ITEMS_PER_BIN;
    bin_count = bin_count < MOST_BINS ? bin_count : MOST_BINS;
    four_floats spread = centers.max - centers.min;
    four_floats scale = ((float)bin_count - 0.01F) / spread;
    scale = floats_choose(spread > 1e-30F, scale, (four_floats){0});
    return (binning){items, count, stride, bin_count, centers.min, scale};
}

static inline bool parts_centers(const binning *by) {
    return lanes_set(by->scale > 0) != 0;
}

/* Each axis has a lane. */
static inline void fill_bins(const binning *by, sides bins[MOST_BINS]) {
    const float_box empty = float_box_empty();
    for (int i = 0; i < by->bin_count; i++) {
        bins[i].boxes[0] = bins[i].boxes[1] = bins[i].boxes[2] = empty;
        bins[i].counts = (four_ints){0};
    }
    const four_ints one_in_lane[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    for (uint32_t i = 0; i < by->item_count; i += by->stride) {
        float_box box = by->items[i].box;
        four_floats places = (box.min + box.max - by->start) * by->scale;
        four_ints homes = __builtin_convertvector(places, four_ints);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            float_box_include(&bins[homes[axis]].boxes[axis], &box);
            bins[homes[axis]].counts += one_in_lane[axis];
        }
    }
}

/* Along an axis that has a scale, the first and last bins hold items. */
static inline cut cheapest_cut(const binning *by, const sides *bins, int leaf_bits) {
    const four_floats unusable = floats_all(INFINITY);
    four_floats upper_costs[MOST_BINS];
    sides upper = bins[by->bin_count - 1];
    for (int i = by->bin_count - 1; i > 0; i--) {
        upper_costs[i] = sides_cost(&upper, leaf_bits);
        sides_include(&upper, &bins[i - 1]);
    }
    four_floats least = unusable;
    four_ints best = {1, 1, 1, 1};
    sides lower = bins[0];
    for (int i = 1; i < by->bin_count; i++) {
        four_floats costs = sides_cost(&lower, leaf_bits) + upper_costs[i];
        four_ints is_better = costs < least;
        best = (is_better & i) | (~is_better & best);
        least = floats_lesser(costs, least);
        sides_include(&lower, &bins[i]);
    }
    int axis = cheapest_lane(floats_choose(by->scale > 0, least, unusable));
    return (cut){axis, best[axis]};
}

static inline void swap_items(tree_item *first, tree_item *second) {
    float_box box = first->box;
    uint32_t id = first->id;
    first->box = second->box;
    first->id = second->id;
    second->box = box;
    second->id = id;
}

/* Swaps without branching, as the side of each item is a coin toss to the CPU. */
static inline uint32_t partition(tree_item *items, const binning *by, cut chosen) {
    float start = by->start[chosen.axis];
    float scale = by->scale[chosen.axis];
    uint32_t lower_count = 0;
    for (tree_item *next = items, *end = items + by->item_count; next < end; next++) {
        float doubled = next->box.min[chosen.axis] + next->box.max[chosen.axis];
        swap_items(next, &items[lower_count]);
        lower_count += (doubled - start) * scale < (float)chosen.first_upper_bin;
    }
    return lower_count;
}

static inline uint32_t split_by_bins(tree_item *items, uint32_t count, int leaf_bits) {
    /* An odd stride, since triangles often come in twos. */
    binning by = binning_of(items, count, count / SAMPLE_SIZE | 1);
    if (!parts_centers(&by)) {
        by = binning_of(items, count, 1);
    }
    if (!parts_centers(&by)) {
        return count / 2;
    }
    sides bins[MOST_BINS];
    fill_bins(&by, bins);
    return partition(items, &by, cheapest_cut(&by, bins, leaf_bits));
}

/* Of three or four items, tries each way to put two together in the lower part. */
static inline uint32_t split_off_two(tree_item *items, uint32_t count) {
    float_box fourth = count == 4 ? items[3].box : float_box_empty();
    float_box twos[3] = {items[1].box, items[0].box, items[0].box};
    float_box others[3];
#pragma GCC unroll 3
    for (int left_out = 0; left_out < 3; left_out++) {
        float_box_include(&twos[left_out], &items[left_out == 2 ? 1 : 2].box);
        others[left_out] = fourth;
        float_box_include(&others[left_out], &items[left_out].box);
    }
    swap_items(&items[2], &items[cheapest_lane(float_box_costs(twos) + float_box_costs(others))]);
    return 2;
}

FOR_EACH_CPU __attribute__((flatten)) static uint32_t split(tree_item *items, uint32_t count,
                                                            int leaf_bits) {
    return count <= 4 ? split_off_two(items, count) : split_by_bins(items, count, leaf_bits);
}

uint32_t split_by_heuristic(tree_item *items, uint32_t count, uint32_t leaf_items) {
    return count == 2 ? 1 : split(items, count, __builtin_ctz(leaf_items));
}
