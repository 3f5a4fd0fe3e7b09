/*
 * Each edge is cut wherever it meets the whole circles and lines that the round figure is made
 * of, or comes nearest to them. That is more cuts than are needed, but no piece between two can
 * change sides, so its middle speaks for it.
 */
#include "core/planar/stretches.h"

#include "core/base/array.h"
#include "core/planar/outline.h"

/* Two with each of two circles and two lines, and the edge's end. */
enum { MOST_CUTS = 9 };

typedef struct cutter {
    edge edge;
    col_vec direction; /* of its chord */
    double blur;
    col_vec cuts[MOST_CUTS]; /* in order along the edge */
    int count;
} cutter;

static double progress(const cutter *state, col_vec point) {
    return vec_dot(vec_sub(point, state->edge.start), state->direction);
}

/* `point` lies on the edge's line or circle, but perhaps not on the edge. */
static void add_cut(cutter *state, col_vec point) {
    const edge *whole = &state->edge;
    double along = progress(state, point);
    bool is_far_side = whole->radius > 0 &&
                       vec_dot(vec_sub(point, whole->center), vec_right(state->direction)) < 0;
    if (is_far_side ||
        !(along > state->blur && along < progress(state, whole->end) - state->blur)) {
        return;
    }
    int place = state->count++;
    for (; place > 0 && progress(state, state->cuts[place - 1]) > along; place--) {
        state->cuts[place] = state->cuts[place - 1];
    }
    state->cuts[place] = point;
}

/* Cuts at both ends of the chord whose middle is `foot`, at `height` from its circle's centre. */
static void add_chord(cutter *state, col_vec foot, col_vec direction, double height,
                      double radius) {
    double depth = radius - fabs(height);
    if (depth <= state->blur) {
        add_cut(state, foot);
        return;
    }
    double half = sqrt(depth * (radius + fabs(height)));
    add_cut(state, vec_along(foot, direction, -half));
    add_cut(state, vec_along(foot, direction, half));
}

/* An arc is cut by the line that lies `height` from its centre along the unit `normal`. */
static void cut_arc(cutter *state, col_vec normal, double height) {
    double radius = state->edge.radius;
    col_vec foot = vec_along(state->edge.center, normal, clamp(height, -radius, radius));
    add_chord(state, foot, vec_right(normal), height, radius);
}

static void cut_by_circle(cutter *state, col_vec center, double radius) {
    const edge *whole = &state->edge;
    if (whole->radius == 0) {
        col_vec foot = vec_along(whole->start, state->direction, progress(state, center));
        double height = vec_cross(state->direction, vec_sub(center, whole->start)).z;
        add_chord(state, foot, state->direction, height, radius);
        return;
    }
    double apart = vec_distance(center, whole->center);
    if (apart > state->blur) { /* two circles cross on a line at right angles to their centres' */
        double height = ((apart - radius) * (apart + radius) + square(whole->radius)) / (2 * apart);
        cut_arc(state, vec_unit(vec_sub(center, whole->center)), height);
    }
}

/* By the line that lies `offset` from `point` along the unit `normal`. */
static void cut_by_line(cutter *state, col_vec point, col_vec normal, double offset) {
    const edge *whole = &state->edge;
    if (whole->radius > 0) {
        cut_arc(state, normal, vec_dot(vec_sub(point, whole->center), normal) + offset);
        return;
    }
    double rate = vec_dot(state->direction, normal);
    double height = vec_dot(vec_sub(point, whole->start), normal) + offset;
    if (rate != 0) {
        add_cut(state, vec_along(whole->start, state->direction, height / rate));
    }
}

static void cut_by_figure(cutter *state, const figure *round) {
    for (size_t i = 0; i < round->count; i++) {
        cut_by_circle(state, round->corners[i], round->radius);
    }
    if (round->kind == FIGURE_SEGMENT) {
        col_vec normal = vec_right(border_direction(&round->edge));
        cut_by_line(state, round->corners[0], normal, round->radius);
        cut_by_line(state, round->corners[0], normal, -round->radius);
    }
    state->cuts[state->count++] = state->edge.end;
}

static location locate(const cutter *state, col_vec start, col_vec end, const figure *round) {
    const edge *whole = &state->edge;
    col_vec middle = vec_middle(start, end);
    if (whole->radius > 0) {
        col_vec outward = vec_unit_or(vec_sub(middle, whole->center), vec_all(0));
        middle = vec_along(whole->center, outward, whole->radius);
    }
    double gap = vec_distance(middle, figure_axis_point(round, middle)) - round->radius;
    if (fabs(gap) <= state->blur) {
        return ALONG;
    }
    return gap < 0 ? INSIDE : OUTSIDE;
}

/* Neighbours on one edge that lie alike become one stretch. */
static bool append(stretches *list, stretch next) {
    if (list->count > 0) {
        stretch *last = &list->items[list->count - 1];
        if (last->edge == next.edge && last->lies == next.lies) {
            last->end = next.end;
            return true;
        }
    }
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof next)) {
        return false;
    }
    list->items[list->count++] = next;
    return true;
}

static bool split_edge(edge whole, size_t index, const figure *round, double blur,
                       stretches *list) {
    cutter state = {.edge = whole, .blur = blur};
    state.direction = vec_unit_or(vec_sub(whole.end, whole.start), vec_all(0));
    cut_by_figure(&state, round);
    col_vec start = whole.start;
    for (int i = 0; i < state.count; i++) {
        col_vec end = state.cuts[i];
        if (i + 1 < state.count && vec_distance(start, end) <= blur) {
            continue;
        }
        location lies = locate(&state, start, end, round);
        if (!append(list, (stretch){start, end, index, whole.radius > 0, lies})) {
            return false;
        }
        start = end;
    }
    return true;
}

bool split_outline(const figure *shape, const figure *round, double blur, stretches *list) {
    outline traced;
    outline_trace(&traced, shape, vec_all(0));
    for (size_t i = 0; i < traced.count; i++) {
        if (!split_edge(outline_edge(&traced, i), i, round, blur, list)) {
            return false;
        }
    }
    return true;
}
