/* Keeps the open edges in a plain sorted array, by exact signs. */
#include "core/partition/sweep_line.h"

#include "core/base/array.h"
#include "core/math/exact.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_PER_POINT = 20, WORK_PER_EDGE_MET = 5, EDGES_SHIFTED_PER_UNIT = 16 };

int sweep_compare_points(const void *first, const void *second) {
    const col_vec *a = first;
    const col_vec *b = second;
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    return (a->y > b->y) - (a->y < b->y);
}

static int compare_starts(const void *first, const void *second) {
    const swept_edge *a = first;
    const swept_edge *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

/* Of two edges that begin at one point. */
static int compare_slopes(const void *first, const void *second) {
    const swept_edge *a = first;
    const swept_edge *b = second;
    double side = exact_side(*a->left, *a->right, *b->right);
    return (side < 0) - (side > 0);
}

bool sweep_line_start(sweep_line *line, swept_edge *edges, size_t count) {
    array_sort(edges, count, sizeof *edges, compare_starts);
    *line = (sweep_line){edges, edges + count, malloc((count + 1) * sizeof *edges), 0};
    return line->open != NULL;
}

static double height_over(const swept_edge *edge, const col_vec *point) {
    return edge->right == point ? 0 : exact_side(*edge->left, *edge->right, *point);
}

edge_run sweep_line_find(const sweep_line *line, const col_vec *point) {
    size_t first = 0;
    size_t end = line->open_count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (height_over(&line->open[middle], point) > 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < line->open_count && height_over(&line->open[end], point) == 0) {
        end++;
    }
    return (edge_run){first, end};
}

edge_run sweep_line_pass(sweep_line *line, const col_vec *point, edge_run met) {
    swept_edge *open = line->open;
    size_t kept_end = met.first;
    for (size_t i = met.first; i < met.end; i++) {
        if (open[i].right != point) {
            open[kept_end] = open[i];
            open[kept_end++].left = point;
        }
    }
    const swept_edge *added = line->waiting;
    while (line->waiting < line->waiting_end && line->waiting->left == point) {
        line->waiting++;
    }
    size_t added_count = (size_t)(line->waiting - added);
    edge_run begun = {met.first, kept_end + added_count};
    size_t higher_count = line->open_count - met.end;
    memmove(open + begun.end, open + met.end, higher_count * sizeof *open);
    memcpy(open + kept_end, added, added_count * sizeof *open);
    array_sort(open + begun.first, begun.end - begun.first, sizeof *open, compare_slopes);
    line->open_count = begun.end + higher_count;
    return begun;
}

int64_t sweep_line_effort(const sweep_line *line, edge_run met, edge_run begun) {
    size_t edges = met.end - met.first + begun.end - begun.first;
    size_t shifted = met.end == begun.end ? 0 : line->open_count - begun.end;
    return WORK_PER_POINT + (int64_t)(edges * WORK_PER_EDGE_MET + shifted / EDGES_SHIFTED_PER_UNIT);
}
