/* collide, contact and sweep of a segment, triangle or box with a cylinder or cone. */
#include "core/base/cpu.h"
#include "core/pair/approach.h"
#include "core/pair/curved_gap.h"
#include "core/pair/cylinder_overlap.h"
#include "core/pair/polish.h"

enum { GAP_EFFORT = 8 };

/* An overlap is proved to this many bands deep, and a miss to as many wide. */
#define SUNK_BANDS 4

static inline gap_search widest_fixed_gap(const convex_pair *pair, const curved_scene *scene) {
    core_gap widest = {vec(0, 1, 0), -INFINITY};
    for (int i = 0; i < fixed_direction_count(scene); i++) {
        slab span = fixed_slab(scene, i);
        double ahead = gap_beyond(scene, &span, 1);
        double behind = gap_beyond(scene, &span, -1);
        if (greater(ahead, behind) > widest.width) {
            widest = (core_gap){vec_scale(span.normal, copysign(1, ahead - behind)),
                                greater(ahead, behind)};
        }
    }
    return gap_search_from(scene, gap_tolerance(pair, widest.width), widest.normal, widest.width);
}

static inline gap_search widest_gap(convex_pair *pair, const curved_scene *scene) {
    gap_search search = widest_fixed_gap(pair, scene);
    gap_search_finish(&search);
    pair->effort += GAP_EFFORT;
    return search;
}

/* `offset` is the pair's, at the time of the search. */
static inline void report(convex_pair *pair, col_vec offset, const gap_search *search,
                          separation *result) {
    const basis *axes = &pair->b->axes;
    col_vec normal = basis_outward(axes, search->normal);
    if (search->has_point) {
        *result =
            separation_of(pair, search->width, normal, basis_outward(axes, search->on_curved));
        return;
    }
    col_vec start = pair->offset;
    pair->offset = offset;
    separation_by_exit(pair, normal, -search->width, result);
    pair->offset = start;
}

outcome contact_with_curved(convex_pair *pair, separation *result) {
    curved_scene scene;
    scene_set(&scene, pair, pair->a->kind, pair->b->kind == CORE_CONE);
    gap_search search = widest_gap(pair, &scene);
    if (search.gave_up) {
        return DECLINED;
    }
    report(pair, pair->offset, &search, result);
    return HITS;
}

static inline bool can_shrink(const curved_scene *scene, double margin) {
    return lesser(scene->rim_radius, scene->half_height) > 2 * margin;
}

/* The point of a segment or box that is nearest to `point`. */
static inline col_vec flat_nearest(const curved_scene *scene, col_vec point) {
    col_vec offset = vec_sub(point, scene->center);
    col_vec nearest = scene->center;
    for (int i = 0; i < scene->direction_count; i++) {
        double half = scene->half_lengths[i];
        nearest = vec_along(nearest, scene->directions[i],
                            clamp(vec_dot(offset, scene->directions[i]), -half, half));
    }
    return nearest;
}

static inline col_vec cylinder_nearest(const curved_scene *scene, col_vec point, double margin) {
    double share = lesser((scene->rim_radius - margin) / sqrt(off_axis_square(point)), 1);
    double half = scene->half_height - margin;
    return vec(point.x * share, clamp(point.y, -half, half), point.z * share);
}

/* Steps from each core to the other's nearest point, which settles all but the close calls. */
static inline relation collide_roughly(const convex_pair *pair, const curved_scene *scene,
                                       double margin) {
    col_vec on_cylinder = vec_all(0);
    for (int step = 0; step < 2; step++) {
        col_vec on_flat = flat_nearest(scene, on_cylinder);
        on_cylinder = cylinder_nearest(scene, on_flat, margin);
        col_vec away = vec_sub(on_flat, on_cylinder);
        double clear = flat_lowest(scene, away) - curved_reach(scene, away);
        double length_squared = vec_square(away);
        bool is_sunk = length_squared <= square(pair->radius);
        bool is_apart = clear * fabs(clear) > square(pair->radius + margin) * length_squared;
        if (is_sunk | is_apart) {
            return (relation)(SUNK * is_sunk);
        }
    }
    return UNDECIDED;
}

/* Only for a cylinder. */
static inline relation collide_quickly(const convex_pair *pair, core_kind kind) {
    curved_scene scene;
    double margin = CLEAR_BANDS * pair->band;
    scene_set(&scene, pair, kind, false);
    if (pair->radius < 0 || !can_shrink(&scene, margin)) {
        return UNDECIDED;
    }
    relation found = kind == CORE_TRIANGLE ? UNDECIDED : collide_roughly(pair, &scene, margin);
    if (found != UNDECIDED || pair->radius > 0) {
        return found;
    }
    if (!scene_overlaps(&scene, margin)) {
        return APART;
    }
    return scene_overlaps(&scene, -margin) ? SUNK : UNDECIDED;
}

/* The part of a motion that no fixed direction rules out. */
typedef struct time_window {
    double opens; /* when the last of their gaps closes */
    col_vec normal;
    double earliest, latest; /* with a margin */
} time_window;

static inline bool find_window(const convex_pair *pair, const curved_scene *scene, col_vec motion,
                               time_window *open) {
    double margin = SUNK_BANDS * pair->band;
    for (int i = 0; i < fixed_direction_count(scene); i++) {
        slab span = fixed_slab(scene, i);
        double rate = vec_dot(span.normal, motion);
        double sense = -copysign(1, rate);
        double slowness = 1 / (fabs(rate) + NEGLIGIBLE_LENGTH);
        double before = gap_beyond(scene, &span, sense) - pair->radius;
        double through = pair->radius - gap_beyond(scene, &span, -sense);
        if (before * slowness > open->opens) {
            open->opens = before * slowness;
            open->normal = vec_scale(span.normal, sense);
        }
        open->earliest = greater(open->earliest, (before - margin) * slowness);
        open->latest = lesser(open->latest, (through + margin) * slowness);
        if (open->earliest > open->latest) {
            return false;
        }
    }
    return true;
}

static inline bool goes_on_to_overlap(convex_pair *pair, curved_scene *scene, col_vec motion,
                                      col_vec normal, double time) {
    if (pair_is_round(pair)) {
        return cuts_ball(pair, normal, motion, time);
    }
    double lapse = (pair->radius + CLEAR_BANDS * pair->band) / -vec_dot(normal, motion);
    scene->center = vec_along(scene->center, motion, lapse);
    if (!(lapse > 0 && time + lapse <= 1)) {
        return false;
    }
    if (scene->is_cone) {
        gap_search later = widest_gap(pair, scene);
        return !later.gave_up && later.width < -SUNK_BANDS * pair->band;
    }
    return scene_overlaps(scene, -SUNK_BANDS * pair->band);
}

/* Newton's method on the distance, as in sweep_by_nearest, from a search at `time`. */
static inline outcome close_in(convex_pair *pair, curved_scene *scene, col_vec motion, double limit,
                               gap_search *search, double *time) {
    for (int step = 0; step < MAX_NEWTON_STEPS && !search->gave_up; step++) {
        double distance = search->width - pair->radius;
        if (*time == 0 && distance <= SUNK_BANDS * pair->band) {
            return DECLINED;
        }
        if (distance <= 4 * search->tolerance) {
            return step == 0 || search->has_point ? HITS : DECLINED;
        }
        double closing = -vec_dot(search->normal, motion);
        double left = distance - greater(closing, 0) * (limit - *time);
        if (left > 0) {
            return left > SUNK_BANDS * pair->band ? MISSES : DECLINED;
        }
        *time += distance / closing;
        scene->center = vec_along(scene->center, motion, distance / closing);
        search->width = pair->radius;
        search->has_point = false;
        gap_search_finish(search);
        pair->effort += GAP_EFFORT;
    }
    return DECLINED;
}

static inline outcome sweep(convex_pair *pair, core_kind kind, bool is_cone, col_vec motion,
                            double limit, passage *result) {
    curved_scene scene;
    scene_set(&scene, pair, kind, is_cone);
    if (pair->radius < 0 || !can_shrink(&scene, SUNK_BANDS * pair->band)) {
        return DECLINED;
    }
    col_vec local = basis_inward(&pair->b->axes, motion);
    time_window open = {.latest = limit};
    pair->effort += 2;
    if (!find_window(pair, &scene, local, &open)) {
        return MISSES;
    }
    double time = open.opens;
    bool starts_clear = open.earliest > 0;
    if (time > limit || (time > 0 && !starts_clear)) {
        return DECLINED;
    }
    scene.center = vec_along(scene.center, local, time);
    gap_search search =
        starts_clear ? gap_search_from(&scene, pair_tolerance(pair), open.normal, pair->radius)
                     : widest_fixed_gap(pair, &scene);
    gap_search_finish(&search);
    pair->effort += GAP_EFFORT;
    if (time == 0 && !search.gave_up && search.width - pair->radius < -SUNK_BANDS * pair->band) {
        *result = (passage){.started_overlapping = true};
        report(pair, pair->offset, &search, &result->touch);
        return HITS;
    }
    outcome found = close_in(pair, &scene, local, open.latest, &search, &time);
    if (found != HITS) {
        return found;
    }
    if (!goes_on_to_overlap(pair, &scene, local, search.normal, time)) {
        return DECLINED;
    }
    *result = (passage){.fraction = time};
    report(pair, vec_along(pair->offset, motion, time), &search, &result->touch);
    return HITS;
}

FOR_EACH_CPU __attribute__((flatten)) static relation collide_cylinder(const convex_pair *pair) {
    switch (pair->a->kind) {
    case CORE_SEGMENT:
        return collide_quickly(pair, CORE_SEGMENT);
    case CORE_TRIANGLE:
        return collide_quickly(pair, CORE_TRIANGLE);
    default:
        return collide_quickly(pair, CORE_BOX);
    }
}

FOR_EACH_CPU __attribute__((flatten)) static outcome
sweep_cylinder(convex_pair *pair, const col_vec *motion, double limit, passage *result) {
    switch (pair->a->kind) {
    case CORE_SEGMENT:
        return sweep(pair, CORE_SEGMENT, false, *motion, limit, result);
    case CORE_TRIANGLE:
        return sweep(pair, CORE_TRIANGLE, false, *motion, limit, result);
    default:
        return sweep(pair, CORE_BOX, false, *motion, limit, result);
    }
}

relation collide_with_curved(convex_pair *pair) {
    bool is_cone = pair->b->kind == CORE_CONE;
    relation found = is_cone ? UNDECIDED : collide_cylinder(pair);
    if (found != UNDECIDED) {
        return found;
    }
    curved_scene scene;
    scene_set(&scene, pair, pair->a->kind, is_cone);
    gap_search search = widest_gap(pair, &scene);
    return search.gave_up ? UNDECIDED : relation_at(pair, search.width - pair->radius);
}

outcome sweep_with_curved(convex_pair *pair, col_vec motion, double limit, passage *result) {
    return pair->b->kind == CORE_CONE ? sweep(pair, pair->a->kind, true, motion, limit, result)
                                      : sweep_cylinder(pair, &motion, limit, result);
}
