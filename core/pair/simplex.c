/*
 * The nearest feature of a simplex. Directions come from the features themselves (a face's normal,
 * the perpendicular to an edge), so they stay right when the target is all but on them.
 */
#include "core/pair/simplex.h"

#include "core/base/cpu.h"
#include "core/math/exact.h"

/* Above this share of its longest edge cubed, the sign of a volume is not rounding's doing. */
#define SURE_VOLUME 1e-13

/* A target this near a face's edge, for its distance, is over the face: its normal is surer. */
#define OVER_FACE (2 * DBL_EPSILON)

/* Squared distances within this share of each other may be so by rounding, when they are tiny. */
#define CLOSE_CALL 0.25

enum { ALL_FOUR = 0xF };

typedef struct feature {
    col_vec away;
    double square;
    unsigned vertices; /* a bit for each */
} feature;

/* Each face with the vertex that it leaves out last, wound alike. */
static const int FACES[4][4] = {{0, 1, 2, 3}, {0, 3, 1, 2}, {1, 3, 2, 0}, {2, 3, 0, 1}};

static inline feature feature_of(col_vec away, unsigned vertices) {
    return (feature){away, vec_square(away), vertices};
}

/* How far the vertices in `among` reach past a feature, toward the target: 0 for the nearest. */
static double overreach(const simplex *hull, unsigned among, const feature *tested) {
    col_vec base = hull->vertices[__builtin_ctz(tested->vertices)].point;
    double most = 0;
    for (unsigned left = among & ~tested->vertices; left; left &= left - 1) {
        col_vec reach = vec_sub(hull->vertices[__builtin_ctz(left)].point, base);
        most = greater(most, vec_dot(tested->away, reach));
    }
    return most;
}

/*
 * Features 1e-8 apart sideways differ by 1e-16 in distance, which rounding hides. Their overreach
 * differs in the first order, so it settles close calls.
 */
static inline void keep_nearer(const simplex *hull, unsigned among, feature *best, feature other) {
    if (other.vertices == best->vertices) {
        return;
    }
    bool is_close_call = fabs(other.square - best->square) < CLOSE_CALL * other.square;
    if (is_close_call ? overreach(hull, among, &other) < overreach(hull, among, best)
                      : other.square < best->square) {
        *best = other;
    }
}

static inline unsigned face_vertices(const int *face) {
    return 1U << face[0] | 1U << face[1] | 1U << face[2];
}

/* Measured from the nearer end, so that a target all but on that end keeps its side of it. */
static inline feature nearest_on_edge(const simplex *hull, int from, int to, col_vec target) {
    col_vec edge = vec_sub(hull->vertices[to].point, hull->vertices[from].point);
    col_vec reach = vec_sub(target, hull->vertices[from].point);
    col_vec beyond = vec_sub(target, hull->vertices[to].point);
    double along = vec_dot(reach, edge);
    double past = vec_dot(beyond, edge);
    if (along <= 0) {
        return feature_of(reach, 1U << from);
    }
    if (past >= 0) {
        return feature_of(beyond, 1U << to);
    }
    double length_squared = vec_square(edge);
    if (-past < WELL_CONDITIONED * along) {
        reach = beyond;
        along = past;
    }
    unsigned both = 1U << from | 1U << to;
    feature found = feature_of(vec_along(reach, edge, -along / length_squared), both);
    if (found.square < WELL_CONDITIONED * vec_square(reach)) {
        double left_over = vec_dot(found.away, edge) / length_squared;
        return feature_of(vec_along(found.away, edge, -left_over), both);
    }
    return found;
}

static inline feature face_feature(const simplex *hull, const int *face, col_vec normal,
                                   col_vec target) {
    double height = vec_dot(normal, vec_sub(target, hull->vertices[face[0]].point));
    return feature_of(vec_scale(normal, height / vec_square(normal)), face_vertices(face));
}

/* Far past a sliver's tip, rounding can pass all three sides: an edge must span it too. */
NOT_INLINED static feature nearest_on_sliver(const simplex *hull, const int *face, col_vec target) {
    const support_point *vertices = hull->vertices;
    col_vec normal =
        sliver_normal(vertices[face[0]].point, vertices[face[1]].point, vertices[face[2]].point);
    feature best = {.square = INFINITY};
    bool inside = vec_square(normal) > 0;
    bool spanned = false;
    for (int i = 0; i < 3; i++) {
        int from = face[i];
        int to = face[(i + 1) % 3];
        col_vec inward = vec_cross(normal, vec_sub(vertices[to].point, vertices[from].point));
        inside = inside && vec_dot(inward, vec_sub(target, vertices[from].point)) >= 0;
        feature on_edge = nearest_on_edge(hull, from, to, target);
        spanned = spanned || __builtin_popcount(on_edge.vertices) == 2;
        keep_nearer(hull, face_vertices(face), &best, on_edge);
    }
    return inside && spanned ? face_feature(hull, face, normal, target) : best;
}

static inline bool beyond_edge(col_vec normal, col_vec edge, col_vec reach) {
    col_vec inward = vec_cross(normal, edge);
    double side = vec_dot(inward, reach);
    return side < 0 && square(side) > square(OVER_FACE) * vec_square(inward) * vec_square(reach);
}

static feature nearest_on_face(const simplex *hull, const int *face, col_vec target) {
    col_vec a = hull->vertices[face[0]].point;
    col_vec b = hull->vertices[face[1]].point;
    col_vec c = hull->vertices[face[2]].point;
    col_vec normal = vec_cross(vec_sub(b, a), vec_sub(c, a));
    double longest = greater(vec_square(vec_sub(b, a)), vec_square(vec_sub(c, a)));
    if (vec_square(normal) <= WELL_CONDITIONED * square(longest)) {
        return nearest_on_sliver(hull, face, target);
    }
    feature best = {.square = INFINITY};
    if (beyond_edge(normal, vec_sub(b, a), vec_sub(target, a))) {
        best = nearest_on_edge(hull, face[0], face[1], target);
    }
    if (beyond_edge(normal, vec_sub(c, b), vec_sub(target, b))) {
        keep_nearer(hull, face_vertices(face), &best,
                    nearest_on_edge(hull, face[1], face[2], target));
    }
    if (beyond_edge(normal, vec_sub(a, c), vec_sub(target, c))) {
        keep_nearer(hull, face_vertices(face), &best,
                    nearest_on_edge(hull, face[2], face[0], target));
    }
    return best.vertices ? best : face_feature(hull, face, normal, target);
}

/* For close cases. As with a sliver, `target` is inside only if it is also over some face. */
NOT_INLINED static feature nearest_by_all_faces(const simplex *hull, col_vec target) {
    feature best = {.square = INFINITY};
    bool inside = true;
    bool over_a_face = false;
    for (int i = 0; i < 4; i++) {
        const int *face = FACES[i];
        col_vec corner = hull->vertices[face[0]].point;
        col_vec normal =
            triangle_normal(corner, hull->vertices[face[1]].point, hull->vertices[face[2]].point);
        double apex = vec_dot(normal, vec_sub(hull->vertices[face[3]].point, corner));
        double height = vec_dot(normal, vec_sub(target, corner));
        inside = inside && apex * height > 0 && fabs(height) <= fabs(apex);
        feature on_face = nearest_on_face(hull, face, target);
        over_a_face = over_a_face || __builtin_popcount(on_face.vertices) == 3;
        keep_nearer(hull, ALL_FOUR, &best, on_face);
    }
    return inside && over_a_face ? feature_of(vec_all(0), ALL_FOUR) : best;
}

static feature nearest_on_tetrahedron(const simplex *hull, col_vec target) {
    col_vec apex = hull->vertices[3].point;
    col_vec a = vec_sub(hull->vertices[0].point, apex);
    col_vec b = vec_sub(hull->vertices[1].point, apex);
    col_vec c = vec_sub(hull->vertices[2].point, apex);
    col_vec reach = vec_sub(target, apex);
    double volume = vec_dot(vec_cross(a, b), c);
    /* The target's barycentric weight for the vertex that each face leaves out, times volume. */
    double weights[4] = {0, vec_dot(vec_cross(a, b), reach), vec_dot(vec_cross(b, c), reach),
                         vec_dot(vec_cross(c, a), reach)};
    weights[0] = volume - weights[1] - weights[2] - weights[3];
    double smallest = lesser(lesser(fabs(weights[0]), fabs(weights[1])),
                             lesser(fabs(weights[2]), lesser(fabs(weights[3]), fabs(volume))));
    double longest = greater(vec_square(a), greater(vec_square(b), vec_square(c)));
    if (square(smallest) <= square(SURE_VOLUME * longest) * greater(longest, vec_square(reach))) {
        return nearest_by_all_faces(hull, target);
    }
    feature best = {.square = INFINITY};
    for (int i = 3; i >= 0; i--) {
        if (weights[i] * volume < 0) {
            keep_nearer(hull, ALL_FOUR, &best, nearest_on_face(hull, FACES[i], target));
        }
    }
    return best.vertices ? best : feature_of(vec_all(0), ALL_FOUR);
}

static col_vec keep_feature(simplex *hull, const feature *nearest) {
    int kept = 0;
    for (unsigned left = nearest->vertices; left; left &= left - 1) {
        hull->vertices[kept++] = hull->vertices[__builtin_ctz(left)];
    }
    hull->count = kept > 0 ? kept : 1; /* none is nearest only among values that are not finite */
    return nearest->away;
}

col_vec simplex_reduce(simplex *hull, col_vec target) {
    if (hull->count == 1) {
        return vec_sub(target, hull->vertices[0].point);
    }
    feature nearest = hull->count == 2   ? nearest_on_edge(hull, 0, 1, target)
                      : hull->count == 3 ? nearest_on_face(hull, FACES[0], target)
                                         : nearest_on_tetrahedron(hull, target);
    return keep_feature(hull, &nearest);
}

static double share_along(col_vec reach, col_vec edge, double most) {
    return clamp(vec_dot(reach, edge) / vec_square(edge), 0, most);
}

static col_vec edge_on_b(const support_point *from, const support_point *to, col_vec target) {
    double share = share_along(vec_sub(target, from->point), vec_sub(to->point, from->point), 1);
    return vec_between(from->on_b, to->on_b, share);
}

/* Solves across the longest edge and then along it, which stays stable on a sliver. */
static col_vec face_on_b(const support_point *corners, col_vec target) {
    int first = 0;
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        double length = vec_square(vec_sub(corners[(i + 1) % 3].point, corners[i].point));
        first = length > longest ? i : first;
        longest = greater(longest, length);
    }
    const support_point *a = &corners[first];
    const support_point *b = &corners[(first + 1) % 3];
    const support_point *c = &corners[(first + 2) % 3];
    col_vec edge = vec_sub(b->point, a->point);
    col_vec side = vec_sub(c->point, a->point);
    col_vec reach = vec_sub(target, a->point);
    col_vec across = vec_cross(triangle_normal(a->point, b->point, c->point), edge);
    double width = vec_dot(side, across);
    double to_c = width > 0 ? clamp(vec_dot(reach, across) / width, 0, 1) : 0;
    double to_b = share_along(vec_along(reach, side, -to_c), edge, 1 - to_c);
    if (to_b == 0 || to_b == 1 - to_c) { /* on a shorter edge, along which `to_c` is far surer */
        return edge_on_b(to_b == 0 ? a : b, c, target);
    }
    return vec_along(vec_between(a->on_b, b->on_b, to_b), vec_sub(c->on_b, a->on_b), to_c);
}

col_vec simplex_on_b(const simplex *hull, col_vec target) {
    const support_point *vertices = hull->vertices;
    if (hull->count == 1) {
        return vertices[0].on_b;
    }
    if (hull->count == 2) {
        return edge_on_b(&vertices[0], &vertices[1], target);
    }
    if (hull->count == 3) {
        return face_on_b(vertices, target);
    }
    feature nearest = {.square = INFINITY};
    for (int i = 0; i < 4; i++) {
        feature other = nearest_on_face(hull, FACES[i], target);
        nearest = other.square < nearest.square ? other : nearest;
    }
    simplex surface = *hull;
    keep_feature(&surface, &nearest);
    return simplex_on_b(&surface, target);
}

bool tetrahedron_buries(const col_vec *corners, col_vec target, double depth) {
    for (int i = 0; i < 4; i++) {
        const int *face = FACES[i];
        col_vec normal = triangle_normal(corners[face[0]], corners[face[1]], corners[face[2]]);
        double apex = vec_dot(normal, vec_sub(corners[face[3]], corners[face[0]]));
        double height = vec_dot(normal, vec_sub(target, corners[face[0]]));
        if (apex * height <= 0 || square(height) <= square(depth) * vec_square(normal)) {
            return false;
        }
    }
    return true;
}
