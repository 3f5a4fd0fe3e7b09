/* Laying and shortening a route for a mover's shrunk shape. Every leg of it has been swept. */
#include "core/referee/claims/route.h"

enum { MAX_AIMS = 4, CUTTING_ROUNDS = 3, CUTS_TRIED = 3 };

static col_vec route_end(const route *way) {
    return way->points[way->count - 1];
}

/* Straight toward `target`, as far as it can go. False if it is stopped, by a surface with
 * `normal`. */
static bool extend(const character *mover, route *way, col_vec target, col_vec *normal) {
    col_vec from = route_end(way);
    col_vec motion = vec_sub(target, from);
    *normal = vec_unit_or(vec_negate(motion), motion);
    if (way->count == MAX_ROUTE_POINTS) {
        return false;
    }
    cast_hit found;
    character_cast(mover, mover->form.sink, from, motion, &found);
    col_vec stop = found.hit ? cast_stop(&found, from, motion, mover->form.skin) : target;
    if (!vec_equal(stop, from)) {
        way->points[way->count++] = stop;
    }
    *normal = found.hit ? found.normal : *normal;
    return !found.hit;
}

bool route_advance(const character *mover, route *way, col_vec target) {
    planes met = {0};
    col_vec normal;
    for (int aim = 0; aim < MAX_AIMS; aim++) {
        if (extend(mover, way, target, &normal)) {
            return true;
        }
        planes_add(&met, normal, 0);
        col_vec slid;
        if (!planes_solve(&met, vec_sub(target, route_end(way)), &slid) ||
            vec_length(slid) <= mover->form.skin) {
            return false;
        }
        met.count = 0;
        if (!extend(mover, way, vec_add(route_end(way), slid), &normal)) {
            planes_add(&met, normal, 0);
        }
    }
    return extend(mover, way, target, &normal);
}

static void drop_corners(const character *mover, route *way) {
    size_t kept = 1;
    for (size_t next = 1; next < way->count; next++) {
        bool needed = next + 1 == way->count ||
                      !character_can_pass(mover, way->points[kept - 1], way->points[next + 1]);
        if (needed) {
            way->points[kept++] = way->points[next];
        }
    }
    way->count = kept;
}

/* Slides a corner along one of its legs, for as long as it still sees the other's far end. */
static void draw_corner(const character *mover, col_vec *corner, bool backward) {
    col_vec toward = backward ? corner[-1] : corner[1];
    double clear = 0;
    double blocked = 1;
    for (int cut = 0; cut < CUTS_TRIED; cut++) {
        double share = (clear + blocked) / 2;
        col_vec tried = vec_between(*corner, toward, share);
        /* A sweep has a direction: a mover may leave what it is sunk in, but not enter it. */
        if (backward ? character_can_pass(mover, tried, corner[1])
                     : character_can_pass(mover, corner[-1], tried)) {
            clear = share;
        } else {
            blocked = share;
        }
    }
    *corner = vec_between(*corner, toward, clear);
}

void route_tighten(const character *mover, route *way) {
    for (int round = 0; round < CUTTING_ROUNDS; round++) {
        drop_corners(mover, way);
        for (size_t i = 1; i + 1 < way->count; i++) {
            draw_corner(mover, &way->points[i], true);
            draw_corner(mover, &way->points[i], false);
        }
    }
}
