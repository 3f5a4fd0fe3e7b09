/* Two convex pieces overlap over one interval, which a sweep from each end finds. */
#include "core/triggers/intervals.h"

#include "core/base/array.h"

typedef struct interval_search {
    piece_search search;
    intervals *found;
    double band; /* the widest touching band of any pair */
} interval_search;

static void note_interval(piece_search *search, convex_pair *pair, const operand *piece) {
    (void)piece;
    interval_search *state = (interval_search *)search;
    intervals *found = state->found;
    passage entry;
    if (!pair_sweep(pair, *search->motion, 1, &entry)) {
        return;
    }
    if (!array_reserve(&found->items, &found->capacity, found->count + 1, sizeof(interval))) {
        pair->status = COL_NO_MEMORY;
        return;
    }
    pair->offset = vec_add(pair->offset, *search->motion);
    passage back;
    bool returns = pair_sweep(pair, vec_negate(*search->motion), 1, &back);
    double left = returns ? 1 - back.fraction : 0;
    found->items[found->count++] = (interval){entry.fraction, greater(left, entry.fraction)};
    state->band = greater(state->band, pair->band);
}

static int compare_intervals(const void *first, const void *second) {
    const interval *a = first;
    const interval *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

static void join_intervals(intervals *found, double least_gap) {
    array_sort(found->items, found->count, sizeof(interval), compare_intervals);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        interval next = found->items[i];
        if (kept > 0 && next.from - found->items[kept - 1].to <= least_gap) {
            found->items[kept - 1].to = greater(found->items[kept - 1].to, next.to);
        } else {
            found->items[kept++] = next;
        }
    }
    found->count = kept;
}

col_status intervals_find(const operand *a, const operand *b, col_vec motion, col_work *work,
                          intervals *found) {
    *found = (intervals){0};
    if (vec_is_zero(motion)) {
        return COL_OK;
    }
    interval_search state = {{.visit = note_interval, .motion = &motion, .limit = 1, .work = work},
                             .found = found};
    search_pieces(&state.search, a, b);
    join_intervals(found, CLEAR_BANDS * state.band / vec_length(motion));
    return state.search.status;
}
