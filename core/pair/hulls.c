/*
 * The contact of two small 3D hulls, by the separating-axis test. The shortest way out is along a
 * face's normal, or across an edge of each hull whose arcs of normals cross on the Gauss map. One
 * table for each hull, of how deep the other's points lie under its faces, gives the faces' depths,
 * rules out most edges, and tells which arcs cross. For hulls that are apart, it gives the distance
 * search a start that is at or beside the answer.
 */
#include "core/pair/hulls.h"

#include "core/base/cpu.h"
#include "core/math/double4.h"
#include "core/pair/closed_forms.h"
#include "core/shape/hull_faces.h"

enum { MAX_FACE_BLOCKS = MAX_HULL_FACES / HULL_LANES, DEPTHS_PER_WORK_UNIT = 32 };

/* A value for each face of a hull. */
typedef union face_row {
    double4 blocks[MAX_FACE_BLOCKS];
    double of[MAX_HULL_FACES];
} face_row;

/* One hull, with the other's points in its frame. */
typedef struct hull_view {
    const convex *shape;
    const hull_faces *faces;
    size_t point_count;
    hull_block points[MAX_FACED_POINTS / HULL_LANES];
    face_row depths[MAX_FACED_POINTS]; /* of each point */
    face_row deepest;                  /* of any point */
    double least;                      /* of the deepest */
    hull_edge edges[MAX_HULL_EDGES];   /* those that may give a shorter way out than any face */
    int edge_count;
} hull_view;

/* A face of the hull in `view`, and the point of the other that is deepest under it. */
typedef struct face_and_point {
    const hull_view *view;
    size_t face, point;
} face_and_point;

typedef struct edge_pair {
    const hull_edge *own, *other;
} edge_pair;

/* The other hull leaves the one in `view` along `normal`. Both vectors are in that one's frame. */
typedef struct hull_exit {
    const hull_view *view;
    double depth;
    col_vec normal, on_other;
} hull_exit;

/* ---- The table ------------------------------------------------------------------------------ */

/* Each of four vectors along a direction, from `start`. */
static inline void project(double *along, const hull_block *vectors, col_vec direction,
                           double start) {
    double4 x = *(const double4_in_array *)vectors->x * direction.x;
    double4 y = *(const double4_in_array *)vectors->y * direction.y;
    double4 z = *(const double4_in_array *)vectors->z * direction.z;
    *(double4_in_array *)along = (x + start) + (y + z);
}

static inline void place_points(hull_view *view, const convex *other) {
    const basis *axes = &view->shape->axes;
    col_vec origin = basis_inward(axes, vec_sub(other->center, view->shape->center));
    col_vec x = basis_inward(&other->axes, axes->axis[0]);
    col_vec y = basis_inward(&other->axes, axes->axis[1]);
    col_vec z = basis_inward(&other->axes, axes->axis[2]);
    for (size_t i = 0; i < other->hull->block_count; i++) {
        project(view->points[i].x, &other->hull->blocks[i], x, origin.x);
        project(view->points[i].y, &other->hull->blocks[i], y, origin.y);
        project(view->points[i].z, &other->hull->blocks[i], z, origin.z);
    }
}

static inline col_vec point_in(const hull_view *view, size_t point) {
    return hull_block_lane(&view->points[point / HULL_LANES], point % HULL_LANES);
}

static inline void depths_under(double4 *depths, const face_block *faces, col_vec point) {
    double4 x = *(const double4_in_array *)faces->normals.x * point.x;
    double4 y = *(const double4_in_array *)faces->normals.y * point.y;
    double4 z = *(const double4_in_array *)faces->normals.z * point.z;
    *depths = (*(const double4_in_array *)faces->heights - x) - (y + z);
}

static inline void measure_depths(hull_view *view) {
    double4 least = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int block = 0; block < view->faces->block_count; block++) {
        face_block faces = view->faces->blocks[block];
        double4 deepest = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (size_t first = 0; first < view->point_count; first += HULL_LANES) {
            const hull_block *points = &view->points[first / HULL_LANES];
            for (size_t lane = 0; lane < HULL_LANES; lane++) {
                double4 depths;
                depths_under(&depths, &faces, hull_block_lane(points, lane));
                view->depths[first + lane].blocks[block] = depths;
                double4_raise(&deepest, &depths);
            }
        }
        view->deepest.blocks[block] = deepest;
        double4_lower(&least, &deepest);
    }
    view->least = double4_least(&least);
}

static inline void fill_view(hull_view *view, const convex *shape, const convex *other) {
    view->shape = shape;
    view->faces = shape->hull->faces;
    view->point_count = other->hull->count;
    if (view->faces->block_count < 1 || view->point_count < 4 || other->hull->block_count < 1) {
        __builtin_unreachable(); /* a hull with faces is at least a tetrahedron */
    }
    place_points(view, other);
    measure_depths(view);
}

/* ---- Faces ---------------------------------------------------------------------------------- */

static inline face_and_point best_face(const hull_view *a, const hull_view *b) {
    const hull_view *view = a->least <= b->least ? a : b;
    size_t face = 0;
    for (size_t i = 1; i < (size_t)view->faces->block_count * HULL_LANES; i++) {
        face = view->deepest.of[i] == view->least ? i : face;
    }
    size_t point = 0;
    for (size_t i = 1; i < view->point_count; i++) {
        point = view->depths[i].of[face] == view->least ? i : point;
    }
    return (face_and_point){view, face, point};
}

static inline hull_exit exit_by_face(face_and_point best) {
    const hull_view *view = best.view;
    return (hull_exit){view, view->least, hull_face_normal(view->faces, best.face),
                       point_in(view, best.point)};
}

static inline col_vec turned_point(const convex *shape, size_t point) {
    return basis_outward(&shape->axes, hull_offset(shape->hull, point));
}

/* The triangle of the difference that the face and the point make. */
static inline void simplex_of_face(const convex_pair *pair, face_and_point best, bool is_of_a,
                                   simplex *triangle) {
    const uint8_t *corners = best.view->faces->corners[best.face];
    col_vec point = turned_point(is_of_a ? pair->b : pair->a, best.point);
    for (int i = 0; i < 3; i++) {
        col_vec corner = turned_point(best.view->shape, corners[i]);
        triangle->vertices[i] = is_of_a ? (support_point){vec_sub(point, corner), point}
                                        : (support_point){vec_sub(corner, point), corner};
    }
    triangle->count = 3;
}

/* ---- Edges ---------------------------------------------------------------------------------- */

/* A point deeper than `depth` under both faces of an edge is so along all normals between them. */
static inline void list_edges(hull_view *view, double depth) {
    const hull_faces *faces = view->faces;
    union {
        double4_bits blocks[MAX_FACE_BLOCKS];
        int64_t of[MAX_HULL_FACES];
    } deep_points;
    for (int block = 0; block < faces->block_count; block++) {
        double4_bits bits = {0};
        for (size_t i = 0; i < view->point_count; i++) {
            bits = (bits << 1) - (view->depths[i].blocks[block] > depth); /* true is -1 */
        }
        deep_points.blocks[block] = bits;
    }
    int count = 0;
    for (const hull_edge *edge = faces->edges; edge < faces->edges + faces->edge_count; edge++) {
        view->edges[count] = *edge;
        count += (deep_points.of[edge->left] & deep_points.of[edge->right]) == 0;
    }
    view->edge_count = count;
}

/* How far an edge of the other hull climbs along a face's normal. */
static inline double climb(const hull_view *view, const hull_edge *edge, int face) {
    return view->depths[edge->from].of[face] - view->depths[edge->to].of[face];
}

/* Each edge climbs along the normal on one side of the other, and falls along that on the other. */
static inline bool arcs_cross(const hull_view *a, const hull_view *b, edge_pair edges) {
    double left = climb(a, edges.other, edges.own->left);
    col_vec others =
        vec(-climb(a, edges.other, edges.own->right), climb(b, edges.own, edges.other->left),
            -climb(b, edges.own, edges.other->right));
    return vec_least(vec_scale(others, left)) > 0;
}

/* A blend of two faces' normals, which unlike a cross product holds for edges all but parallel. */
static inline hull_exit exit_direction(const hull_view *view, edge_pair edges) {
    int left = edges.own->left;
    int right = edges.own->right;
    double of_left = fabs(climb(view, edges.other, right));
    double of_right = fabs(climb(view, edges.other, left));
    col_vec normal = vec_along(vec_scale(hull_face_normal(view->faces, left), of_left),
                               hull_face_normal(view->faces, right), of_right);
    double scale = 1 / vec_length(normal);
    const double *depths = view->depths[edges.other->from].of;
    double depth = (depths[left] * of_left + depths[right] * of_right) * scale;
    return (hull_exit){view, depth, .normal = vec_scale(normal, scale)};
}

static inline hull_exit exit_by_edges(const hull_view *view, edge_pair edges) {
    const col_hull *hull = view->shape->hull;
    hull_exit way = exit_direction(view, edges);
    col_vec corner = hull_offset(hull, edges.own->from);
    col_vec aside = vec_cross(way.normal, vec_sub(hull_offset(hull, edges.own->to), corner));
    col_vec start = point_in(view, edges.other->from);
    col_vec edge = vec_sub(point_in(view, edges.other->to), start);
    double share = vec_dot(aside, vec_sub(corner, start)) / vec_dot(aside, edge);
    way.on_other = vec_along(start, edge, clamp(share, 0, 1));
    return way;
}

/* Both are NULL if no two edges give a way out shorter than `depth`. */
static inline edge_pair best_edges(hull_view *a, hull_view *b, double depth) {
    list_edges(a, depth);
    list_edges(b, depth);
    edge_pair best = {0};
    double least = depth;
    for (int i = 0; i < a->edge_count; i++) {
        for (int j = 0; j < b->edge_count; j++) {
            edge_pair edges = {&a->edges[i], &b->edges[j]};
            double found = arcs_cross(a, b, edges) ? exit_direction(a, edges).depth : INFINITY;
            best = found < least ? edges : best;
            least = lesser(found, least);
        }
    }
    return best;
}

/* ---- The answer ----------------------------------------------------------------------------- */

static inline bool holds_point(const hull_faces *faces, col_vec point, double tolerance) {
    double4 least = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int block = 0; block < faces->block_count; block++) {
        double4 depths;
        depths_under(&depths, &faces->blocks[block], point);
        double4_lower(&least, &depths);
    }
    return double4_least(&least) >= -tolerance;
}

/* Rounding can make arcs seem to cross, so the depth is measured again from support points. */
static inline outcome leave_by(convex_pair *pair, const hull_exit *way, bool is_of_a,
                               separation *result) {
    const basis *axes = &way->view->shape->axes;
    col_vec normal = vec_unit(vec_scale(basis_outward(axes, way->normal), is_of_a ? -1 : 1));
    double depth = -pair_gap(pair, normal);
    if (!(fabs(depth - way->depth) <= CERTIFIED * pair->size)) {
        return DECLINED;
    }
    /* Where flat sides meet, the deepest point may lie beside the face. */
    col_vec on_own = vec_along(way->on_other, way->normal, way->depth);
    if (!holds_point(way->view->faces, on_own, pair_tolerance(pair))) {
        separation_by_exit(pair, normal, depth, result);
        return HITS;
    }
    col_vec on_b = is_of_a ? vec_add(pair->offset, basis_outward(axes, way->on_other))
                           : basis_outward(axes, on_own);
    *result = separation_of(pair, -depth, normal, on_b);
    return HITS;
}

FOR_EACH_CPU __attribute__((flatten)) static outcome contact(convex_pair *pair, double reach,
                                                             separation *result) {
    hull_view a;
    hull_view b;
    fill_view(&a, pair->a, pair->b);
    fill_view(&b, pair->b, pair->a);
    pair->effort += (int64_t)(4 * a.point_count * b.point_count / DEPTHS_PER_WORK_UNIT);
    double depth = lesser(a.least, b.least);
    double clear = CLEAR_BANDS * pair->band;
    edge_pair edges =
        depth > clear ? best_edges(&a, &b, depth - pair_tolerance(pair)) : (edge_pair){0};
    if (edges.own) {
        hull_exit way = exit_by_edges(&a, edges);
        if (way.depth > clear) {
            return leave_by(pair, &way, true, result);
        }
        depth = way.depth;
    }
    face_and_point best = best_face(&a, &b);
    if (depth > clear) {
        hull_exit way = exit_by_face(best);
        return leave_by(pair, &way, best.view == &a, result);
    }
    if (!(depth < -clear)) {
        return DECLINED;
    }
    simplex start;
    simplex_of_face(pair, best, best.view == &a, &start);
    return general_contact_from(pair, &start, reach, result) ? HITS : MISSES;
}

/* A search among many shapes rejects most of them, and one support point is enough for that. */
static bool is_out_of_reach(convex_pair *pair, double reach) {
    double far = greater(reach + pair->radius, 0) + pair->band;
    return pair_gap(pair, pair->offset) > far * vec_length(pair->offset);
}

outcome contact_small_hulls(convex_pair *pair, double reach, separation *result) {
    /* From afar, the general search ends in two or three steps. */
    bool is_far = vec_square(pair->offset) > square(pair->size);
    if (is_far || !pair->a->hull->faces || !pair->b->hull->faces) {
        return DECLINED;
    }
    return reach < INFINITY && is_out_of_reach(pair, reach) ? MISSES : contact(pair, reach, result);
}
