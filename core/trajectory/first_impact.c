/*
 * The trees are walked along chords of the path, with a probe that is tall enough to hold the arc
 * over each. A chord that meets too many pieces gives way to shorter ones. Chords only cull: each
 * piece is tried against the whole path, so no answer depends on them.
 */
#include "core/trajectory/first_impact.h"

#include "core/world/view_pieces.h"

#include <string.h>

enum { MOST_PIECES_PER_CHORD = 24, WORK_PER_CHORD = 4 };

/* A lift moves the path by one touching band, and a point keeps four from a wall. */
enum { MOST_LIFTS = 4 };

/* In metres. An arc this flat would not meet fewer pieces for being cut shorter. */
#define FLAT_ARC 1e-3

/* A path that comes back from farther than this is rounded by more than the touching band. */
#define LONGEST_RISE 1e5

typedef struct impact_search {
    piece_search pieces;
    view *through;
    const parabola *path;
    convex sphere;
    double from, duration; /* of the chord in hand */
    int visits_left;       /* before that chord is given up */
    bool has_first;
    impact first; /* until there is one, its rank is the path's end */
    uint64_t order;
    bounds lifts; /* round zero and each piece's, so that neither order nor repeats count */
} impact_search;

/* Ties go to the lesser id, and then to the piece that was given first. */
static bool comes_first(const impact_search *self, const impact *found, const operand *piece) {
    if (!self->has_first || found->rank != self->first.rank) {
        return true;
    }
    int by_id = strcmp(piece->piece.body, self->first.touch.piece.body);
    return by_id < 0 || (by_id == 0 && piece->order < self->order);
}

/* The share of the chord within which a piece could still come first. */
static double share_of_interest(const impact_search *self) {
    double left = self->first.rank - self->from;
    return left < self->duration && self->duration > 0 ? greater(left, 0) / self->duration : 1;
}

static void visit_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    impact_search *self = (impact_search *)pieces;
    *pair = pair_within(&self->sphere, &piece->convex, pieces->work);
    impact found;
    bool strikes = pair_impact(pair, self->path, self->first.rank, &found);
    self->lifts = bounds_with(self->lifts, found.lift);
    if (strikes && comes_first(self, &found, piece)) {
        self->has_first = true;
        self->first = found;
        self->first.touch.piece = piece->piece;
        self->order = piece->order;
        pieces->limit = share_of_interest(self);
    }
    if (self->visits_left > 0 && !convex_is_endless(&piece->convex)) {
        pieces->finished = --self->visits_left == 0;
    }
}

/* Moved along the chord, it holds the sphere at every moment. */
static col_shape probe_for(const impact_search *self, col_vec bulge) {
    const parabola *path = self->path;
    col_vec start = parabola_position(path, self->from);
    double length = vec_magnitude(path->origin) + vec_magnitude(start);
    double margin = CULLING_BANDS * flight_band(length);
    col_shape probe = col_capsule(vec_all(0), bulge, self->sphere.radius + margin);
    probe.dimensions = self->through->world->options.dimensions;
    probe.pose.position = start;
    return probe;
}

/* False if it was given up. */
static bool search_chord(impact_search *self) {
    const parabola *path = self->path;
    col_vec bulge = vec_scale(path->gravity, -square(self->duration) / 8);
    col_vec motion =
        vec_scale(parabola_velocity(path, self->from + self->duration / 2), self->duration);
    double flat = self->sphere.radius + FLAT_ARC * self->through->world->options.units_per_metre;
    self->visits_left = vec_length(bulge) > flat ? MOST_PIECES_PER_CHORD : 0;
    self->pieces = (piece_search){.visit = visit_piece,
                                  .motion = &motion,
                                  .limit = 1,
                                  .work = self->through->work,
                                  .stands_for_point = self->sphere.radius == 0};
    col_shape shape = probe_for(self, bulge);
    operand probe;
    operand_place(&probe, &shape, &shape.pose);
    view_spend(self->through, WORK_PER_CHORD);
    view_search_pieces(self->through, &probe, &self->pieces);
    self->pieces.motion = NULL;
    return !self->pieces.finished;
}

/* A point on a seam of a 2D solid only touches its pieces. A bare point is shown the solid. */
static void search_seams_at_start(impact_search *self) {
    operand point = {.convex = self->sphere};
    self->pieces = (piece_search){.visit = visit_piece, .work = self->through->work};
    self->first.rank = -DBL_MIN;
    view_search_pieces(self->through, &point, &self->pieces);
    if (!self->has_first) {
        self->first.rank = self->path->seconds;
    }
}

static bool search_chords(view *through, const parabola *path, double radius, impact *first) {
    impact_search self = {
        .through = through, .path = path, .duration = path->seconds, .first.rank = path->seconds};
    convex_sphere(&self.sphere, path->origin, radius, through->world->options.dimensions == 2);
    if (self.sphere.planar && radius == 0) {
        search_seams_at_start(&self);
    }
    bool is_done = self.has_first;
    while (!is_done && through->status == COL_OK) {
        double left = greater(self.first.rank - self.from, 0);
        self.duration = lesser(self.duration, left);
        if (!search_chord(&self)) {
            self.duration /= 4;
            continue;
        }
        is_done = self.duration >= self.first.rank - self.from;
        self.from += self.duration;
        self.duration *= 2;
    }
    *first = self.first;
    col_vec end = self.has_first ? first->position : parabola_position(path, path->seconds);
    first->lift = vec_add(self.lifts.min, self.lifts.max);
    first->position = vec_add(end, first->lift);
    return self.has_first && through->status == COL_OK;
}

/* A point that starts right on a wall, and runs along it, is lifted clear of that wall's seams. */
static bool search_clear_of_seams(view *through, parabola path, double radius, impact *first) {
    for (int lifts = 0; search_chords(through, &path, radius, first); lifts++) {
        if (lifts == MOST_LIFTS || vec_is_zero(first->lift) || impact_starts_inside(first)) {
            return true;
        }
        path.origin = vec_add(path.origin, first->lift);
    }
    return false;
}

/* After a long rise, the fall is a path of its own, whose bands suit its length. */
bool find_first_impact(view *through, const parabola *path, double radius, impact *first) {
    double rising = -vec_dot(path->velocity, path->gravity);
    double top = rising > 0 ? rising / vec_dot(path->gravity, path->gravity) : 0;
    if (top >= path->seconds || top * vec_length(path->velocity) <= LONGEST_RISE) {
        return search_clear_of_seams(through, *path, radius, first);
    }
    parabola rise = {path->origin, path->velocity, path->gravity, top};
    if (search_chords(through, &rise, radius, first)) {
        return true;
    }
    parabola fall = {parabola_position(path, top), parabola_velocity(path, top), path->gravity,
                     path->seconds - top};
    bool strikes = search_chords(through, &fall, radius, first);
    first->time += top;
    first->rank += top;
    return strikes;
}
