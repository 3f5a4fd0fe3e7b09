/* Splits by the surface area heuristic, over bins. */
#include "core/tree/split.h"

enum { BINS = 16 };

/* Sorts items into bins by their centres along one axis. */
typedef struct binning {
    int axis;
    float start, scale;
} binning;

typedef struct bin {
    float_box box;
    uint32_t count;
} bin;

run run_of(const tree_item *items, uint32_t first, uint32_t count) {
    run result = {first, count, float_box_empty()};
    for (uint32_t i = first; i < first + count; i++) {
        float_box_include(&result.box, &items[i].box);
    }
    return result;
}

/* Along the axis on which the centres spread most. False if they all coincide. */
static bool choose_binning(const tree_item *items, const run *whole, binning *chosen) {
    float_box centers = float_box_empty();
    for (uint32_t i = whole->first; i < whole->first + whole->count; i++) {
        four_floats doubled = items[i].box.min + items[i].box.max;
        float_box_include(&centers, &(float_box){doubled, doubled});
    }
    float widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float spread = centers.max[axis] - centers.min[axis];
        if (spread > float_greater(widest, 1e-30F)) {
            widest = spread;
            *chosen = (binning){axis, centers.min[axis], (BINS - 0.01F) / spread};
        }
    }
    return widest > 0;
}

static int bin_of(const binning *by, const tree_item *item) {
    return (int)((item->box.min[by->axis] + item->box.max[by->axis] - by->start) * by->scale);
}

static void bin_include(bin *total, const bin *part) {
    float_box_include(&total->box, &part->box);
    total->count += part->count;
}

/* The first bin of the upper side, for the cheapest cut. The first and last bins hold items. */
static int cheapest_cut(const bin *bins, bin *lower, bin *upper) {
    bin above[BINS];
    above[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--) {
        above[i] = above[i + 1];
        bin_include(&above[i], &bins[i]);
    }
    bin below = bins[0];
    double least = INFINITY;
    int cut = 1;
    *lower = below;
    for (int i = 1; i < BINS; i++) {
        if (bins[i].count == 0) {
            continue;
        }
        double cost = float_box_cost(&below.box) * below.count +
                      float_box_cost(&above[i].box) * above[i].count;
        if (cost < least) {
            least = cost;
            cut = i;
            *lower = below;
        }
        bin_include(&below, &bins[i]);
    }
    *upper = above[cut];
    return cut;
}

/* Swaps without branching, as the side of each item is a coin toss to the CPU. */
static void partition(tree_item *items, const run *whole, const binning *by, int cut) {
    uint32_t boundary = whole->first;
    for (uint32_t i = whole->first; i < whole->first + whole->count; i++) {
        tree_item item = items[i];
        bool goes_below = bin_of(by, &items[i]) < cut;
        items[i] = items[boundary];
        items[boundary] = item;
        boundary += goes_below;
    }
}

void split_run(tree_item *items, run whole, bool by_heuristic, run *lower, run *upper) {
    binning by;
    if (!by_heuristic || whole.count == 2 || !choose_binning(items, &whole, &by)) {
        uint32_t half = whole.count / 2;
        *lower = run_of(items, whole.first, half);
        *upper = run_of(items, whole.first + half, whole.count - half);
        return;
    }
    bin bins[BINS];
    for (int i = 0; i < BINS; i++) {
        bins[i] = (bin){float_box_empty(), 0};
    }
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        bin *home = &bins[bin_of(&by, &items[i])];
        float_box_include(&home->box, &items[i].box);
        home->count++;
    }
    bin below;
    bin above;
    partition(items, &whole, &by, cheapest_cut(bins, &below, &above));
    *lower = (run){whole.first, below.count, below.box};
    *upper = (run){whole.first + below.count, above.count, above.box};
}
