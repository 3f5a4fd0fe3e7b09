/* Queries about shapes that the request brings with it. */
#include "api/routes/call.h"
#include "api/routes/handlers/query.h"
#include "api/schema/geometry.h"
#include "api/schema/shape.h"
#include "api/schema/write_results.h"

static const shape_rules plain;
static const shape_rules with_lines = {.allow_line = true};

/* The first shape that tells decides, then the first vector. What disagrees is refused later. */
static void choose_dimensions(field query, field first, field second) {
    static const char *const vectors[] = {"origin", "motion_a", "motion_b", NULL};
    int dimensions = shape_dimensions(first.node);
    if (dimensions == 0) {
        dimensions = shape_dimensions(second.node);
    }
    for (const char *const *key = vectors; dimensions == 0 && *key; key++) {
        dimensions = vector_dimensions(optional(&query, *key).node);
    }
    query.reader->dimensions = dimensions != 0 ? dimensions : 3;
}

static bool read_pair(field query, shape_rules rules, col_shape *a, col_shape *b) {
    field first = needed(&query, "a");
    field second = needed(&query, "b");
    choose_dimensions(query, first, second);
    return read_shape(first, rules, a) && read_shape(second, rules, b);
}

static bool answer_contact(field query) {
    col_shape a, b;
    col_contact_result contact;
    if (!read_pair(query, plain, &a, &b) ||
        !check_status(query, col_contact(&a, &b, &budget_of(query)->work, &contact))) {
        return false;
    }
    write_contact(results_of(call_of(query)), &contact);
    return true;
}

static bool answer_collide(field query) {
    col_shape a, b;
    col_collision collision = {0};
    if (!read_pair(query, with_lines, &a, &b) ||
        !check_status(query, col_collide(&a, &b, &budget_of(query)->work, &collision))) {
        return false;
    }
    write_bool(&call_of(query)->out, "overlap", collision.overlap);
    write_bool(&call_of(query)->out, "touching", collision.touching);
    return true;
}

static bool answer_sweep(field query) {
    col_shape a, b;
    col_vec motion_a = {0};
    col_vec motion_b = {0};
    col_sweep_hit hit;
    if (!read_pair(query, plain, &a, &b) || !read_vector(optional(&query, "motion_a"), &motion_a) ||
        !read_vector(optional(&query, "motion_b"), &motion_b) ||
        !check_status(query,
                      col_sweep(&a, &motion_a, &b, &motion_b, &budget_of(query)->work, &hit))) {
        return false;
    }
    write_sweep_hit(results_of(call_of(query)), &hit);
    return true;
}

static bool answer_raycast(field query) {
    field target = needed(&query, "target");
    choose_dimensions(query, target, target);
    col_shape shape;
    col_ray ray;
    col_ray_hit hit;
    if (!read_shape(target, plain, &shape) || !read_ray(query, &ray) ||
        !check_status(query, col_raycast(&shape, &ray, &budget_of(query)->work, &hit))) {
        return false;
    }
    write_ray_hit(results_of(call_of(query)), &hit);
    return true;
}

static bool check_is_convex(field value, const col_shape *shape) {
    static const char *const kinds[] = {[COL_COMPOUND] = "a compound",
                                        [COL_CONCAVE_POLYGON] = "a concave polygon",
                                        [COL_POLYLINE] = "a polyline",
                                        [COL_TILES] = "a grid of tiles"};
    const char *kind = shape->type <= COL_TILES ? kinds[shape->type] : NULL;
    return !kind || refuse(value,
                           "is %s, which has no single common region in 2D. Intersect its convex "
                           "parts one by one, or use `contact`.",
                           kind);
}

static bool answer_region(field query, const col_shape *a, const col_shape *b) {
    api_call *call = call_of(query);
    if (!check_is_convex(needed(&query, "a"), a) || !check_is_convex(needed(&query, "b"), b) ||
        !check_status(query, col_intersect_2d(a, b, &call->budget.work, &call->lists.region))) {
        return false;
    }
    write_region(results_of(call), &call->lists.region);
    return true;
}

bool answer_intersection(field query, const col_shape *a, const col_shape *b,
                         const col_approach *approach) {
    if (query.reader->dimensions == 2) {
        return answer_region(query, a, b);
    }
    col_intersection intersection;
    if (!check_status(query,
                      col_intersect(a, b, approach, &budget_of(query)->work, &intersection))) {
        return false;
    }
    write_intersection(results_of(call_of(query)), &intersection);
    return true;
}

static bool read_velocity(field value, col_vec *velocity) {
    return check_3d_only(value) && read_vector(value, velocity);
}

static bool answer_intersect(field query) {
    col_shape a = {0};
    col_shape b = {0};
    col_approach approach = col_approach_default();
    return read_pair(query, with_lines, &a, &b) &&
           read_velocity(optional(&query, "velocity_a"), &approach.velocity_a) &&
           read_velocity(optional(&query, "velocity_b"), &approach.velocity_b) &&
           read_timing(query, &approach) && answer_intersection(query, &a, &b, &approach);
}

const api_query pair_contact = {"contact", answer_contact, {"a", "b"}};
const api_query pair_collide = {"collide", answer_collide, {"a", "b"}};
const api_query pair_sweep = {"sweep", answer_sweep, {"a", "b", "motion_a", "motion_b"}};
const api_query pair_raycast = {"raycast", answer_raycast, {"target", RAY_MEMBERS}};
const api_query pair_intersect = {
    "intersect", answer_intersect, {"a", "b", "velocity_a", "velocity_b", TIMING_MEMBERS}};
