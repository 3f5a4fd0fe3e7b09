/*
 * Triangulates by monotone mountains. The points that an edge has straight above it (or below, if
 * the solid is there) form a chain from its one end to its other, and these mountains fill the
 * solid. Each edge keeps its chain on a stack, and every peak of it is cut off as a triangle.
 */
#include "core/base/work.h"
#include "core/math/exact.h"
#include "core/partition/partition.h"

#include <stdlib.h>

enum {
    /* An edge stacks its two ends, and a point is stacked by the edges under and over it. */
    MOST_LINKS_PER_EDGE = 4,
    /* One triangle for each edge, and two more for each hole, which has three edges or more. */
    MOST_SIDES_PER_EDGE = 5
};

typedef struct stack_link {
    const col_vec *point;
    size_t under; /* the link before it; its own place if there is none */
} stack_link;

typedef struct mountain_sweep {
    sweep_line line;
    stack_link *links;
    size_t link_count;
    partition *made;
} mountain_sweep;

static void add_triangle(partition *made, const col_vec *first, const col_vec *second,
                         const col_vec *third) {
    const col_vec *corners[3] = {first, second, third};
    piece_side *sides = &made->sides[made->count];
    for (int i = 0; i < 3; i++) {
        sides[i] = (piece_side){corners[i], &sides[(i + 1) % 3], .previous = &sides[(i + 2) % 3]};
    }
    made->count += 3;
}

static void push(mountain_sweep *sweep, swept_edge *edge, const col_vec *point, size_t under) {
    edge->top = sweep->link_count++;
    sweep->links[edge->top] = (stack_link){point, under};
}

static void extend_mountain(mountain_sweep *sweep, swept_edge *base, const col_vec *point) {
    const stack_link *links = sweep->links;
    size_t top = base->top;
    for (; links[top].under != top; top = links[top].under) {
        const col_vec *peak = links[top].point;
        const col_vec *foot = links[links[top].under].point;
        const col_vec *first = base->above ? foot : point;
        const col_vec *second = base->above ? point : foot;
        if (exact_side(*first, *second, *peak) <= 0) {
            break;
        }
        add_triangle(sweep->made, first, second, peak);
    }
    push(sweep, base, point, top);
}

static bool pass_point(mountain_sweep *sweep, const col_vec *point, col_work *work) {
    sweep_line *line = &sweep->line;
    edge_run met = sweep_line_find(line, point);
    for (size_t i = met.first; i < met.end; i++) {
        extend_mountain(sweep, &line->open[i], point);
    }
    edge_run begun = sweep_line_pass(line, point, met);
    for (size_t i = begun.first; i < begun.end; i++) {
        push(sweep, &line->open[i], point, sweep->link_count);
    }
    bool is_on_boundary = met.end > met.first || begun.end > begun.first;
    if (is_on_boundary && begun.first > 0 && line->open[begun.first - 1].above) {
        extend_mountain(sweep, &line->open[begun.first - 1], point);
    }
    if (is_on_boundary && begun.end < line->open_count && !line->open[begun.end].above) {
        extend_mountain(sweep, &line->open[begun.end], point);
    }
    return work_spend(work, sweep_line_effort(line, met, begun));
}

col_status partition_triangulate(partition *made, boundary *solid, col_work *work) {
    size_t room = solid->edge_count + 1;
    *made = (partition){malloc(room * MOST_SIDES_PER_EDGE * sizeof(piece_side)), 0};
    mountain_sweep sweep = {.links = malloc(room * MOST_LINKS_PER_EDGE * sizeof(stack_link)),
                            .made = made};
    bool has_memory = sweep_line_start(&sweep.line, solid->edges, solid->edge_count);
    col_status status = has_memory && made->sides && sweep.links ? COL_OK : COL_NO_MEMORY;
    for (size_t i = 0; i < solid->point_count && status == COL_OK; i++) {
        status = pass_point(&sweep, &solid->points[i], work) ? COL_OK : COL_TOO_COMPLEX;
    }
    free(sweep.line.open);
    free(sweep.links);
    return status;
}
