/* Builds a tree from the top, splitting by the surface area heuristic over bins. */
#include "core/base/array.h"
#include "core/base/work.h"
#include "core/tree/tree.h"

#include <stdlib.h>

enum {
    BINS = 16,
    /* Below this depth runs are halved instead, which bounds the height for any input. */
    HEURISTIC_DEPTH = 20,
    ITEMS_PER_WORK_UNIT = 4
};

typedef struct run {
    uint32_t first, count;
    float_box box;
} run;

typedef struct builder {
    tree *built;
    tree_item *items;
    uint32_t leaf_items;
    col_work *work;
    col_status status;
} builder;

/* Sorts items into bins by their centres along one axis. */
typedef struct binning {
    int axis;
    float start, scale;
} binning;

typedef struct bin {
    float_box box;
    uint32_t count;
} bin;

static run run_of(const tree_item *items, uint32_t first, uint32_t count) {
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
        for (int lane = 0; lane < 4; lane++) {
            float doubled = items[i].box.min[lane] + items[i].box.max[lane];
            centers.min[lane] = float_lesser(centers.min[lane], doubled);
            centers.max[lane] = float_greater(centers.max[lane], doubled);
        }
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

static void split_run(tree_item *items, run whole, bool by_heuristic, run *lower, run *upper) {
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

/* Of the runs whose counts lie in this range, the one most worth splitting; or -1. */
static int next_to_split(const run *runs, int count, uint32_t above, uint32_t most_items,
                         bool by_heuristic) {
    int chosen = -1;
    double most = -1;
    for (int i = 0; i < count; i++) {
        double worth = by_heuristic ? float_box_cost(&runs[i].box) : runs[i].count;
        if (runs[i].count > above && runs[i].count <= most_items && worth > most) {
            most = worth;
            chosen = i;
        }
    }
    return chosen;
}

/* Splits runs[0] among a node's slots. Slots that would stay empty go to make leaves smaller. */
static int spread_over_slots(builder *state, run *runs, int depth) {
    bool by_heuristic = depth < HEURISTIC_DEPTH;
    /* A run that would nicely fill one node is not cut in two that half fill theirs. */
    uint32_t nodeful = state->leaf_items * TREE_WIDTH * 3 / 4;
    uint32_t kept_whole = runs[0].count > nodeful ? nodeful : state->leaf_items;
    int count = 1;
    for (; count < TREE_WIDTH; count++) {
        int chosen = next_to_split(runs, count, kept_whole, UINT32_MAX, by_heuristic);
        if (chosen < 0) {
            chosen = next_to_split(runs, count, (state->leaf_items + 1) / 2, 2 * state->leaf_items,
                                   by_heuristic);
        }
        if (chosen < 0) {
            break;
        }
        split_run(state->items, runs[chosen], by_heuristic, &runs[chosen], &runs[count]);
    }
    return count;
}

static uint32_t build_node(builder *state, const run *whole, int depth) {
    tree *built = state->built;
    if (!work_spend(state->work, whole->count / ITEMS_PER_WORK_UNIT)) {
        state->status = COL_TOO_COMPLEX;
        return TREE_NONE;
    }
    if (!array_reserve(&built->nodes, &built->node_capacity, built->node_count + 1,
                       sizeof(tree_node))) {
        state->status = COL_NO_MEMORY;
        return TREE_NONE;
    }
    uint32_t number = (uint32_t)built->node_count++;
    tree_node_clear(&built->nodes[number]);
    run runs[TREE_WIDTH];
    runs[0] = *whole;
    int count = spread_over_slots(state, runs, depth);
    for (int slot = 0; slot < count && state->status == COL_OK; slot++) {
        const run *part = &runs[slot];
        uint32_t child = part->count <= state->leaf_items
                             ? TREE_LEAF | part->first << TREE_LEAF_COUNT_BITS | (part->count - 1)
                             : build_node(state, part, depth + 1);
        built->nodes[number].children[slot] = child;
        tree_slot_set_box(&built->nodes[number], slot, &part->box);
    }
    return number;
}

static void give_back_spare_nodes(tree *built) {
    tree_node *fitted = realloc(built->nodes, built->node_count * sizeof(tree_node));
    if (fitted) {
        built->nodes = fitted;
        built->node_capacity = built->node_count;
    }
}

col_status tree_build(tree *built, tree_item *items, size_t count, uint32_t leaf_items,
                      col_work *work) {
    if (count > TREE_MAX_ITEMS) {
        return COL_TOO_COMPLEX;
    }
    *built = (tree){.avx2 = cpu_has_avx2(), .origin = built->origin};
    builder state = {built, items, leaf_items, work, COL_OK};
    run whole = run_of(items, 0, (uint32_t)count);
    built->root = build_node(&state, &whole, 0);
    if (state.status == COL_OK) {
        give_back_spare_nodes(built);
    } else {
        tree_free(built);
    }
    return state.status;
}
