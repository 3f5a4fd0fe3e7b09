/* Rays against whole shapes: the nearest of their pieces, and where a ray last leaves them. */
#include "core/ray/ray.h"

#include "core/base/work.h"
#include "core/pair/queries.h"
#include "core/ray/leaf_cull.h"
#include "core/ray/triangle_ray.h"
#include "core/shape/compound.h"
#include "core/shape/mesh.h"

/* The nearest piece so far. */
typedef struct ray_search {
    const ray_cast *cast;
    double limit;
    bool hit;
    strike nearest;
    col_piece piece;
    uint64_t order;
    int64_t effort;
    col_status status;
} ray_search;

bool ray_is_valid(const col_ray *ray, int dimensions) {
    bool in_plane = ray->origin.z == 0 && ray->direction.z == 0;
    return isfinite(vec_length_bound(ray->origin)) && ray->max_distance >= 0 &&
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
static bool offer(ray_search *search, const strike *found, double band, uint64_t order) {
    const col_ray *ray = search->cast->ray;
    double margin = tie_margin(ray->origin, found->distance);
    if (found->distance > ray->max_distance + band || found->distance > search->limit + band) {
        return false;
    }
    if (search->hit && found->distance >= search->nearest.distance - margin) {
        bool ties = found->distance <= search->nearest.distance + margin;
        bool preferred =
            found->inside == search->nearest.inside ? order < search->order : found->inside;
        if (!ties || !preferred) {
            return false;
        }
    }
    search->hit = true;
    search->nearest = *found;
    search->order = order;
    search->limit = lesser(search->limit, found->distance + margin);
    return true;
}

static bool strike_convex(ray_search *search, const convex *target, const local_ray *ray,
                          strike *found, double *band) {
    convex origin;
    convex_sphere(&origin, ray->origin, 0, target->planar);
    convex_pair pair = pair_of(&origin, target);
    pair.band = greater(pair.band, ray->band);
    bool hit = convex_raycast(&pair, ray->direction, found);
    search->effort += pair.effort;
    if (pair.out_of_memory) {
        search->status = COL_NO_MEMORY;
    }
    *band = pair.band;
    return hit;
}

static bool strike_triangle(ray_search *search, const col_mesh *mesh, const uint32_t *corners,
                            const local_ray *ray, strike *found) {
    col_vec a = mesh->vertices[corners[0]];
    col_vec b = mesh->vertices[corners[1]];
    col_vec c = mesh->vertices[corners[2]];
    outcome quick = ray_triangle(ray, a, b, c, found);
    if (quick != DECLINED) {
        return quick == HITS;
    }
    frame in_place = {vec_all(0), basis_of(quat_identity())};
    convex triangle;
    convex_triangle(&triangle, &in_place, a, b, c);
    double band;
    bool hit = strike_convex(search, &triangle, ray, found, &band);
    spend_effort(search);
    return hit;
}

static local_ray ray_within(const col_ray *ray, const col_pose *pose, const bounds *target) {
    local_ray local = {vec_sub(ray->origin, pose->position), ray->direction, 0};
    if (!quat_is_identity(pose->rotation)) {
        local.origin = quat_rotate(quat_inverse(pose->rotation), local.origin);
        local.direction = quat_rotate(quat_inverse(pose->rotation), local.direction);
    }
    double extent = bounds_are_endless(target) ? 0 : bounds_magnitude(target);
    local.band =
        touching_band(greater(vec_magnitude(ray->origin), vec_magnitude(pose->position) + extent));
    return local;
}

static void start_walk(tree_walk *walk, const tree *within, const local_ray *ray) {
    bounds origin = bounds_around(ray->origin, vec_all(CULLING_BANDS * ray->band));
    tree_walk_start(walk, within, &(tree_query){TREE_CAST, origin, ray->direction, 0});
}

static void search_mesh(ray_search *search, const col_mesh *mesh, const col_pose *pose,
                        const char *part, uint64_t order) {
    local_ray ray = ray_within(search->cast->ray, pose, &mesh->box);
    tree_walk walk;
    start_walk(&walk, &mesh->tree, &ray);
    uint32_t leaf;
    while (!is_finished(search) && tree_walk_next(&walk, search->limit, &leaf)) {
        const mesh_triangle *triangles = &mesh->triangles[tree_leaf_first(leaf)];
        for (unsigned left = leaf_cull(mesh, triangles, tree_leaf_count(leaf), &ray); left;
             left &= left - 1) {
            const mesh_triangle *triangle = &triangles[__builtin_ctz(left)];
            strike found;
            if (strike_triangle(search, mesh, triangle->corners, &ray, &found) &&
                offer(search, &found, ray.band, order | triangle->number)) {
                search->nearest.normal = quat_rotate(pose->rotation, found.normal);
                search->piece = (col_piece){NULL, part, triangle->number};
            }
        }
        search->effort++;
    }
    search->effort += walk.steps;
}

/* Anything but a compound. */
static void search_part(ray_search *search, const col_shape *target, const col_pose *pose,
                        const char *part, uint64_t order) {
    if (target->type == COL_MESH) {
        search_mesh(search, target->as.mesh, pose, part, order);
    } else {
        convex placed;
        convex_place(&placed, target, pose);
        local_ray ray = {search->cast->ray->origin, search->cast->ray->direction, 0};
        strike found;
        double band;
        if (strike_convex(search, &placed, &ray, &found, &band) &&
            offer(search, &found, band, order)) {
            search->piece = (col_piece){NULL, part, -1};
        }
    }
    spend_effort(search);
}

static void search_compound(ray_search *search, const col_compound *compound,
                            const col_pose *pose) {
    local_ray ray = ray_within(search->cast->ray, pose, &compound->box);
    tree_walk walk;
    start_walk(&walk, &compound->tree, &ray);
    uint32_t leaf;
    while (!is_finished(search) && tree_walk_next(&walk, search->limit, &leaf)) {
        const compound_part *part = &compound->parts[tree_leaf_first(leaf)];
        col_pose placed = pose_compose(pose, &part->shape.pose);
        search_part(search, &part->shape, &placed, part->name, (uint64_t)part->number << 32);
    }
    search->effort += walk.steps;
    spend_effort(search);
}

col_status shape_raycast(const col_shape *target, const col_pose *pose, const ray_cast *cast,
                         col_ray_hit *result) {
    ray_search search = {.cast = cast, .limit = cast->limit, .piece.triangle = -1};
    if (target->type == COL_COMPOUND) {
        search_compound(&search, target->as.compound, pose);
    } else {
        search_part(&search, target, pose, NULL, 0);
    }
    double distance = lesser(search.nearest.distance, cast->ray->max_distance);
    *result = (col_ray_hit){
        .hit = search.hit,
        .inside = search.nearest.inside,
        .distance = distance,
        .point = vec_along(cast->ray->origin, cast->ray->direction, distance),
        .normal = search.nearest.normal,
        .piece = search.piece,
    };
    return search.status;
}

col_status col_raycast(const col_shape *target, const col_ray *ray, col_work *work,
                       col_ray_hit *result) {
    if (target->type == COL_LINE) {
        return COL_UNSUPPORTED;
    }
    if (!ray_is_valid(ray, target->dimensions)) {
        return COL_INVALID;
    }
    return shape_raycast(target, &target->pose, &(ray_cast){ray, ray->max_distance, false, work},
                         result);
}
