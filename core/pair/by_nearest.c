/* collide, contact and sweep for any pair whose cores' nearest points have a closed form. */
#include "core/pair/approach.h"
#include "core/pair/closed_forms.h"

/* How far past the way out, as a share of the size, the touching points are looked for from. */
#define WELL_OUTSIDE 0.01

/* The cores' squared distance against the squared sum of the radii. */
relation collide_by_nearest(const convex_pair *pair, nearest_form nearest) {
    nearest_points found;
    double margin = CLEAR_BANDS * pair->band;
    if (pair->radius < 0 || !nearest(pair, &found)) {
        return UNDECIDED;
    }
    double distance_squared = vec_square(found.away);
    bool within_reach = distance_squared <= square(pair->radius + margin);
    bool sunk = distance_squared < square(greater(pair->radius - margin, 0));
    return within_reach != sunk ? UNDECIDED : (relation)(SUNK * sunk);
}

static bool gives_a_sure_normal(const convex_pair *pair, double length_squared) {
    return length_squared > square(WELL_CONDITIONED * pair->size + NEGLIGIBLE_LENGTH);
}

outcome contact_by_nearest(const convex_pair *pair, nearest_form nearest, way_out_form leave,
                           separation *result) {
    nearest_points found;
    if (!nearest(pair, &found)) {
        return DECLINED;
    }
    double length_squared = vec_square(found.away);
    if (gives_a_sure_normal(pair, length_squared)) {
        double length = sqrt(length_squared);
        *result = separation_of(pair, length, vec_scale(found.away, 1 / length), found.on_b);
        return HITS;
    }
    way_out exit;
    if (!leave || !leave(pair, &exit) || exit.depth <= CERTIFIED * pair->size) {
        return DECLINED;
    }
    convex_pair freed = *pair;
    freed.offset = vec_along(pair->offset, exit.normal, exit.depth + WELL_OUTSIDE * pair->size);
    if (!nearest(&freed, &found)) {
        return DECLINED;
    }
    *result = separation_of(pair, -exit.depth, exit.normal, found.on_b);
    return HITS;
}

/* A direction that is likely to part them: a triangle's normal, or else the line of centres. */
static col_vec likely_normal(const convex_pair *pair) {
    if (pair->b->kind != CORE_TRIANGLE || pair->b->planar) {
        return pair->offset;
    }
    col_vec normal = vec_cross(pair->b->corners[0], pair->b->corners[1]);
    return vec_scale(normal, vec_dot(normal, pair->offset));
}

/*
 * Newton's method on the distance, which is convex in time: each step goes as far as the plane
 * that parts the shapes allows. `clear` and `away` may share any scale.
 */
outcome sweep_by_nearest(convex_pair *pair, nearest_form nearest, col_vec motion, double limit,
                         passage *result) {
    if (!pair_is_round(pair)) {
        return DECLINED;
    }
    col_vec away = likely_normal(pair);
    double length = vec_length(away);
    double clear = pair_gap(pair, away) - pair->radius * length;
    bool was_apart = clear > pair->band * length;
    convex_pair moved = *pair;
    double time = 0;
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        double closing = -vec_dot(away, motion);
        if (was_apart && clear > (limit - time) * closing) {
            return MISSES;
        }
        double lapse = was_apart ? clear / closing : 0;
        time += lapse;
        moved.offset = vec_along(moved.offset, motion, lapse);
        nearest_points found;
        pair->effort += 2;
        if (!nearest(&moved, &found) || !gives_a_sure_normal(pair, vec_square(found.away))) {
            return DECLINED;
        }
        away = found.away;
        length = vec_length(away);
        if (length - pair->radius <= (was_apart ? pair_tolerance(pair) : pair->band)) {
            col_vec normal = vec_scale(away, 1 / length);
            if (!was_apart && length - pair->radius < -CLEAR_BANDS * pair->band) {
                *result = (passage){0, true, separation_of(pair, length, normal, found.on_b)};
                return HITS;
            }
            *result = (passage){time, false, separation_of(pair, pair->radius, normal, found.on_b)};
            return was_apart && cuts_ball(pair, normal, motion, time) ? HITS : DECLINED;
        }
        clear = (length - pair->radius) * length;
        was_apart = true;
    }
    return DECLINED;
}
