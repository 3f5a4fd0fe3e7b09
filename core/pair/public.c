/*
 * The public pair queries. The simplest pairs take less time to answer than to pass through the
 * layers that serve any shape, so for them the same closed forms are compiled in line.
 */
#include "core/base/cpu.h"
#include "core/base/work.h"
#include "core/pair/closed_forms.h"
#include "core/pair/queries.h"
#include "core/pair/unplaced.h"

static const col_piece WHOLE = {NULL, NULL, -1};

static inline bool are(const col_shape *a, col_shape_type type_a, const col_shape *b,
                       col_shape_type type_b) {
    return a->type == type_a && b->type == type_b && a->dimensions == b->dimensions;
}

static inline convex_pair place_pair(const col_shape *a, const col_shape *b, col_work *work,
                                     convex *placed) {
    convex_place(&placed[0], a, &a->pose);
    convex_place(&placed[1], b, &b->pose);
    return pair_within(&placed[0], &placed[1], work);
}

static inline col_status finish(col_work *work, int64_t effort) {
    return work_spend(work, effort) ? COL_OK : COL_TOO_COMPLEX;
}

static col_status place_operands(const col_shape *a, const col_shape *b, bool allows_lines,
                                 operand *placed) {
    operand_place(&placed[0], a, &a->pose);
    operand_place(&placed[1], b, &b->pose);
    return pair_check(a, b, allows_lines);
}

NOT_INLINED static col_status collide_pieces(const col_shape *a, const col_shape *b, col_work *work,
                                             col_collision *result) {
    operand placed[2];
    col_status status = place_operands(a, b, true, placed);
    return status == COL_OK ? shapes_collide(&placed[0], &placed[1], work, result) : status;
}

NOT_INLINED static col_status contact_pieces(const col_shape *a, const col_shape *b, col_work *work,
                                             col_contact_result *result) {
    operand placed[2];
    col_status status = place_operands(a, b, false, placed);
    return status == COL_OK ? shapes_contact(&placed[0], &placed[1], INFINITY, work, result)
                            : status;
}

NOT_INLINED static col_status sweep_pieces(const col_shape *a, const col_shape *b,
                                           const col_vec *motion, col_work *work,
                                           col_sweep_hit *result) {
    operand placed[2];
    col_status status = place_operands(a, b, false, placed);
    return status == COL_OK ? shapes_sweep(&placed[0], &placed[1], *motion, 1, work, result)
                            : status;
}

static inline bool are_plain(const col_shape *a, const col_shape *b) {
    return !shape_is_composite(a) && !shape_is_composite(b) && pair_check(a, b, false) == COL_OK;
}

FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
collide_any(const col_shape *a, const col_shape *b, col_work *work, col_collision *result) {
    if (!are_plain(a, b)) {
        return collide_pieces(a, b, work, result);
    }
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    relation found = pair_collide(&pair);
    *result = (col_collision){.overlap = found == SUNK};
    if (found == TOUCHING) {
        *result = (col_collision){.overlap = relation_overlaps(&pair, found), .touching = true};
    }
    return pair_finish(&pair);
}

FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
contact_any(const col_shape *a, const col_shape *b, col_work *work, col_contact_result *result) {
    if (!are_plain(a, b)) {
        return contact_pieces(a, b, work, result);
    }
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    separation gap = {0};
    pair_contact(&pair, INFINITY, &gap);
    bool overlap = relation_overlaps(&pair, relation_at(&pair, gap.distance));
    *result = contact_result_of(&pair, &gap, overlap, WHOLE);
    return pair_finish(&pair);
}

FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
sweep_any(const col_shape *a, const col_shape *b, const col_vec *motion, col_work *work,
          col_sweep_hit *result) {
    if (!are_plain(a, b)) {
        return sweep_pieces(a, b, motion, work, result);
    }
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    passage found;
    bool hit = pair_sweep(&pair, *motion, 1, &found);
    *result = hit ? sweep_hit_of(&pair, &found, WHOLE) : (col_sweep_hit){.piece = WHOLE};
    return pair_finish(&pair);
}

static inline col_status collide_simple(const col_shape *a, const col_shape *b,
                                        nearest_form nearest, col_work *work,
                                        col_collision *result) {
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    relation found = collide_by_nearest(&pair, nearest);
    *result = (col_collision){.overlap = found == SUNK};
    return found == UNDECIDED ? collide_any(a, b, work, result) : finish(work, pair.effort);
}

static inline col_status contact_simple(const col_shape *a, const col_shape *b,
                                        nearest_form nearest, way_out_form leave, col_work *work,
                                        col_contact_result *result) {
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    separation gap;
    if (contact_by_nearest(&pair, nearest, leave, &gap) == DECLINED ||
        fabs(gap.distance) <= pair.band) {
        return contact_any(a, b, work, result);
    }
    *result = contact_result_of(&pair, &gap, gap.distance < 0, WHOLE);
    return finish(work, pair.effort);
}

static inline void swap_sides(col_contact_result *result) {
    col_vec point_a = result->point_b;
    result->point_b = result->point_a;
    result->point_a = point_a;
    result->normal = vec_negate(result->normal);
}

static inline col_status sweep_simple(const col_shape *a, const col_shape *b, const col_vec *motion,
                                      col_work *work, col_sweep_hit *result) {
    convex placed[2];
    convex_pair pair = place_pair(a, b, work, placed);
    passage found;
    outcome answer = a->type == COL_BOX      ? sweep_box_box(&pair, *motion, &found)
                     : b->type == COL_SPHERE ? sweep_point_point(&pair, *motion, &found)
                                             : sweep_round(&pair, *motion, 1, &found);
    if (answer == DECLINED) {
        return sweep_any(a, b, motion, work, result);
    }
    *result = answer == HITS ? sweep_hit_of(&pair, &found, WHOLE) : (col_sweep_hit){.piece = WHOLE};
    return finish(work, pair.effort);
}

/* The longest of the direct forms, which is slower if it shares a function with the rest. */
FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
sweep_to_triangle(const col_shape *a, const col_shape *b, const col_vec *motion, col_work *work,
                  col_sweep_hit *result) {
    if (are(a, COL_CAPSULE, b, COL_TRIANGLE)) {
        return sweep_simple(a, b, motion, work, result);
    }
    return sweep_any(a, b, motion, work, result);
}

/* These three stand apart so that the quickest pairs, below, do not pay for their registers. */
FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
sweep_others(const col_shape *a, const col_shape *b, const col_vec *motion, col_work *work,
             col_sweep_hit *result) {
    /* Each call is compiled for its own two types. */
    if (are(a, COL_SPHERE, b, COL_BOX)) {
        return sweep_simple(a, b, motion, work, result);
    }
    if (are(a, COL_CAPSULE, b, COL_CAPSULE)) {
        return sweep_simple(a, b, motion, work, result);
    }
    if (are(a, COL_CAPSULE, b, COL_BOX)) {
        return sweep_simple(a, b, motion, work, result);
    }
    if (are(a, COL_BOX, b, COL_BOX)) {
        return sweep_simple(a, b, motion, work, result);
    }
    return sweep_to_triangle(a, b, motion, work, result);
}

FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
collide_others(const col_shape *a, const col_shape *b, col_work *work, col_collision *result) {
    if (are(a, COL_CAPSULE, b, COL_CAPSULE) && collide_capsules(a, b, result)) {
        return finish(work, 2);
    }
    if (are(a, COL_BOX, b, COL_SPHERE)) {
        return collide_simple(b, a, nearest_point_box, work, result);
    }
    if (are(a, COL_BOX, b, COL_BOX) && collide_boxes(a, b, result)) {
        return finish(work, 2);
    }
    return collide_any(a, b, work, result);
}

FOR_EACH_CPU __attribute__((flatten, noinline)) static col_status
contact_others(const col_shape *a, const col_shape *b, col_work *work, col_contact_result *result) {
    if (are(a, COL_CAPSULE, b, COL_CAPSULE) && contact_capsules(a, b, result)) {
        return finish(work, 2);
    }
    if (are(a, COL_BOX, b, COL_SPHERE)) {
        col_status status =
            contact_simple(b, a, nearest_point_box, way_out_point_box, work, result);
        swap_sides(result);
        return status;
    }
    return contact_any(a, b, work, result);
}

FOR_EACH_CPU __attribute__((flatten)) static col_status
collide(const col_shape *a, const col_shape *b, col_work *work, col_collision *result) {
    if (are(a, COL_SPHERE, b, COL_SPHERE)) {
        return collide_simple(a, b, nearest_point_point, work, result);
    }
    if (are(a, COL_SPHERE, b, COL_BOX)) {
        return collide_simple(a, b, nearest_point_box, work, result);
    }
    if (are(a, COL_CAPSULE, b, COL_CAPSULE) && collide_upright(a, b, result)) {
        return finish(work, 1);
    }
    return collide_others(a, b, work, result);
}

FOR_EACH_CPU __attribute__((flatten)) static col_status
contact(const col_shape *a, const col_shape *b, col_work *work, col_contact_result *result) {
    if (are(a, COL_SPHERE, b, COL_SPHERE)) {
        return contact_simple(a, b, nearest_point_point, NULL, work, result);
    }
    if (are(a, COL_SPHERE, b, COL_BOX)) {
        return contact_simple(a, b, nearest_point_box, way_out_point_box, work, result);
    }
    if (are(a, COL_CAPSULE, b, COL_CAPSULE) && contact_upright(a, b, result)) {
        return finish(work, 1);
    }
    return contact_others(a, b, work, result);
}

FOR_EACH_CPU __attribute__((flatten)) static col_status
sweep_relative(const col_shape *a, const col_shape *b, const col_vec *motion, col_work *work,
               col_sweep_hit *result) {
    if (are(a, COL_SPHERE, b, COL_SPHERE)) {
        return sweep_simple(a, b, motion, work, result);
    }
    return sweep_others(a, b, motion, work, result);
}

col_status col_collide(const col_shape *a, const col_shape *b, col_work *work,
                       col_collision *result) {
    return collide(a, b, work, result);
}

col_status col_contact(const col_shape *a, const col_shape *b, col_work *work,
                       col_contact_result *result) {
    return contact(a, b, work, result);
}

col_status col_sweep(const col_shape *a, const col_vec *motion_a, const col_shape *b,
                     const col_vec *motion_b, col_work *work, col_sweep_hit *result) {
    const col_vec still = vec_all(0);
    if (!motion_b) {
        return sweep_relative(a, b, motion_a ? motion_a : &still, work, result);
    }
    col_vec motion = vec_sub(motion_a ? *motion_a : still, *motion_b);
    col_status status = sweep_relative(a, b, &motion, work, result);
    if (status == COL_OK) {
        result->point = vec_along(result->point, *motion_b, result->fraction);
    }
    return status;
}
