/* Takes the corner, edge or face that each box turns to the other, and clips one by the other. */
#include "core/gamebryo/patch.h"

/* Each of four cuts can add a corner, or in a sliver, through rounding, double them. */
enum { MOST_CORNERS = 64 };

typedef struct feature {
    col_vec center;
    int dimensions; /* 0 for a corner, 1 for an edge, 2 for a face */
    col_vec axes[2];
    double halves[2];
} feature;

typedef struct patch {
    col_vec corners[MOST_CORNERS];
    int count;
} patch;

static feature facing_feature(const party *box, double band) {
    feature found = {.center = box->shape.center};
    for (int i = 0; i < 3; i++) {
        col_vec axis = box->shape.axes.axis[i];
        double half = vec_coordinate(box->shape.half_extents, i);
        double rise = vec_dot(axis, box->normal);
        if (half > 2 * band && fabs(rise) * half <= band && found.dimensions < 2) {
            found.axes[found.dimensions] = axis;
            found.halves[found.dimensions++] = half;
        } else {
            found.center = vec_along(found.center, axis, copysign(half, rise));
        }
    }
    return found;
}

/* An edge gives its ends twice, which does no harm. */
static void start_patch(patch *shape, const feature *whole) {
    col_vec along = vec_scale(whole->axes[0], whole->halves[0]);
    col_vec across = vec_scale(whole->axes[1], whole->halves[1]);
    shape->corners[0] = vec_add(whole->center, vec_add(along, across));
    shape->corners[1] = vec_sub(whole->center, vec_sub(along, across));
    shape->corners[2] = vec_sub(whole->center, vec_add(along, across));
    shape->corners[3] = vec_add(whole->center, vec_sub(along, across));
    shape->count = 4;
}

/* Keeps what lies no higher than `level` along `normal`. Corners within the band stay put. */
static void cut(patch *shape, col_vec normal, double level, double band) {
    const patch whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count; i++) {
        col_vec from = whole.corners[i];
        col_vec to = whole.corners[(i + 1) % whole.count];
        double height = vec_dot(from, normal) - level;
        double next_height = vec_dot(to, normal) - level;
        if (height <= band) {
            shape->corners[shape->count++] = from;
        }
        if (lesser(height, next_height) < -band && greater(height, next_height) > band) {
            shape->corners[shape->count++] = vec_between(from, to, height / (height - next_height));
        }
    }
}

/* By area; a patch that has none is a segment or a point, and gives its middle. */
static col_vec centroid_of(const patch *shape, col_vec normal, double band) {
    col_vec first = shape->corners[0];
    bounds box = {first, first};
    col_vec weighted = vec_all(0);
    double total = 0;
    for (int i = 1; i < shape->count; i++) {
        col_vec from = vec_sub(shape->corners[i - 1], first);
        col_vec to = vec_sub(shape->corners[i], first);
        double weight = vec_dot(vec_cross(from, to), normal);
        weighted = vec_along(weighted, vec_add(from, to), weight);
        total += weight;
        box = bounds_with(box, shape->corners[i]);
    }
    if (fabs(total) <= 2 * band * vec_distance(box.min, box.max)) {
        return bounds_center(&box);
    }
    return vec_along(first, weighted, 1 / (3 * total));
}

static bool edges_cross(const feature *first, const feature *second, double band) {
    double sine = vec_length(vec_cross(first->axes[0], second->axes[0]));
    return second->dimensions == 1 && sine * first->halves[0] > band;
}

col_vec patch_centroid(const party *first, const party *second, double band) {
    col_vec halfway = vec_middle(first->contact, second->contact);
    feature features[2] = {facing_feature(first, band), facing_feature(second, band)};
    /* The lesser feature is the one to clip: a small face keeps its digits on a huge one. */
    bool clips_second = features[1].dimensions != features[0].dimensions
                            ? features[1].dimensions < features[0].dimensions
                            : features[1].halves[0] < features[0].halves[0];
    const feature *clipped = &features[clips_second];
    const feature *window = &features[!clips_second];
    if (clipped->dimensions == 0 || edges_cross(clipped, window, band)) {
        return halfway;
    }
    patch shape;
    start_patch(&shape, clipped);
    for (int i = 0; i < window->dimensions; i++) {
        double middle = vec_dot(window->center, window->axes[i]);
        cut(&shape, window->axes[i], window->halves[i] + middle, band);
        cut(&shape, vec_negate(window->axes[i]), window->halves[i] - middle, band);
    }
    if (shape.count == 0) {
        return halfway;
    }
    col_vec centroid = centroid_of(&shape, first->normal, band);
    return vec_along(centroid, first->normal, vec_dot(vec_sub(halfway, centroid), first->normal));
}
