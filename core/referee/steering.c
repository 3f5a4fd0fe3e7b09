/* Laying and shortening a route for a mover's shrunk shape. Every leg of it has been swept. */
#include "core/referee/route.h"

enum { MAX_AIMS = 4, CUTTING_ROUNDS = 3, CUTS_TRIED = 3 };

static col_vec route_end(const route *way) {
    return way->points[way->count - 1];
}

bump route_extend(const walker *mover, route *way, col_vec target) {
    col_vec from = route_end(way);
    col_vec motion = vec_sub(target, from);
    if (way->count == MAX_ROUTE_POINTS) {
        return (bump){.hit = true};
    }
    bump found = walker_cast(mover, mover->sink, from, motion);
    col_vec stop = found.hit ? bump_stop(&found, from, motion, mover->skin) : target;
    if (!vec_equal(stop, from)) {
        way->points[way->count++] = stop;
    }
    return found;
}

bool route_advance(const walker *mover, route *way, col_vec target) {
    col_vec normals[2];
    int count = 0;
    for (int aim = 0; aim < MAX_AIMS; aim++) {
        bump found = route_extend(mover, way, target);
        if (!found.hit) {
            return true;
        }
        normals[count++] = found.touch.normal;
        col_vec slid = slide_along(vec_sub(target, route_end(way)), normals, count);
        if (vec_length(slid) <= mover->skin) {
            return false;
        }
        found = route_extend(mover, way, vec_add(route_end(way), slid));
        normals[0] = found.touch.normal;
        count = found.hit;
    }
    return !route_extend(mover, way, target).hit;
}

static bool is_clear(const walker *mover, col_vec from, col_vec to) {
    return !walker_cast(mover, mover->sink, from, vec_sub(to, from)).hit;
}

static void drop_corners(const walker *mover, route *way) {
    size_t kept = 1;
    for (size_t next = 1; next < way->count; next++) {
        bool needed = next + 1 == way->count ||
                      !is_clear(mover, way->points[kept - 1], way->points[next + 1]);
        if (needed) {
            way->points[kept++] = way->points[next];
        }
    }
    way->count = kept;
}

/* Slides a corner along one of its legs, for as long as it still sees the other's far end. */
static void draw_corner(const walker *mover, col_vec *corner, bool backward) {
    col_vec toward = backward ? corner[-1] : corner[1];
    double clear = 0;
    double blocked = 1;
    for (int cut = 0; cut < CUTS_TRIED; cut++) {
        double share = (clear + blocked) / 2;
        col_vec tried = vec_between(*corner, toward, share);
        /* A sweep has a direction: a mover may leave what it is sunk in, but not enter it. */
        if (backward ? is_clear(mover, tried, corner[1]) : is_clear(mover, corner[-1], tried)) {
            clear = share;
        } else {
            blocked = share;
        }
    }
    *corner = vec_between(*corner, toward, clear);
}

void route_tighten(const walker *mover, route *way) {
    for (int round = 0; round < CUTTING_ROUNDS; round++) {
        drop_corners(mover, way);
        for (size_t i = 1; i + 1 < way->count; i++) {
            draw_corner(mover, &way->points[i], true);
            draw_corner(mover, &way->points[i], false);
        }
    }
}
