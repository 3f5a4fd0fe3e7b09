/* Rays against whole shapes: the nearest hit among their pieces, or any hit. */
#include "core/ray/ray.h"

#include "core/base/cpu.h"
#include "core/base/work.h"
#include "core/pair/queries.h"
#include "core/ray/leaf_sieve.h"
#include "core/ray/mesh_sight.h"
#include "core/ray/triangle_ray.h"
#include "core/shape/mesh.h"

/* Beyond all that shapes can reach, and well within the range of the trees' floats. */
#define FARTHEST_ORIGIN (1000 * COL_MAX_COORDINATE)

/* The nearest piece so far. */
typedef struct ray_search {
    const ray_cast *cast;
    double limit;
    bool hit;
    strike nearest;
    bool back;
    col_piece piece;
    uint64_t order;
    int64_t effort;
    col_status status;
} ray_search;

/* A shape, or one of its pieces, as a hit would report it. */
typedef struct target_label {
    col_piece piece;
    uint64_t order;
} target_label;

bool ray_is_valid(const col_ray *ray, int dimensions) {
    bool in_plane = ray->origin.z == 0 && ray->direction.z == 0;
    return vec_length_bound(ray->origin) <= FARTHEST_ORIGIN && ray->max_distance >= 0 &&
           fabs(vec_square(ray->direction) - 1) <= PARALLEL && (dimensions == 3 || in_plane);
}

tree_query ray_query(col_vec origin, col_vec direction) {
    double margin = CULLING_BANDS * touching_band(vec_magnitude(origin));
    return (tree_query){TREE_CAST, bounds_around(origin, vec_all(margin)), direction, 0};
}

static bool is_finished(const ray_search *search) {
    return search->status != COL_OK || (search->hit && search->cast->any);
}

static void spend_effort(ray_search *search) {
    if (search->status == COL_OK && !work_spend(search->cast->work, search->effort)) {
        search->status = COL_TOO_COMPLEX;
    }
    search->effort = 0;
}

/* True if this piece is now the nearest. A ray that ends within the band of a surface hits it. */
static bool offer(ray_search *search, const strike *found, double band, const target_label *label) {
    const col_ray *ray = search->cast->ray;
    double margin = tie_margin(ray->origin, found->distance);
    if (found->distance > ray->max_distance + band || found->distance > search->limit + band) {
        return false;
    }
    if (search->hit && found->distance >= search->nearest.distance - margin) {
        bool ties = found->distance <= search->nearest.distance + margin;
        bool preferred =
            found->inside == search->nearest.inside ? label->order < search->order : found->inside;
        if (!ties || !preferred) {
            return false;
        }
    }
    search->hit = true;
    search->nearest = *found;
    search->back = false;
    search->piece = label->piece;
    search->order = label->order;
    search->limit = lesser(search->limit, found->distance + margin);
    return true;
}

static bool strike_convex(ray_search *search, const convex *target, const local_ray *ray,
                          strike *found, double *band) {
    convex origin;
    convex_sphere(&origin, ray->origin, 0, target->planar);
    convex_pair pair = pair_within(&origin, target, search->cast->work);
    pair.band = greater(pair.band, ray->band);
    bool hit = convex_raycast(&pair, ray->direction, found);
    search->effort += pair.effort - pair.paid;
    if (pair.status != COL_OK) {
        search->status = pair.status;
    }
    *band = pair.band;
    return hit;
}

NOT_INLINED static bool strike_near_edge(ray_search *search, const col_vec *corners,
                                         const local_ray *ray, strike *found) {
    convex placed;
    convex_triangle_at(&placed, vec_all(0), corners[0], corners[1], corners[2]);
    double band;
    bool hit = strike_convex(search, &placed, ray, found, &band);
    spend_effort(search);
    return hit;
}

/* A composite as a ray passes through it. */
typedef struct ray_passage {
    ray_search *search;
    const col_pose *pose;
    local_ray ray;
    target_label label;
} ray_passage;

/* Whether a ray comes at the triangle from behind. One that runs along it does not. */
static bool meets_back(const col_vec *corners, col_vec direction) {
    col_vec front = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
    return vec_dot(front, direction) > PARALLEL * vec_length_bound(front);
}

static inline void search_triangle(const ray_passage *through, const col_vec *corners,
                                   uint32_t number) {
    ray_search *search = through->search;
    const local_ray *ray = &through->ray;
    strike found;
    outcome quick = ray_triangle(ray, corners[0], corners[1], corners[2], &found);
    bool hit = quick == DECLINED ? strike_near_edge(search, corners, ray, &found) : quick == HITS;
    target_label label = {{NULL, through->label.piece.part, number}, through->label.order | number};
    if (hit && offer(search, &found, ray->band, &label)) {
        search->back = meets_back(corners, ray->direction);
        search->nearest.normal = quat_rotate(through->pose->rotation, found.normal);
    }
}

/* The same as search_composite, but it sieves a leaf's triangles together. */
FOR_EACH_CPU __attribute__((noinline, flatten)) static void search_mesh(ray_search *search,
                                                                        const col_mesh *mesh,
                                                                        const col_pose *pose,
                                                                        const target_label *label) {
    local_ray ray = ray_within(search->cast->ray, pose, mesh->whole.extent);
    ray_passage through = {search, pose, ray, *label};
    tree_walk walk;
    tree_walk_start_ray(&walk, &mesh->tree, ray.origin, CULLING_BANDS * ray.band, ray.direction);
    uint32_t leaf;
    while (!is_finished(search) && tree_walk_next(&walk, search->limit, &leaf)) {
        const mesh_triangle *triangles = mesh_leaf(mesh, leaf);
        unsigned possible = leaf_sieve(mesh, leaf, &through.ray, search->limit).possible;
        for (unsigned left = possible; left; left &= left - 1) {
            const mesh_triangle *triangle = &triangles[__builtin_ctz(left)];
            const col_vec corners[3] = {mesh_corner(triangle, 0), mesh_corner(triangle, 1),
                                        mesh_corner(triangle, 2)};
            search_triangle(&through, corners, triangle->number);
        }
        search->effort++;
    }
    search->effort += walk.steps;
}

FOR_EACH_CPU __attribute__((noinline, flatten)) static void
search_convex(ray_search *search, const col_shape *target, const col_pose *pose,
              const target_label *label, uint16_t hidden_sides) {
    convex placed;
    convex_place(&placed, target, pose);
    placed.hidden_sides = hidden_sides;
    local_ray ray = {search->cast->ray->origin, search->cast->ray->direction, 0};
    strike found;
    double band;
    if (strike_convex(search, &placed, &ray, &found, &band)) {
        offer(search, &found, band, label);
    }
}

static void search_shape(ray_search *search, const col_shape *target, const col_pose *pose,
                         const target_label *label, uint16_t hidden_sides);

typedef struct ray_walk {
    piece_walk walk;
    ray_passage through;
} ray_walk;

FOR_EACH_CPU __attribute__((flatten)) static void search_piece(piece_walk *walk,
                                                               const composite_piece *piece) {
    const ray_passage *through = &((ray_walk *)walk)->through;
    if (piece->shape) {
        col_pose placed = pose_compose(through->pose, &piece->shape->pose);
        target_label label = {piece_label(through->label.piece, piece),
                              through->label.order | piece->order};
        search_shape(through->search, piece->shape, &placed, &label, piece->hidden_sides);
    } else {
        search_triangle(through, piece->corners, (uint32_t)piece->number);
    }
    through->search->effort += walk->steps;
    walk->steps = 0;
    spend_effort(through->search);
    walk->limit = through->search->limit;
    walk->finished = is_finished(through->search);
}

FOR_EACH_CPU NOT_INLINED static void search_composite(ray_search *search, const col_shape *target,
                                                      const col_pose *pose,
                                                      const target_label *label) {
    local_ray ray = ray_within(search->cast->ray, pose, composite_extent(target));
    bounds start = bounds_around(ray.origin, vec_all(CULLING_BANDS * ray.band));
    ray_walk state = {{search_piece,
                       {TREE_CAST, start, ray.direction, 0},
                       search->limit,
                       false,
                       0,
                       CLEAR_BANDS * ray.band,
                       false},
                      {search, pose, ray, *label}};
    composite_walk(target, &state.walk);
    search->effort += state.walk.steps;
}

static void search_shape(ray_search *search, const col_shape *target, const col_pose *pose,
                         const target_label *label, uint16_t hidden_sides) {
    if (shape_is_plain_mesh(target)) {
        search_mesh(search, target->as.mesh, pose, label);
    } else if (shape_is_composite(target)) {
        search_composite(search, target, pose, label);
    } else {
        search_convex(search, target, pose, label, hidden_sides);
    }
    spend_effort(search);
}

col_status shape_raycast(const col_shape *target, const col_pose *pose, const ray_cast *cast,
                         col_ray_hit *result) {
    target_label whole = {.piece = {NULL, unnamed_part_of(target), -1}};
    /* With every member given, so that the compiler makes no call to clear it. */
    ray_search search = {.cast = cast,
                         .limit = cast->limit,
                         .hit = false,
                         .nearest = {0, vec_all(0), false},
                         .back = false,
                         .piece = {NULL, NULL, -1},
                         .order = 0,
                         .effort = 0,
                         .status = COL_OK};
    search_shape(&search, target, pose, &whole, 0);
    double distance = lesser(search.nearest.distance, cast->ray->max_distance);
    *result = (col_ray_hit){
        .hit = search.hit,
        .inside = search.nearest.inside,
        .back = search.back,
        .distance = distance,
        .point = vec_along(cast->ray->origin, cast->ray->direction, distance),
        .normal = search.nearest.normal,
        .piece = search.piece,
    };
    return search.status;
}

NOT_INLINED static col_status search_for_any(const col_shape *target, const col_pose *pose,
                                             const col_ray *ray, col_work *work, bool *hit) {
    col_ray_hit found;
    col_status status =
        shape_raycast(target, pose, &(ray_cast){ray, ray->max_distance, true, work}, &found);
    *hit = found.hit;
    return status;
}

col_status shape_raycast_any(const col_shape *target, const col_pose *pose, const col_ray *ray,
                             col_work *work, bool *hit) {
    if (shape_is_plain_mesh(target)) {
        int64_t effort;
        outcome found = mesh_sight(target->as.mesh, pose, ray, &effort);
        *hit = found == HITS;
        if (found != DECLINED) {
            return work_spend(work, effort) ? COL_OK : COL_TOO_COMPLEX;
        }
    }
    return search_for_any(target, pose, ray, work, hit);
}

static col_status check_ray(const col_shape *target, const col_ray *ray) {
    if (target->type == COL_LINE) {
        return COL_UNSUPPORTED;
    }
    return ray_is_valid(ray, target->dimensions) ? COL_OK : COL_INVALID;
}

__attribute__((flatten)) col_status col_raycast(const col_shape *target, const col_ray *ray,
                                                col_work *work, col_ray_hit *result) {
    col_status status = check_ray(target, ray);
    ray_cast cast = {ray, ray->max_distance, false, work};
    return status == COL_OK ? shape_raycast(target, &target->pose, &cast, result) : status;
}

__attribute__((flatten)) col_status col_raycast_any(const col_shape *target, const col_ray *ray,
                                                    col_work *work, bool *hit) {
    col_status status = check_ray(target, ray);
    return status == COL_OK ? shape_raycast_any(target, &target->pose, ray, work, hit) : status;
}
