/*
 * Sums upright strips, with a wall wherever an edge ends or the outlines cross. In one strip each
 * figure has one roof and one floor, and the region lies between the lower roof and the higher
 * floor. Where two of them all but coincide, choosing the wrong one costs nothing.
 */
#include "core/planar/area.h"

#include "core/base/array.h"
#include "core/math/trigonometry.h"
#include "core/planar/outline.h"

/* Below this angle, angle - sine loses more to cancellation than its series does by stopping. */
#define SMALL_ANGLE 0.03

/* Follows the roof or the floor of an outline from left to right. */
typedef struct tracker {
    const outline *traced;
    double up; /* 1 for the roof, -1 for the floor */
    size_t index;
    edge edge;
} tracker;

static double right_end(const tracker *track) {
    return track->up > 0 ? track->edge.start.x : track->edge.end.x;
}

static void step(tracker *track) {
    size_t count = track->traced->count;
    track->index = (track->index + (track->up > 0 ? count - 1 : 1)) % count;
    track->edge = outline_edge(track->traced, track->index);
}

typedef struct extent {
    double left, right;
    size_t leftmost; /* the edge that starts there */
} extent;

static extent extent_of(const outline *traced) {
    extent found = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < traced->count; i++) {
        double x = outline_edge(traced, i).start.x;
        found.leftmost = x < found.left ? i : found.leftmost;
        found.left = lesser(found.left, x);
        found.right = greater(found.right, x);
    }
    return found;
}

static tracker track_from(const outline *traced, size_t leftmost, double up) {
    tracker track = {traced, up, leftmost, outline_edge(traced, leftmost)};
    if (up > 0) {
        step(&track);
    }
    return track;
}

static double height_at(const tracker *track, double x) {
    const edge *part = &track->edge;
    if (x == part->start.x || x == part->end.x) {
        return x == part->start.x ? part->start.y : part->end.y;
    }
    if (part->radius == 0) {
        double share = (x - part->start.x) / (part->end.x - part->start.x);
        return vec_between(part->start, part->end, share).y;
    }
    double aside = x - part->center.x;
    double rise = sqrt(greater((part->radius - aside) * (part->radius + aside), 0));
    return part->center.y + track->up * rise;
}

/* The area between a chord and its arc. */
static double bulge(double chord, double radius) {
    double sine = lesser(chord / (2 * radius), 1);
    double cosine = sqrt((1 - sine) * (1 + sine));
    double angle = 2 * arc_tangent(sine, cosine);
    double squared = square(angle);
    double series = angle * squared / 6 * (1 - squared / 20 * (1 - squared / 42));
    return square(radius) / 2 * (angle < SMALL_ANGLE ? series : angle - 2 * sine * cosine);
}

static double area_under(const tracker *track, double left, double right) {
    col_vec from = vec(left, height_at(track, left), 0);
    col_vec to = vec(right, height_at(track, right), 0);
    double under_chord = (right - left) * (from.y + to.y) / 2;
    double radius = track->edge.radius;
    return under_chord + (radius > 0 ? track->up * bulge(vec_distance(from, to), radius) : 0);
}

/* `tracks` holds two roofs, then two floors. `right` is past neither figure's right end. */
static double area_between(tracker *tracks, double left, double right) {
    double area = 0;
    while (left < right) {
        double wall = right;
        for (int i = 0; i < 4; i++) {
            while (right_end(&tracks[i]) <= left) {
                step(&tracks[i]);
            }
            wall = lesser(wall, right_end(&tracks[i]));
        }
        double roof =
            lesser(area_under(&tracks[0], left, wall), area_under(&tracks[1], left, wall));
        double base =
            greater(area_under(&tracks[2], left, wall), area_under(&tracks[3], left, wall));
        area += greater(roof - base, 0);
        left = wall;
    }
    return area;
}

static int compare_starts(const void *first, const void *second) {
    double a = ((const stretch *)first)->start.x;
    double b = ((const stretch *)second)->start.x;
    return (a > b) - (a < b);
}

double shared_area(const figure *round, const figure *other, stretches *split) {
    col_vec origin = other->corners[0];
    outline traced[2];
    tracker tracks[4];
    double left = -INFINITY;
    double right = INFINITY;
    for (int i = 0; i < 2; i++) {
        outline_trace(&traced[i], i == 0 ? round : other, origin);
        extent reach = extent_of(&traced[i]);
        tracks[i] = track_from(&traced[i], reach.leftmost, 1);
        tracks[i + 2] = track_from(&traced[i], reach.leftmost, -1);
        left = greater(left, reach.left);
        right = lesser(right, reach.right);
    }
    array_sort(split->items, split->count, sizeof *split->items, compare_starts);
    double area = 0;
    for (size_t i = 0; i < split->count; i++) {
        double wall = lesser(split->items[i].start.x - origin.x, right);
        area += area_between(tracks, left, wall);
        left = greater(left, wall);
    }
    return area + area_between(tracks, left, right);
}
