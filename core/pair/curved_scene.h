/*
 * A segment, triangle or box, the *flat* core, in the frame of a cylinder or cone. There the axis
 * is Y exactly, so an edge that is all but parallel to it loses no digits.
 */
#ifndef CORE_PAIR_CURVED_SCENE_H
#define CORE_PAIR_CURVED_SCENE_H

#include "core/math/exact.h"
#include "core/pair/closed_forms.h"
#include "core/shape/curved.h"

/* A triangle whose area is less than this share of its size squared is a sliver. */
#define SLIVER 1e-3

typedef struct curved_scene {
    bool is_cone;
    double rim_radius, half_height;
    col_vec side;   /* its normal in the profile */
    core_kind kind; /* of the flat core, as is all the rest */
    col_vec center;
    int direction_count;
    col_vec directions[3]; /* of the edges, as unit vectors */
    double half_lengths[3];
    col_vec corners[3]; /* a triangle's, from the centre; edge i leaves corner i */
    col_vec face;       /* a triangle's unit normal */
    bool is_sliver;
} curved_scene;

static inline void set_direction(curved_scene *scene, int number, col_vec half_edge) {
    double length = vec_length(half_edge);
    scene->half_lengths[number] = length;
    /* Edges with no length face both ways in turn, so that a triangle of them encloses nothing. */
    scene->directions[number] = length > NEGLIGIBLE_LENGTH ? vec_scale(half_edge, 1 / length)
                                                           : vec(0, number % 2 ? -1 : 1, 0);
}

static inline void set_triangle(curved_scene *scene, const convex *triangle, const basis *axes) {
    col_vec *corners = scene->corners;
    for (int i = 0; i < 3; i++) {
        corners[i] = basis_inward(axes, triangle->corners[i]);
    }
    for (int i = 0; i < 3; i++) {
        set_direction(scene, i, vec_scale(vec_sub(corners[(i + 1) % 3], corners[i]), 0.5));
    }
    col_vec normal = triangle_normal(corners[0], corners[1], corners[2]);
    double area = vec_length(normal);
    int longer = scene->half_lengths[1] > scene->half_lengths[0];
    scene->face = area > square(NEGLIGIBLE_LENGTH) ? vec_scale(normal, 1 / area)
                                                   : vec_perpendicular(scene->directions[longer]);
    scene->is_sliver = area <= SLIVER * square(triangle->size);
}

/* The kinds are given apart from the pair, so that the usual ones can be compiled on their own. */
static inline void scene_set(curved_scene *scene, const convex_pair *pair, core_kind kind,
                             bool is_cone) {
    const basis *axes = &pair->b->axes;
    scene->kind = kind;
    scene->is_cone = is_cone;
    scene->side = is_cone ? side_normal(pair->b) : vec(1, 0, 0);
    scene->rim_radius = pair->b->rim_radius;
    scene->half_height = pair->b->half_height;
    scene->center = basis_inward(axes, pair->offset);
    scene->direction_count = kind == CORE_SEGMENT ? 1 : 3;
    scene->face = vec_all(0);
    scene->is_sliver = false;
    if (kind == CORE_TRIANGLE) {
        set_triangle(scene, pair->a, axes);
    } else if (kind == CORE_SEGMENT) {
        set_direction(scene, 0, basis_inward(axes, pair->a->half_axis));
    } else {
        for (int i = 0; i < 3; i++) {
            scene->directions[i] = basis_inward(axes, pair->a->axes.axis[i]);
            scene->half_lengths[i] = vec_coordinate(pair->a->half_extents, i);
        }
    }
}

static inline int face_count(const curved_scene *scene) {
    return scene->kind == CORE_BOX ? 3 : scene->kind == CORE_TRIANGLE;
}

/* Of a face and the one opposite. */
static inline col_vec face_direction(const curved_scene *scene, int number) {
    return scene->kind == CORE_BOX ? scene->directions[number] : scene->face;
}

/* How far the flat core reaches from its centre along `direction`, in multiples of its length. */
static inline double flat_reach(const curved_scene *scene, col_vec direction) {
    if (scene->kind == CORE_TRIANGLE) {
        const col_vec *corners = scene->corners;
        return greater(vec_dot(corners[0], direction),
                       greater(vec_dot(corners[1], direction), vec_dot(corners[2], direction)));
    }
    double reach = 0;
    for (int i = 0; i < scene->direction_count; i++) {
        reach += scene->half_lengths[i] * fabs(vec_dot(scene->directions[i], direction));
    }
    return reach;
}

static inline double flat_lowest(const curved_scene *scene, col_vec direction) {
    return vec_dot(scene->center, direction) - flat_reach(scene, vec_negate(direction));
}

static inline double curved_reach(const curved_scene *scene, col_vec direction) {
    double along = scene->half_height * direction.y;
    double across = scene->rim_radius * sqrt(off_axis_square(direction));
    return scene->is_cone ? greater(along, across - along) : fabs(along) + across;
}

/* Whether a point in the plane of a face, or within a box, lies inside all the sides. */
static inline bool flat_holds(const curved_scene *scene, col_vec point, double slack) {
    col_vec offset = vec_sub(point, scene->center);
    double beyond = -INFINITY;
    for (int i = 0; i < 3; i++) {
        col_vec direction = scene->directions[i];
        beyond = greater(beyond, scene->kind == CORE_BOX
                                     ? fabs(vec_dot(offset, direction)) - scene->half_lengths[i]
                                     : vec_dot(vec_sub(offset, scene->corners[i]),
                                               vec_cross(direction, scene->face)));
    }
    /* Far past a sliver's tip, a point is still within the slack of both long sides. */
    return beyond <= (scene->is_sliver ? -slack : slack);
}

/* An edge is lowest along the directions that lean toward both of its `inward` vectors. */
typedef struct flat_edge {
    col_vec middle;
    col_vec inward[2]; /* zero where there is no such bound */
} flat_edge;

static inline int edges_per_direction(const curved_scene *scene) {
    return scene->kind == CORE_BOX ? 4 : 1;
}

/* Among a box's parallel edges, the two bits of `which` say on what side of the next axes. */
static inline flat_edge edge_of(const curved_scene *scene, int direction, unsigned which) {
    flat_edge edge = {.middle = scene->center};
    if (scene->kind == CORE_TRIANGLE) {
        col_vec along = scene->directions[direction];
        edge.middle = vec_along(vec_add(edge.middle, scene->corners[direction]), along,
                                scene->half_lengths[direction]);
        edge.inward[0] = vec_cross(scene->face, along);
    }
    for (int i = 0; i < 2 && scene->kind == CORE_BOX; i++) {
        int other = (direction + 1 + i) % 3;
        edge.inward[i] = vec_scale(scene->directions[other], 1 - 2 * (int)(which >> i & 1));
        edge.middle = vec_along(edge.middle, edge.inward[i], -scene->half_lengths[other]);
    }
    return edge;
}

/*
 * The *fixed* directions need no search: the faces', the axis, and across each edge and the axis.
 * A cone has two more for each edge: the normals of its side that lie across that edge.
 */
static inline int fixed_direction_count(const curved_scene *scene) {
    return 1 + face_count(scene) + (scene->is_cone ? 3 : 1) * scene->direction_count;
}

static inline col_vec across_edge(col_vec direction) {
    double sine_squared = off_axis_square(direction);
    if (sine_squared < square(NEGLIGIBLE_LENGTH)) {
        return vec(0, 0, -1);
    }
    return vec_scale(vec(direction.z, 0, -direction.x), 1 / sqrt(sine_squared));
}

/* A direction, along which the curved core lies within `reach` of `middle`. */
typedef struct slab {
    col_vec normal;
    double middle, reach;
} slab;

static inline slab slab_along(const curved_scene *scene, col_vec normal) {
    double ahead = curved_reach(scene, normal);
    double behind = scene->is_cone ? curved_reach(scene, vec_negate(normal)) : ahead;
    return (slab){normal, (ahead - behind) / 2, (ahead + behind) / 2};
}

/* An edge that is steeper than the cone's side has none, and gets the nearest direction. */
static inline col_vec side_normal_across(const curved_scene *cone, col_vec direction,
                                         double sense) {
    col_vec wide = across_edge(direction);
    col_vec up = vec_cross(direction, wide);
    double share = clamp(cone->side.y / up.y, -1, 1);
    double rest_squared = (square(cone->side.x) - square(direction.y)) / square(up.y);
    if (cone->side.y < cone->side.x) { /* each form keeps its digits on one side of that */
        rest_squared = 1 - square(share);
    }
    return vec_unit(vec_along(vec_scale(up, share), wide, sense * sqrt(greater(rest_squared, 0))));
}

static inline slab fixed_slab(const curved_scene *scene, int number) {
    int faces = face_count(scene);
    if (number < faces) {
        return slab_along(scene, face_direction(scene, number));
    }
    if (number == faces) {
        return (slab){vec(0, 1, 0), 0, scene->half_height};
    }
    int edge = number - faces - 1;
    if (!scene->is_cone || edge < scene->direction_count) {
        return (slab){across_edge(scene->directions[edge]), 0, scene->rim_radius};
    }
    edge -= scene->direction_count;
    return slab_along(scene,
                      side_normal_across(scene, scene->directions[edge / 2], edge % 2 ? 1 : -1));
}

/* The gap on the side of a slab that `sense`, 1 or -1, chooses. */
static inline double gap_beyond(const curved_scene *scene, const slab *span, double sense) {
    return flat_lowest(scene, vec_scale(span->normal, sense)) - sense * span->middle - span->reach;
}

#endif
