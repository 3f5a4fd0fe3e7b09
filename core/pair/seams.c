/* Finds the corner of a piece that is touched, and how the whole outline turns there. */
#include "core/pair/seams.h"

/* Normals within this angle are the same, for all that rounding has done to them. */
#define SAME_NORMAL 1e-9

typedef struct piece_corner {
    col_vec point;     /* relative to the piece's centre */
    outline_turn turn; /* zero where any normal will do */
} piece_corner;

/* A touch as one of its shapes sees it. */
typedef struct piece_touch {
    const convex *piece, *other;
    col_vec point, offset;  /* of the touch and the other's centre, from the piece's centre */
    col_vec normal, motion; /* out of the piece; of the other */
    double margin;
} piece_touch;

static piece_corner hull_corner(const piece_touch *touch) {
    const convex *piece = touch->piece;
    const col_hull *hull = piece->hull;
    col_vec normal = basis_inward(&piece->axes, touch->normal);
    col_vec point = vec_add(hull->center, basis_inward(&piece->axes, touch->point));
    size_t nearest = hull_farthest(hull, normal.x, normal.y, 0);
    double lowest = vec_dot(vec_sub(hull->points[nearest], point), normal) - touch->margin;
    for (size_t i = 0; i < hull->count; i++) {
        col_vec away = vec_sub(hull->points[i], point);
        if (vec_dot(away, normal) >= lowest &&
            vec_square(away) < vec_square(vec_sub(hull->points[nearest], point))) {
            nearest = i;
        }
    }
    return (piece_corner){basis_outward(&piece->axes, vec_sub(hull->points[nearest], hull->center)),
                          {basis_outward(&piece->axes, hull->turns[nearest].before),
                           basis_outward(&piece->axes, hull->turns[nearest].after)}};
}

static piece_corner cell_corner(const piece_touch *touch) {
    const convex *cell = touch->piece;
    col_vec point = basis_inward(&cell->axes, touch->point);
    int x = point.x < 0 ? -1 : 1;
    int y = point.y < 0 ? -1 : 1;
    col_vec out_x = vec_scale(cell->axes.axis[0], x);
    col_vec out_y = vec_scale(cell->axes.axis[1], y);
    bool hides_x = cell->hidden_sides & neighbour_bit(x, 0);
    bool hides_y = cell->hidden_sides & neighbour_bit(0, y);
    bool has_diagonal = cell->hidden_sides & neighbour_bit(x, y);
    piece_corner corner = {
        .point = vec_along(vec_scale(out_x, cell->half_extents.x), out_y, cell->half_extents.y)};
    if (hides_x != hides_y) {
        col_vec open = hides_x ? out_y : out_x;
        col_vec wall = has_diagonal ? vec_negate(hides_x ? out_x : out_y) : open;
        corner.turn = (outline_turn){open, wall};
    } else if (hides_x != has_diagonal) {
        corner.turn = (outline_turn){out_x, out_y};
    }
    /* All these are flat or inner corners, where an outline does not turn left. */
    if (vec_cross(corner.turn.before, corner.turn.after).z > 0) {
        corner.turn = (outline_turn){corner.turn.after, corner.turn.before};
    }
    return corner;
}

/* A polyline has two faces, and either will do at a joint. */
static piece_corner segment_corner(const piece_touch *touch) {
    const convex *segment = touch->piece;
    bool is_end = vec_dot(touch->point, segment->half_axis) > 0;
    piece_corner corner = {.point = vec_scale(segment->half_axis, is_end ? 1 : -1)};
    if (segment->hidden_sides & (is_end ? JOINED_AT_END : JOINED_AT_START)) {
        col_vec face = vec_unit_or(vec_right(segment->half_axis), vec_all(0));
        corner.turn = (outline_turn){face, vec_negate(face)};
    }
    return corner;
}

static piece_corner touched_corner(const piece_touch *touch) {
    switch (touch->piece->kind) {
    case CORE_HULL:
        return hull_corner(touch);
    case CORE_BOX:
        return cell_corner(touch);
    default:
        return segment_corner(touch);
    }
}

/* An outer corner also has all the normals between those of its two sides. */
static bool turn_allows(const outline_turn *turn, col_vec normal) {
    if (vec_is_zero(turn->before) || vec_is_zero(turn->after) ||
        vec_distance(normal, turn->before) <= SAME_NORMAL ||
        vec_distance(normal, turn->after) <= SAME_NORMAL) {
        return true;
    }
    return vec_cross(turn->before, turn->after).z > SAME_NORMAL &&
           vec_cross(turn->before, normal).z > 0 && vec_cross(normal, turn->after).z > 0;
}

/* Whether the other shape rests on the line through a corner, as it does unless it is sunk. */
static bool rests_on(const piece_touch *touch, col_vec corner, col_vec normal) {
    double gap = vec_dot(normal, vec_sub(touch->offset, corner)) -
                 convex_reach(touch->other, vec_negate(normal));
    return fabs(gap) <= touch->margin;
}

static col_vec outline_normal(const piece_touch *touch) {
    if (!touch->piece->hidden_sides || convex_is_endless(touch->other)) {
        return touch->normal;
    }
    piece_corner corner = touched_corner(touch);
    if (turn_allows(&corner.turn, touch->normal)) {
        return touch->normal;
    }
    col_vec before = corner.turn.before;
    col_vec after = corner.turn.after;
    bool prefers_after = vec_dot(after, touch->motion) < vec_dot(before, touch->motion);
    const col_vec choices[2] = {prefers_after ? after : before, prefers_after ? before : after};
    for (int i = 0; i < 2; i++) {
        if (rests_on(touch, corner.point, choices[i])) {
            return choices[i];
        }
    }
    return touch->normal;
}

col_vec normal_without_seams(const convex_pair *pair, col_vec offset, col_vec motion,
                             const separation *touch) {
    double margin = CULLING_BANDS * pair->band;
    piece_touch on_b = {pair->b, pair->a, touch->on_b, offset, touch->normal, motion, margin};
    piece_touch on_a = {pair->a,
                        pair->b,
                        vec_sub(touch->on_b, offset),
                        vec_negate(offset),
                        vec_negate(outline_normal(&on_b)),
                        vec_negate(motion),
                        margin};
    return vec_negate(outline_normal(&on_a));
}

static bool cell_has_open_side(const convex *cell, col_vec normal, col_vec facing, double least) {
    int x = normal.x < 0 ? -1 : 1;
    int y = normal.y < 0 ? -1 : 1;
    return (!(cell->hidden_sides & neighbour_bit(x, 0)) && facing.x * x > least &&
            fabs(normal.x) > SAME_NORMAL) ||
           (!(cell->hidden_sides & neighbour_bit(0, y)) && facing.y * y > least &&
            fabs(normal.y) > SAME_NORMAL);
}

static bool hull_has_open_side(const col_hull *hull, col_vec normal, col_vec facing, double least) {
    col_vec farthest = hull->points[hull_farthest(hull, normal.x, normal.y, 0)];
    for (size_t i = 0; i < hull->count; i++) {
        col_vec start = vec_sub(hull->points[i], farthest);
        col_vec end = vec_sub(hull->points[(i + 1) % hull->count], farthest);
        col_vec outward = hull->turns[i].after;
        col_vec own = vec_unit_or(vec_right(vec_sub(end, start)), outward);
        double height = greater(vec_dot(start, normal), vec_dot(end, normal));
        bool is_touched = height >= -SAME_NORMAL * hull->size;
        bool is_open = vec_distance(own, outward) <= SAME_NORMAL;
        if (is_touched && is_open && vec_dot(outward, facing) > least) {
            return true;
        }
    }
    return false;
}

bool touches_open_side(const convex *piece, col_vec normal, col_vec facing, double least) {
    normal = basis_inward(&piece->axes, normal);
    facing = basis_inward(&piece->axes, facing);
    return piece->kind == CORE_HULL ? hull_has_open_side(piece->hull, normal, facing, least)
                                    : cell_has_open_side(piece, normal, facing, least);
}
