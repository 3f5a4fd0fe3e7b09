/* Measures the gaps from a flat core's corners and edges to a cylinder or cone. */
#include "core/pair/curved_gap.h"

#include "core/base/cpu.h"

/* Newton's steps take four or so, but creep where an edge passes near the end of a thin oval. */
enum { MOST_STEPS = 64 };

/* They end at this share of the slope, since each doubles the digits that are right. */
#define LAST_STEP 1e-8

/* A normal with a steeper slope than this is the fixed direction across the edge. */
#define STEEPEST_SLOPE 1e15

/* Turns a normal just enough to choose between the ends of an edge that is square to it. */
#define NUDGE 1e-7

/* A bit for each axis of a box or segment, set on its far side; a triangle's are numbered. */
static inline unsigned lowest_corner(const curved_scene *scene, col_vec direction) {
    if (scene->kind == CORE_TRIANGLE) {
        double first = vec_dot(scene->corners[0], direction);
        double second = vec_dot(scene->corners[1], direction);
        double third = vec_dot(scene->corners[2], direction);
        return third < lesser(first, second) ? 2 : second < first;
    }
    unsigned corner = 0;
    for (int i = 0; i < scene->direction_count; i++) {
        corner |= (unsigned)(vec_dot(scene->directions[i], direction) < 0) << i;
    }
    return corner;
}

static inline col_vec corner_of(const curved_scene *scene, unsigned corner) {
    if (scene->kind == CORE_TRIANGLE) {
        return vec_add(scene->center, scene->corners[corner]);
    }
    col_vec point = scene->center;
    for (int i = 0; i < scene->direction_count; i++) {
        double side = 2 * (int)(corner >> i & 1) - 1;
        point = vec_along(point, scene->directions[i], side * scene->half_lengths[i]);
    }
    return point;
}

/* The middle of what lies farthest along a unit direction: a point, an end or a line. */
static inline col_vec curved_farthest(const curved_scene *scene, col_vec normal) {
    double sine = sqrt(off_axis_square(normal));
    if (scene->is_cone && 2 * scene->half_height * normal.y > scene->rim_radius * sine) {
        return vec(0, scene->half_height, 0);
    }
    double spread = sine > DBL_EPSILON ? scene->rim_radius / sine : 0;
    double height = fabs(normal.y) > DBL_EPSILON ? copysign(scene->half_height, normal.y) : 0;
    return vec(normal.x * spread, scene->is_cone ? -scene->half_height : height, normal.z * spread);
}

/* The lowest corner, or where the lowest edge passes the plane of the axis and the normal. */
static inline col_vec flat_facing(const curved_scene *scene, col_vec normal) {
    col_vec aside = vec(normal.z, 0, -normal.x);
    col_vec left = corner_of(scene, lowest_corner(scene, vec_along(normal, aside, NUDGE)));
    col_vec right = corner_of(scene, lowest_corner(scene, vec_along(normal, aside, -NUDGE)));
    double share = vec_dot(left, aside) / vec_dot(vec_sub(left, right), aside);
    return vec_between(left, right, clamp(share, 0, 1));
}

static inline bool curved_holds(const curved_scene *scene, col_vec point, double slack) {
    col_vec from_rim =
        vec(sqrt(off_axis_square(point)) - scene->rim_radius, point.y + scene->half_height, 0);
    double beyond = greater(from_rim.x, vec_dot(from_rim, scene->side));
    return greater(beyond, fabs(point.y) - scene->half_height) <= slack;
}

FOR_EACH_CPU __attribute__((flatten)) static void find_point(gap_search *search) {
    const curved_scene *scene = search->scene;
    col_vec across = vec_scale(search->normal, search->width);
    col_vec point = curved_farthest(scene, search->normal);
    col_vec opposite = vec_add(point, across);
    bool is_level = scene->kind != CORE_TRIANGLE || fabs(vec_dot(vec_sub(opposite, scene->center),
                                                                 scene->face)) <= search->tolerance;
    search->has_point =
        scene->kind != CORE_SEGMENT && is_level && flat_holds(scene, opposite, search->tolerance);
    if (!search->has_point) {
        point = vec_sub(flat_facing(scene, search->normal), across);
        search->has_point = curved_holds(scene, point, search->tolerance);
    }
    search->on_curved = point;
}

/*
 * `width` is the gap to `on_flat` alone, which other parts of the flat core may narrow. Near its
 * top the gap is too flat to choose by, so one with points at both ends wins a tie.
 */
static inline bool offer(gap_search *search, col_vec normal, double width, col_vec on_flat,
                         bool is_on_both) {
    double overreach = vec_dot(on_flat, normal) - flat_lowest(search->scene, normal);
    bool has_point = is_on_both && overreach <= search->tolerance;
    double favour = 2 * search->tolerance * (has_point - search->has_point);
    if (!(width - overreach + favour > search->width)) {
        return false;
    }
    search->normal = normal;
    search->width = width - overreach;
    search->has_point = has_point;
    search->on_curved = vec_along(on_flat, normal, -width);
    return gap_is_proved(search);
}

/* A corner that is nearest to an end is left to the fixed directions. */
static inline bool try_corner(gap_search *search, unsigned number) {
    const curved_scene *scene = search->scene;
    col_vec corner = corner_of(scene, number);
    double from_axis = sqrt(off_axis_square(corner));
    col_vec outward =
        from_axis > NEGLIGIBLE_LENGTH ? vec_scale(off_axis(corner), 1 / from_axis) : vec(1, 0, 0);
    /* In the profile, from each end of the side. */
    col_vec from_bottom = vec(from_axis - scene->rim_radius, corner.y + scene->half_height, 0);
    col_vec from_top =
        vec(scene->is_cone ? from_axis : from_bottom.x, corner.y - scene->half_height, 0);
    double below = vec_dot(from_bottom, vec_right(scene->side));
    double above = -vec_dot(from_top, vec_right(scene->side));
    bool is_beside = greater(below, above) <= search->tolerance;
    col_vec from_end = below > above ? from_bottom : from_top;
    if (is_beside || from_end.x < 0) {
        double width = vec_dot(from_end, scene->side);
        return width + 2 * search->tolerance > search->width &&
               offer(search, spun_to(scene->side, outward), width, corner, is_beside);
    }
    double width = vec_length(from_end);
    return offer(search, spun_to(vec_scale(from_end, 1 / width), outward), width, corner, true);
}

/*
 * Seen along an edge, the edge is a point and a rim is an oval. The point lies `x` along the oval's
 * long axis, and `y` above it. The normals of its upper half are (slope, 1), made unit.
 */
typedef struct oval_view {
    double x, y;
    double flatness;  /* the short half axis over the long one, squared */
    double focal;     /* the long half axis, times one less the flatness */
    double low, high; /* the slopes for which this edge is the lowest part of its core */
} oval_view;

/* The root below lies no lower than that of a simpler function which is nowhere greater. */
static inline double least_slope(const oval_view *view) {
    if (view->y > 0) {
        return (view->x - view->focal) / view->y;
    }
    double room = square(view->focal) - square(view->x);
    return room > 0 ? view->x * sqrt(view->flatness / room) : INFINITY;
}

/*
 * The gap grows with the slope as x - y s - focal s / sqrt(s^2 + flatness) does. That is convex,
 * so from the low end Newton's steps reach its first root without passing it, or show it has none.
 */
static inline bool find_slope(gap_search *search, const oval_view *view, double *found) {
    double slope = greater(least_slope(view), view->low);
    for (int step = 0; step < MOST_STEPS; step++) {
        if (!(slope <= view->high)) {
            return false;
        }
        double squared = square(slope) + view->flatness;
        double root = sqrt(squared);
        double growth = (view->x - view->y * slope) * root - view->focal * slope;
        double falloff = view->y * squared * root + view->focal * view->flatness;
        if (!(falloff > 0) || (growth < 0 && slope == view->low)) {
            return false;
        }
        double change = growth * squared / falloff;
        slope += greater(change, 0);
        if (change <= LAST_STEP * slope || growth <= DBL_EPSILON * view->x * root) {
            *found = slope;
            return true;
        }
    }
    search->gave_up = true;
    return false;
}

/* Keeps the slopes for which slope * `rate` + `start` is not negative. */
static inline void bound_slopes(oval_view *view, double rate, double start) {
    double limit = -start / rate;
    double barrier = copysign(DBL_MAX, rate);
    view->low = greater(lesser(barrier, limit), view->low);
    view->high = lesser(greater(barrier, limit), view->high);
}

/* `wide` and `up` are the oval's axes, each toward the quarter that is to be tried. */
static inline bool try_rim(gap_search *search, int number, const flat_edge *edge, col_vec wide,
                           col_vec up) {
    const curved_scene *scene = search->scene;
    col_vec direction = scene->directions[number];
    double rim_height = copysign(scene->half_height, scene->is_cone ? -1 : up.y);
    oval_view view = {.x = vec_dot(edge->middle, wide),
                      .y = vec_dot(edge->middle, up) - rim_height * up.y,
                      .flatness = square(direction.y) + square(DBL_EPSILON),
                      .focal = scene->rim_radius * square(up.y),
                      .high = STEEPEST_SLOPE};
    for (int i = 0; i < lesser(face_count(scene), 2); i++) {
        bound_slopes(&view, vec_dot(edge->inward[i], wide), vec_dot(edge->inward[i], up));
    }
    double slope;
    if (!find_slope(search, &view, &slope)) {
        return false;
    }
    double cosine = 1 / sqrt(1 + square(slope));
    double root = sqrt(square(slope) + view.flatness);
    double width = (view.x * slope + view.y - scene->rim_radius * root) * cosine;
    col_vec leaning = vec_along(up, wide, slope);
    col_vec rim = vec_scale(off_axis(leaning), scene->rim_radius / root);
    rim.y = rim_height;
    if (scene->is_cone && scene->half_height * leaning.y > vec_dot(rim, leaning)) {
        return false; /* the tip is in the way */
    }
    double along = vec_dot(vec_sub(rim, edge->middle), direction);
    bool is_on_edge = fabs(along) <= scene->half_lengths[number] + search->tolerance;
    return offer(search, vec_scale(leaning, cosine), width,
                 vec_along(edge->middle, direction, along), is_on_edge);
}

static inline bool try_tip(gap_search *search, int number, const flat_edge *edge) {
    const curved_scene *cone = search->scene;
    col_vec direction = cone->directions[number];
    col_vec from_tip = vec_sub(edge->middle, vec(0, cone->half_height, 0));
    col_vec away = vec_across(vec_across(from_tip, direction), direction);
    double width = vec_length(away);
    if (width <= search->tolerance ||
        2 * cone->half_height * away.y < cone->rim_radius * sqrt(off_axis_square(away))) {
        return false;
    }
    double along = -vec_dot(from_tip, direction);
    return offer(search, vec_scale(away, 1 / width), width,
                 vec_along(edge->middle, direction, along),
                 fabs(along) <= cone->half_lengths[number] + search->tolerance);
}

/* The nearer half of the outline first. The other matters only to cores that meet. */
static inline bool try_edge(gap_search *search, int number, unsigned which, bool both_halves) {
    const curved_scene *scene = search->scene;
    flat_edge edge = edge_of(scene, number, which);
    col_vec wide = across_edge(scene->directions[number]);
    col_vec up = vec_cross(scene->directions[number], wide);
    wide = vec_scale(wide, copysign(1, vec_dot(edge.middle, wide)));
    double rims_height = scene->is_cone ? -scene->half_height : 0;
    up = vec_scale(up, copysign(1, vec_dot(edge.middle, up) - rims_height * up.y));
    return try_rim(search, number, &edge, wide, up) ||
           (scene->is_cone && try_tip(search, number, &edge)) ||
           (both_halves && try_rim(search, number, &edge, wide, vec_negate(up)));
}

static inline bool try_facing(gap_search *search) {
    const curved_scene *scene = search->scene;
    unsigned corner = lowest_corner(scene, search->normal);
    if (try_corner(search, corner)) {
        return true;
    }
    unsigned sides = corner | corner << 3;
    for (int i = 0; i < scene->direction_count; i++) {
        if (try_edge(search, i, sides >> (i + 1) & 3, false)) {
            return true;
        }
    }
    return false;
}

static inline void try_all(gap_search *search) {
    const curved_scene *scene = search->scene;
    unsigned corner_count = scene->kind == CORE_TRIANGLE ? 3 : 1U << scene->direction_count;
    for (unsigned corner = 0; corner < corner_count; corner++) {
        if (try_corner(search, corner)) {
            return;
        }
    }
    for (int i = 0; i < scene->direction_count; i++) {
        for (int which = 0; which < edges_per_direction(scene); which++) {
            if (try_edge(search, i, (unsigned)which, true)) {
                return;
            }
        }
    }
}

gap_search gap_search_from(const curved_scene *scene, double tolerance, col_vec normal,
                           double width) {
    gap_search search = {scene, tolerance, normal, width, .has_point = false};
    find_point(&search);
    return search;
}

FOR_EACH_CPU __attribute__((flatten)) static void finish(gap_search *search) {
    if (!try_facing(search)) {
        try_all(search);
    }
}

void gap_search_finish(gap_search *search) {
    if (!gap_is_proved(search)) {
        finish(search);
    }
}
