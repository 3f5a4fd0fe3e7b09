/* Splits by the surface area heuristic, over bins along each axis. */
#include "core/tree/split.h"

enum { FEWEST_BINS = 4, MOST_BINS = 16, ITEMS_PER_BIN = 8 };

/* Items, and how they are sorted into bins by their doubled centres. */
typedef struct binning {
    const tree_item *items;
    uint32_t item_count;
    int bin_count;
    four_floats start, scale;
} binning;

typedef struct bin {
    float_box box;
    uint32_t count;
} bin;

typedef struct cut {
    float cost;
    int axis, first_upper_bin;
} cut;

run run_of(const tree_item *items, uint32_t first, uint32_t count) {
    run result = {first, count, float_box_empty()};
    for (uint32_t i = first; i < first + count; i++) {
        float_box_include(&result.box, &items[i].box);
    }
    return result;
}

/* Along an axis on which the centres coincide, the scale is 0. */
static binning binning_of(const tree_item *items, uint32_t count) {
    float_box centers = float_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        four_floats doubled = items[i].box.min + items[i].box.max;
        float_box_include(&centers, &(float_box){doubled, doubled});
    }
    int bin_count = FEWEST_BINS + (int)count / ITEMS_PER_BIN;
    bin_count = bin_count < MOST_BINS ? bin_count : MOST_BINS;
    four_floats spread = centers.max - centers.min;
    four_floats scale = ((float)bin_count - 0.01F) / spread;
    return (binning){items, count, bin_count, centers.min,
                     floats_choose(spread > 1e-30F, scale, (four_floats){0})};
}

static void bin_include(bin *total, const bin *part) {
    float_box_include(&total->box, &part->box);
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it loses track of bin_count */
    total->count += part->count;
}

/* A leaf costs the same however full it is. */
static float bin_cost(const bin *side, uint32_t leaf_bits) {
    return float_box_cost(&side->box) * (float)(((side->count - 1) >> leaf_bits) + 1);
}

/* The first and last bins hold items. */
static void improve_cut(cut *best, const bin *bins, int bin_count, int axis, uint32_t leaf_bits) {
    float upper_costs[MOST_BINS];
    bin upper = bins[bin_count - 1];
    for (int i = bin_count - 1; i > 0; i--) {
        upper_costs[i] = bin_cost(&upper, leaf_bits);
        bin_include(&upper, &bins[i - 1]);
    }
    bin lower = bins[0];
    for (int i = 1; i < bin_count; i++) {
        float cost = bin_cost(&lower, leaf_bits) + upper_costs[i];
        best->axis = cost < best->cost ? axis : best->axis;
        best->first_upper_bin = cost < best->cost ? i : best->first_upper_bin;
        best->cost = float_lesser(cost, best->cost);
        bin_include(&lower, &bins[i]);
    }
}

static void fill_bins(const binning *by, bin bins[3][MOST_BINS]) {
    for (int i = 0; i < by->bin_count; i++) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            bins[axis][i].box = float_box_empty();
            bins[axis][i].count = 0;
        }
    }
    for (uint32_t i = 0; i < by->item_count; i++) {
        bin item = {by->items[i].box, 1};
        four_floats places = (item.box.min + item.box.max - by->start) * by->scale;
        four_ints homes = __builtin_convertvector(places, four_ints);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            bin_include(&bins[axis][homes[axis]], &item);
        }
    }
}

/* Swaps without branching, as the side of each item is a coin toss to the CPU. */
static void partition(tree_item *items, const binning *by, cut chosen) {
    float start = by->start[chosen.axis];
    float scale = by->scale[chosen.axis];
    tree_item *boundary = items;
    for (tree_item *next = items, *end = items + by->item_count; next < end; next++) {
        float doubled = next->box.min[chosen.axis] + next->box.max[chosen.axis];
        tree_item item = *next;
        *next = *boundary;
        *boundary = item;
        boundary += (doubled - start) * scale < (float)chosen.first_upper_bin;
    }
}

static run run_of_bins(uint32_t first, const bin *bins, int count) {
    bin total = bins[0];
    for (int i = 1; i < count; i++) {
        bin_include(&total, &bins[i]);
    }
    return (run){first, total.count, total.box};
}

/* False if all the centres coincide. */
static bool split_by_heuristic(tree_item *items, run whole, uint32_t leaf_items, run parts[2]) {
    binning by = binning_of(items + whole.first, whole.count);
    bin bins[3][MOST_BINS];
    fill_bins(&by, bins);
    cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        if (by.scale[axis] > 0) {
            improve_cut(&best, bins[axis], by.bin_count, axis, (uint32_t)__builtin_ctz(leaf_items));
        }
    }
    if (best.cost == INFINITY) {
        return false;
    }
    partition(items + whole.first, &by, best);
    parts[0] = run_of_bins(whole.first, bins[best.axis], best.first_upper_bin);
    parts[1] = run_of_bins(whole.first + parts[0].count, &bins[best.axis][best.first_upper_bin],
                           by.bin_count - best.first_upper_bin);
    return true;
}

void split_run(tree_item *items, run whole, uint32_t leaf_items, bool by_heuristic, run parts[2]) {
    if (!by_heuristic || whole.count == 2 || !split_by_heuristic(items, whole, leaf_items, parts)) {
        uint32_t half = whole.count / 2;
        parts[0] = run_of(items, whole.first, half);
        parts[1] = run_of(items, whole.first + half, whole.count - half);
    }
}
