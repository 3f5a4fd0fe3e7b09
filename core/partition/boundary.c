/*
 * One sweep finds the boundary, and any crossing. Edges that cross are neighbours on the line
 * before they do so (Shamos and Hoey). A crossing at a point of the outline shows in the winding
 * numbers.
 */
#include "core/partition/boundary.h"

#include "core/base/array.h"
#include "core/base/work.h"
#include "core/math/exact.h"

#include <stdlib.h>

/* Edges that meet only at their ends are at most three for each point, by Euler's formula. */
enum { MOST_EDGES_PER_POINT = 3, WORK_PER_POINT_SORTED = 20 };

/* Smaller coordinates count as zero, as their products could underflow and spoil exact signs. */
#define TINY_COORDINATE 1e-100

typedef struct boundary_sweep {
    sweep_line line;
    boundary *found;
    int least_winding, most_winding;
} boundary_sweep;

static col_vec flushed_to_zero(col_vec point) {
    return vec(fabs(point.x) < TINY_COORDINATE ? 0 : point.x,
               fabs(point.y) < TINY_COORDINATE ? 0 : point.y, 0);
}

static void sort_points(boundary *found, const col_vec *outline, size_t count) {
    col_vec *points = found->points;
    for (size_t i = 0; i < count; i++) {
        points[i] = flushed_to_zero(outline[i]);
    }
    array_sort(points, count, sizeof *points, sweep_compare_points);
    found->point_count = 1;
    for (size_t i = 1; i < count; i++) {
        if (!vec_equal(points[i], points[found->point_count - 1])) {
            points[found->point_count++] = points[i];
        }
    }
}

static const col_vec *sorted_point(const boundary *found, const col_vec *point) {
    col_vec key = flushed_to_zero(*point);
    return bsearch(&key, found->points, found->point_count, sizeof key, sweep_compare_points);
}

static size_t list_edges(const boundary *found, const col_vec *outline, size_t count,
                         swept_edge *edges) {
    size_t edge_count = 0;
    const col_vec *start = sorted_point(found, &outline[count - 1]);
    for (size_t i = 0; i < count; i++) {
        const col_vec *end = sorted_point(found, &outline[i]);
        if (start < end) {
            edges[edge_count++] = (swept_edge){start, end, .winding = 1};
        } else if (end < start) {
            edges[edge_count++] = (swept_edge){end, start, .winding = -1};
        }
        start = end;
    }
    return edge_count;
}

static int winding_under(const sweep_line *line, size_t place) {
    return place > 0 ? line->open[place - 1].above : 0;
}

/* Those that began at one point and meet again at another coincide, and count as one. */
static void keep_edges(boundary_sweep *sweep, const col_vec *point, edge_run met) {
    boundary *found = sweep->found;
    int below = winding_under(&sweep->line, met.first);
    for (size_t i = met.first; i < met.end; i++) {
        swept_edge edge = sweep->line.open[i];
        if (i + 1 < met.end && sweep->line.open[i + 1].left == edge.left) {
            continue;
        }
        edge.right = point;
        if (edge.above != below) {
            found->edges[found->edge_count++] = edge;
        } else if (below == 0) {
            found->spikes[found->spike_count++] = edge;
        }
        below = edge.above;
        sweep->least_winding = below < sweep->least_winding ? below : sweep->least_winding;
        sweep->most_winding = below > sweep->most_winding ? below : sweep->most_winding;
    }
}

static bool parts_ends(const swept_edge *edge, const swept_edge *other) {
    double left = exact_side(*edge->left, *edge->right, *other->left);
    double right = exact_side(*edge->left, *edge->right, *other->right);
    return (left < 0 && right > 0) || (left > 0 && right < 0);
}

static bool crosses_edge_under(const sweep_line *line, size_t place) {
    if (place == 0 || place == line->open_count) {
        return false;
    }
    const swept_edge *edge = &line->open[place];
    return parts_ends(edge, edge - 1) && parts_ends(edge - 1, edge);
}

static col_status pass_point(boundary_sweep *sweep, const col_vec *point, col_work *work) {
    sweep_line *line = &sweep->line;
    edge_run met = sweep_line_find(line, point);
    keep_edges(sweep, point, met);
    edge_run begun = sweep_line_pass(line, point, met);
    for (size_t i = begun.first; i < begun.end; i++) {
        line->open[i].above = winding_under(line, i) + line->open[i].winding;
    }
    if (sweep->most_winding - sweep->least_winding > 1 || crosses_edge_under(line, begun.first) ||
        crosses_edge_under(line, begun.end)) {
        return COL_CONCAVE;
    }
    return work_spend(work, sweep_line_effort(line, met, begun)) ? COL_OK : COL_TOO_COMPLEX;
}

static col_status sweep_edges(boundary *found, swept_edge *edges, size_t count, col_work *work) {
    boundary_sweep sweep = {.found = found};
    col_status status = sweep_line_start(&sweep.line, edges, count) ? COL_OK : COL_NO_MEMORY;
    for (size_t i = 0; i < found->point_count && status == COL_OK; i++) {
        status = pass_point(&sweep, &found->points[i], work);
    }
    free(sweep.line.open);
    return status;
}

col_status boundary_find(boundary *found, const col_vec *outline, size_t count, col_work *work) {
    *found = (boundary){0};
    if (!work_spend(work, (int64_t)count * WORK_PER_POINT_SORTED)) {
        return COL_TOO_COMPLEX;
    }
    found->points = malloc(count * sizeof *found->points);
    found->edges = malloc(count * MOST_EDGES_PER_POINT * sizeof *found->edges);
    found->spikes = malloc(count * MOST_EDGES_PER_POINT * sizeof *found->spikes);
    swept_edge *edges = malloc(count * sizeof *edges);
    col_status status = COL_NO_MEMORY;
    if (found->points && found->edges && found->spikes && edges) {
        sort_points(found, outline, count);
        status = sweep_edges(found, edges, list_edges(found, outline, count, edges), work);
    }
    free(edges);
    return status;
}

void boundary_free(boundary *unwanted) {
    free(unwanted->points);
    free(unwanted->edges);
    free(unwanted->spikes);
}
