/* Seeded tiles, concave polygons and polylines. */
#include "tests/unit/core/shape/outlines.h"

enum { SIDE = 6, MOST_POINTS = 2 * (SIDE + 1) };

static void add_edge(outlined *to, col_vec start, col_vec end) {
    to->edges[to->count++] = (outline_edge){start, end};
}

void outline_add(outlined *to, const col_vec *points, int count) {
    for (int i = 0; i < count; i++) {
        add_edge(to, points[i], points[(i + 1) % count]);
    }
}

static bool is_solid(const bool *cells, int column, int row) {
    return column >= 0 && column < SIDE && row >= 0 && row < SIDE && cells[row * SIDE + column];
}

static void make_tiles(outlined *made) {
    static const int CORNERS[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    bool cells[SIDE * SIDE];
    double share = random_between(0.2, 0.9);
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i == SIDE + 1 || random_between(0, 1) < share;
    }
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        int column = i / 4 % SIDE;
        int row = i / 4 / SIDE;
        const int *start = CORNERS[i % 4];
        const int *end = CORNERS[i % 4 + 1];
        if (is_solid(cells, column, row) &&
            !is_solid(cells, column + end[1] - start[1], row - end[0] + start[0])) {
            add_edge(made, vec(column + start[0], row + start[1], 0),
                     vec(column + end[0], row + end[1], 0));
        }
    }
    assert_int_equal(col_tiles_create(cells, SIDE, SIDE, 1, 1, NULL, &made->shape), COL_OK);
}

/* A rough floor from left to right, and a rough ceiling back. Many points lie in line. */
static void make_polygon(outlined *made) {
    col_vec points[MOST_POINTS];
    for (int x = 0; x <= SIDE; x++) {
        int low = x == 1 ? 3 : random_whole(0, 2);
        points[x] = vec(x, low, 0);
        points[MOST_POINTS - 1 - x] = vec(x, random_whole(low + 1, SIDE), 0);
    }
    outline_add(made, points, MOST_POINTS);
    assert_int_equal(col_polygon_create(points, MOST_POINTS, &made->shape), COL_OK);
}

static void make_polyline(outlined *made) {
    col_vec points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        double x = random_whole(0, SIDE);
        points[i] = vec(x, random_whole(0, SIDE), 0);
        if (i > 0) {
            add_edge(made, points[i - 1], points[i]);
        }
    }
    assert_int_equal(col_polyline_create(points, MOST_POINTS, NULL, &made->shape), COL_OK);
}

void any_outlined(outlined *made, col_shape_type type) {
    made->count = 0;
    (type == COL_TILES ? make_tiles : type == COL_POLYLINE ? make_polyline : make_polygon)(made);
    assert_int_equal(made->shape.type, type);
}

int outline_winding(const outlined *round, col_vec point) {
    int winding = 0;
    for (int i = 0; i < round->count; i++) {
        col_vec start = vec_sub(round->edges[i].start, point);
        col_vec end = vec_sub(round->edges[i].end, point);
        double side = vec_cross(start, end).z;
        winding +=
            (start.y <= 0 && end.y > 0 && side > 0) - (end.y <= 0 && start.y > 0 && side < 0);
    }
    return winding;
}

double outline_distance(const outlined *from, col_vec point) {
    double least = INFINITY;
    for (int i = 0; i < from->count; i++) {
        col_vec start = from->edges[i].start;
        col_vec along = vec_sub(from->edges[i].end, start);
        double share = vec_dot(vec_sub(point, start), along) / greater(vec_square(along), 1e-300);
        least = lesser(least, vec_distance(point, vec_along(start, along, clamp(share, 0, 1))));
    }
    return least;
}

col_shape outline_segment(const outlined *of, int edge) {
    col_shape segment = col_2d(col_segment(of->edges[edge].start, of->edges[edge].end));
    segment.pose = of->shape.pose;
    return segment;
}
