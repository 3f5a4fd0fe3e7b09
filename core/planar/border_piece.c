/* Clips a border piece by the halfplanes that make up a figure. */
#include "core/planar/border_piece.h"

border_piece border_piece_of_side(const figure *shape, size_t index) {
    border_piece side = {.line = figure_side(shape, index)};
    if (!figure_is_endless(shape)) {
        side.start = (stop){.kind = STOP_AT_CORNER, .corner = figure_corner(shape, index)};
        side.end = (stop){.kind = STOP_AT_CORNER, .corner = figure_corner(shape, index + 1)};
    }
    return side;
}

col_vec border_piece_point(const border_piece *piece, const stop *where) {
    return where->kind == STOP_AT_CORNER ? where->corner
                                         : border_crossing(&piece->line, &where->cut);
}

static bool is_outside(const border_piece *piece, const stop *where, const border *limit) {
    if (where->kind == STOP_AT_CORNER) {
        return border_side(limit, where->corner) < 0;
    }
    return border_side_of_crossing(limit, &piece->line, &where->cut) < 0;
}

/* The line must pass through its anchor, as all but a halfplane's do. */
static void cut(border_piece *piece, const border *limit) {
    if (piece->gone) {
        return;
    }
    int heading = border_turn(limit, &piece->line);
    if (heading == 0) {
        piece->gone = border_side(limit, piece->line.anchor) < 0;
        return;
    }
    stop *inner = heading > 0 ? &piece->end : &piece->start;
    stop *outer = heading > 0 ? &piece->start : &piece->end;
    if (inner->kind != STOP_NONE && is_outside(piece, inner, limit)) {
        piece->gone = true;
    } else if (outer->kind == STOP_NONE || is_outside(piece, outer, limit)) {
        *outer = (stop){.kind = STOP_AT_CUT, .cut = *limit};
    }
}

typedef bool (*index_test)(const figure *polygon, size_t index, const border *line);

/* The first index from `low` up to `high` at which a test that stays true once true holds. */
static size_t bisect(const figure *polygon, const border *line, size_t low, size_t high,
                     index_test holds) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (holds(polygon, middle, line)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* Whether `to` lies less than half a turn counter-clockwise of `from`. */
static bool within_half_turn(const border *from, const border *to) {
    int turn = border_turn(from, to);
    if (turn != 0) {
        return turn > 0;
    }
    border across = border_across(from, from->anchor);
    return border_turn(&across, to) > 0;
}

/* Whether a side has turned at least as far from the first side as `line` has. */
static bool has_turned_past(const figure *polygon, size_t index, const border *line) {
    border first = figure_side(polygon, 0);
    border side = figure_side(polygon, index);
    bool side_is_early = within_half_turn(&first, &side);
    if (side_is_early != within_half_turn(&first, line)) {
        return !side_is_early;
    }
    return border_turn(line, &side) >= 0;
}

static size_t rightmost_corner(const figure *polygon, const border *line) {
    return bisect(polygon, line, 0, polygon->count, has_turned_past) % polygon->count;
}

static bool ends_on_the_left(const figure *polygon, size_t index, const border *line) {
    return border_side(line, figure_corner(polygon, index + 1)) > 0;
}

/*
 * Cuts where the outline, on its way from corner `first`, the rightmost, to `last`, the leftmost,
 * passes `line`. If it only comes up to the line, the last side on the way does that.
 */
static void cut_where_passed(border_piece *piece, const figure *polygon, const border *line,
                             size_t first, size_t last) {
    last += last < first ? polygon->count : 0;
    border side = figure_side(polygon, bisect(polygon, line, first, last - 1, ends_on_the_left));
    cut(piece, &side);
}

/* A line meets a convex outline in two sides at most, and bisection finds them. */
static void clip_by_polygon(border_piece *piece, const figure *polygon) {
    border forward = piece->line;
    border backward = border_reversed(&forward);
    size_t right = rightmost_corner(polygon, &forward);
    size_t left = rightmost_corner(polygon, &backward);
    piece->gone = left == right || border_side(&forward, polygon->corners[right]) > 0 ||
                  border_side(&forward, polygon->corners[left]) < 0;
    if (!piece->gone) {
        cut_where_passed(piece, polygon, &forward, right, left);
        cut_where_passed(piece, polygon, &backward, left, right);
    }
}

/* Past this many sides, finding the two that matter is quicker than cutting by all. */
enum { FEW_SIDES = 8 };

void border_piece_clip(border_piece *piece, const figure *shape) {
    if (shape->count > FEW_SIDES) {
        clip_by_polygon(piece, shape);
        return;
    }
    for (size_t i = 0; i < figure_side_count(shape); i++) {
        border side = figure_side(shape, i);
        cut(piece, &side);
    }
    if (shape->kind == FIGURE_POLYGON || shape->kind == FIGURE_HALFPLANE) {
        return;
    }
    border back = border_reversed(&shape->edge);
    cut(piece, &back);
    if (shape->kind != FIGURE_LINE) {
        border start = border_across(&shape->edge, shape->corners[0]);
        border end = border_across(&back, figure_corner(shape, 1));
        cut(piece, &start);
        cut(piece, &end);
    }
}
