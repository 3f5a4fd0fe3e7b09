/* From triangles to convex pieces: Lawson's flips, and then Hertel and Mehlhorn's joins. */
#include "core/partition/partition.h"

#include "core/base/array.h"
#include "core/base/work.h"
#include "core/math/exact.h"

#include <stdlib.h>

enum { WORK_PER_SIDE = 20, WORK_PER_FLIP_TRIED = 3 };

/* A flip must gain this much, in radians, so that rounding cannot make flips cycle. */
#define LEAST_GAIN 1e-6

typedef struct side_list {
    piece_side **items;
    size_t count;
} side_list;

static int compare_places(const col_vec *first, const col_vec *second) {
    return (first > second) - (first < second);
}

static const col_vec *left_end(const piece_side *side) {
    return side->start < side->next->start ? side->start : side->next->start;
}

static const col_vec *right_end(const piece_side *side) {
    return side->start < side->next->start ? side->next->start : side->start;
}

static int compare_ends(const void *first, const void *second) {
    const piece_side *a = *(piece_side *const *)first;
    const piece_side *b = *(piece_side *const *)second;
    int order = compare_places(left_end(a), left_end(b));
    return order != 0 ? order : compare_places(right_end(a), right_end(b));
}

static int compare_longest_first(const void *first, const void *second) {
    const piece_side *a = *(piece_side *const *)first;
    const piece_side *b = *(piece_side *const *)second;
    double length_a = vec_square(vec_sub(*a->start, *a->next->start));
    double length_b = vec_square(vec_sub(*b->start, *b->next->start));
    if (length_a != length_b) {
        return length_a > length_b ? -1 : 1;
    }
    return compare_ends(first, second);
}

static void pair_twins(const partition *made, piece_side **sorted) {
    for (size_t i = 0; i < made->count; i++) {
        sorted[i] = &made->sides[i];
    }
    array_sort(sorted, made->count, sizeof(piece_side *), compare_ends);
    for (size_t i = 1; i < made->count; i++) {
        if (compare_ends(&sorted[i - 1], &sorted[i]) == 0) {
            sorted[i - 1]->twin = sorted[i];
            sorted[i]->twin = sorted[i - 1];
        }
    }
}

/* How the corner at the start of a cut would turn without it: to the left if positive. */
static double turn_without(const piece_side *cut) {
    return exact_side(*cut->previous->start, *cut->start, *cut->twin->next->next->start);
}

/* The cosine and sine, as x and y, of the angle that faces a side of a triangle. */
static col_vec facing_angle(const piece_side *side) {
    col_vec apex = *side->previous->start;
    col_vec first = vec_sub(*side->start, apex);
    col_vec second = vec_sub(*side->next->start, apex);
    return vec_unit_or(vec(vec_dot(first, second), vec_cross(first, second).z, 0), vec(1, 0, 0));
}

/* Delaunay's test: the two angles that face the cut make more than a half turn. */
static bool is_worth_flipping(const piece_side *cut) {
    col_vec first = facing_angle(cut);
    col_vec second = facing_angle(cut->twin);
    double sine_of_sum = first.y * second.x + first.x * second.y;
    return sine_of_sum < -LEAST_GAIN && turn_without(cut) > 0 && turn_without(cut->twin) > 0;
}

/* Turns the cut between two triangles into their other diagonal. */
static void flip(piece_side *cut) {
    piece_side *halves[2] = {cut, cut->twin};
    piece_side *after[2] = {cut->next, cut->twin->next};
    piece_side *before[2] = {cut->previous, cut->twin->previous};
    for (int i = 0; i < 2; i++) {
        halves[i]->start = before[1 - i]->start;
        sides_join(halves[i], before[i]);
        sides_join(before[i], after[1 - i]);
        sides_join(after[1 - i], halves[i]);
    }
}

static void list_cut(side_list *cuts, piece_side *side) {
    if (side->twin && !side->is_marked && !side->twin->is_marked) {
        side->is_marked = true;
        cuts->items[cuts->count++] = side;
    }
}

static side_list list_cuts(const partition *made, piece_side **room) {
    side_list cuts = {room, 0};
    for (size_t i = 0; i < made->count; i++) {
        list_cut(&cuts, &made->sides[i]);
    }
    return cuts;
}

/* Slivers have wide bounds and no depth, so they would make queries slow and overlaps shallow. */
static bool remove_slivers(side_list doubtful, col_work *work) {
    while (doubtful.count > 0) {
        piece_side *cut = doubtful.items[--doubtful.count];
        cut->is_marked = false;
        if (is_worth_flipping(cut)) {
            flip(cut);
            list_cut(&doubtful, cut->next);
            list_cut(&doubtful, cut->previous);
            list_cut(&doubtful, cut->twin->next);
            list_cut(&doubtful, cut->twin->previous);
        }
        if (!work_spend(work, WORK_PER_FLIP_TRIED)) {
            return false;
        }
    }
    return true;
}

static void remove_cut(piece_side *cut) {
    piece_side *twin = cut->twin;
    sides_join(cut->previous, twin->next);
    sides_join(twin->previous, cut->next);
    *cut = (piece_side){0};
    *twin = (piece_side){0};
}

static void join_pieces(side_list cuts) {
    array_sort(cuts.items, cuts.count, sizeof(piece_side *), compare_longest_first);
    for (size_t i = 0; i < cuts.count; i++) {
        piece_side *cut = cuts.items[i];
        cut->is_marked = false;
        if (turn_without(cut) >= 0 && turn_without(cut->twin) >= 0) {
            remove_cut(cut);
        }
    }
}

/* Tells all the sides that fan out from the start of a boundary's side how the boundary runs. */
static void note_neighbours(piece_side *outer) {
    const piece_side *last = outer;
    while (last->previous->twin) {
        last = last->previous->twin;
    }
    for (piece_side *side = outer; side; side = side->previous->twin) {
        side->before = last->previous->start;
        side->after = outer->next->start;
    }
}

static void choose_leaders(const partition *made) {
    for (size_t i = 0; i < made->count; i++) {
        piece_side *side = &made->sides[i];
        side->leads_piece = side->next && !side->is_marked;
        for (; side->next && !side->is_marked; side = side->next) {
            side->is_marked = true;
        }
    }
}

static col_status refine(const partition *made, piece_side **room, col_work *work) {
    pair_twins(made, room);
    if (!work_spend(work, (int64_t)made->count * WORK_PER_SIDE) ||
        !remove_slivers(list_cuts(made, room), work)) {
        return COL_TOO_COMPLEX;
    }
    for (size_t i = 0; i < made->count; i++) {
        piece_side *side = &made->sides[i];
        side->apex = side->previous->start;
        if (!side->twin) {
            note_neighbours(side);
        }
    }
    join_pieces(list_cuts(made, room));
    choose_leaders(made);
    return COL_OK;
}

col_status partition_make(partition *made, boundary *solid, col_work *work) {
    col_status status = partition_triangulate(made, solid, work);
    if (status != COL_OK) {
        return status;
    }
    piece_side **room = malloc((made->count + 1) * sizeof(piece_side *));
    status = room ? refine(made, room, work) : COL_NO_MEMORY;
    free(room);
    return status;
}
