/*
 * Conservative advancement. A convex piece lies wholly behind the plane through its nearest point,
 * and a parabola's height over a plane is a quadratic. So the sphere can safely skip to that
 * quadratic's next root and look again. A face takes one step, and a curve converges as Newton's
 * method does.
 *
 * As in a sweep, a sphere strikes only what it would go on to overlap, so it may slide along a wall
 * and over its seams. A point has to be kept off a thin wall, or the next stretch could not tell
 * its sides apart: it is treated as a sphere of a few touching bands, and its time is corrected.
 */
#include "core/trajectory/impact.h"

#include "core/pair/seams.h"

/* Only a path that hugs a curved piece takes so many. It is then taken to strike. */
enum { MOST_STEPS = 4096 };

/* In bands: how far from a piece a point stops, and how near it must be bound to come. */
#define POINT_STOPS_AT 4
#define POINT_STRIKES_AT 2

/* The same for a sphere, which stops where it touches. It is short of what counts as inside. */
#define SPHERE_STRIKES_AT (-0.5)

/* In bands: the farthest that a point's position may lag behind its corrected time. */
#define LONGEST_LAG 1e5

typedef struct advancement {
    convex_pair *pair;
    const parabola *path;
    col_vec start; /* the origin, from the piece's centre */
    bool is_point;
    double band;
    double stops_at, strikes_at; /* distances from the piece */
} advancement;

/* The piece as seen from one moment of the path. */
typedef struct path_sample {
    double time;
    separation gap;
    double rate, acceleration; /* along the normal; zero if they are only rounding */
} path_sample;

static advancement advancement_of(convex_pair *pair, const parabola *path) {
    double band = greater(pair->band, flight_band(vec_magnitude(pair->offset)));
    bool is_point = pair->a->radius < POINT_STOPS_AT * band;
    return (advancement){
        .pair = pair,
        .path = path,
        .start = pair->offset,
        .is_point = is_point,
        .band = band,
        .stops_at = is_point ? POINT_STOPS_AT * band : 0,
        .strikes_at = is_point ? POINT_STRIKES_AT * band : SPHERE_STRIKES_AT * pair->band,
    };
}

static separation gap_at(const advancement *self, double time, col_vec nudge) {
    self->pair->offset = vec_add(vec_add(self->start, parabola_travel(self->path, time)), nudge);
    separation gap;
    pair_contact(self->pair, INFINITY, &gap);
    self->pair->effort++;
    return gap;
}

static double part_along(col_vec vector, col_vec normal) {
    double part = vec_dot(vector, normal);
    return fabs(part) > PARALLEL * vec_magnitude(vector) ? part : 0;
}

static path_sample sample_of(const advancement *self, double time, separation gap) {
    return (path_sample){time, gap, part_along(parabola_velocity(self->path, time), gap.normal),
                         part_along(self->path->gravity, gap.normal)};
}

/*
 * A point that starts right on a thin piece or an edge has no normal of its own. It is on the side
 * that it heads for, or if it heads along the piece, on the side that it would have come from.
 */
static col_vec normal_on_surface(const advancement *self) {
    double reach = CLEAR_BANDS * self->band;
    col_vec ahead = vec_unit_or(self->path->velocity, vec_all(0));
    separation gap = gap_at(self, 0, vec_scale(ahead, reach));
    if (fabs(gap.distance) > self->band) {
        return gap.normal;
    }
    /* Straight across its way, or the edge of a seam would throw it up like a ramp. */
    col_vec down = vec_unit_or(self->path->gravity, vec_all(0));
    col_vec across = vec_across(down, ahead);
    col_vec inward = vec_length(across) > PARALLEL ? vec_unit(across) : ahead;
    return gap_at(self, 0, vec_scale(inward, -reach)).normal;
}

static path_sample first_sample(const advancement *self) {
    separation gap = gap_at(self, 0, vec_all(0));
    if (self->is_point && fabs(gap.distance + self->pair->a->radius) <= self->pair->band) {
        gap.normal = normal_on_surface(self);
        if (pair_has_seams(self->pair) && convex_is_solid(self->pair->b)) {
            gap.normal = normal_without_seams(self->pair, self->start, self->path->velocity, &gap);
        }
    }
    return sample_of(self, 0, gap);
}

/*
 * The time from `seen`, which may be negative, at which the height over its plane falls through
 * `level`. It is not finite if there is none.
 */
static double time_of_fall(const path_sample *seen, double level) {
    double height = seen->gap.distance - level;
    double discriminant = square(seen->rate) - 2 * seen->acceleration * height;
    if (discriminant < 0) {
        return INFINITY;
    }
    if (seen->rate < 0) {
        return 2 * height / (sqrt(discriminant) - seen->rate);
    }
    return seen->acceleration < 0 ? (seen->rate + sqrt(discriminant)) / -seen->acceleration
                                  : INFINITY;
}

/* How long it can fly on without striking. From too near already, that is while it heads away. */
static double safe_time(const advancement *self, const path_sample *seen) {
    double noise = CONVERGED * (self->pair->size + vec_magnitude(self->start));
    if (seen->gap.distance > self->strikes_at + lesser(noise, self->band / 8)) {
        return time_of_fall(seen, self->strikes_at);
    }
    if (seen->rate < 0) {
        return 0;
    }
    if (seen->acceleration >= 0) {
        return INFINITY;
    }
    double fall = time_of_fall(seen, self->strikes_at);
    return isfinite(fall) ? fall : seen->rate / -seen->acceleration;
}

static bool is_pressing(const advancement *self, const path_sample *seen) {
    return seen->gap.distance <= self->stops_at + self->band && seen->rate <= 0;
}

static impact impact_at(const advancement *self, double rank, double time, const separation *gap) {
    return (impact){
        .rank = rank,
        .time = time,
        .position = parabola_position(self->path, time),
        .touch = {.point = vec_add(self->pair->b->center, gap->on_b), .normal = gap->normal}};
}

/*
 * So near an edge, rounding tilts the normal. Seen from a little farther out, and a little toward
 * the piece's centre, a seam gives the normal of its face.
 */
static col_vec steady_normal(const advancement *self, const path_sample *struck) {
    const double outward = 100 * self->band;
    const double inward = 2 * self->band;
    col_vec to_center = vec_unit_or(vec_negate(struck->gap.on_b), vec_all(0));
    col_vec nudge = vec_along(vec_scale(struck->gap.normal, outward), to_center, inward);
    col_vec normal = gap_at(self, struck->time, nudge).normal;
    bool closes = vec_dot(normal, parabola_velocity(self->path, struck->time)) < 0;
    return closes ? normal : struck->gap.normal;
}

/* When the point itself would meet the plane. */
static double corrected_time(const advancement *self, const path_sample *struck) {
    double speed = vec_length(parabola_velocity(self->path, struck->time));
    double delay = time_of_fall(struck, 0);
    bool is_soon = delay * speed <= LONGEST_LAG * self->band;
    return clamp(struck->time + (is_soon ? delay : 0), 0, self->path->seconds);
}

/* Backs up from the strike to the touch, which is no earlier than `clear`. */
static impact impact_before(const advancement *self, const path_sample *struck, double clear) {
    double back = time_of_fall(struck, self->stops_at);
    double touched = isfinite(back) ? clamp(struck->time + back, clear, struck->time) : clear;
    impact found = impact_at(self, struck->time, touched, &struck->gap);
    if (self->is_point) {
        found.time = corrected_time(self, struck);
        found.touch.normal = steady_normal(self, struck);
    }
    return found;
}

/* Far from the origin, rounding each position would in time take a slide into its wall. */
static col_vec lift_of_slide(const advancement *self, const path_sample *first) {
    double seconds = self->path->seconds;
    double stray = (fabs(first->rate) + fabs(first->acceleration) * seconds) * seconds;
    if (stray > self->band || first->gap.distance >= (self->stops_at + self->strikes_at) / 2) {
        return vec_all(0);
    }
    return vec_scale(first->gap.normal, lesser(self->stops_at - first->gap.distance, self->band));
}

static bool advance(const advancement *self, const path_sample *first, double limit,
                    impact *found) {
    path_sample seen = *first;
    bool presses_throughout = is_pressing(self, first);
    double clear = 0;
    for (int step = 0; step < MOST_STEPS && pair_may_go_on(self->pair); step++) {
        double next = seen.time + safe_time(self, &seen);
        if (next > limit) {
            return false;
        }
        if (next == seen.time) {
            break;
        }
        clear = seen.gap.distance >= self->stops_at ? seen.time : clear;
        seen = sample_of(self, next, gap_at(self, next, vec_all(0)));
        presses_throughout = presses_throughout && is_pressing(self, &seen);
    }
    *found = presses_throughout ? impact_at(self, seen.time, 0, &first->gap)
                                : impact_before(self, &seen, clear);
    return true;
}

bool pair_impact(convex_pair *pair, const parabola *path, double limit, impact *found) {
    advancement self = advancement_of(pair, path);
    path_sample first = first_sample(&self);
    if (first.gap.distance < -pair->band) {
        *found = impact_at(&self, first.gap.distance, 0, &first.gap);
        return found->rank <= limit;
    }
    bool strikes = advance(&self, &first, limit, found);
    found->lift = lift_of_slide(&self, &first);
    return strikes;
}
