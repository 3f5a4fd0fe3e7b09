/* Drawing pairs of shapes for property tests. */
#include "tests/unit/core/pair/trials.h"

enum { SEARCH_STEPS = 70 };

convex_pair placed_pair(const trial *shapes, convex *placed) {
    convex_place(&placed[0], &shapes->a.shape, &shapes->a.shape.pose);
    convex_place(&placed[1], &shapes->b.shape, &shapes->b.shape.pose);
    return pair_of(&placed[0], &placed[1]);
}

col_contact_result contact_of(const col_shape *a, const col_shape *b) {
    col_contact_result result;
    assert_int_equal(col_contact(a, b, NULL, &result), COL_OK);
    return result;
}

/* Chance alone would seldom leave a pair touching, or all but. */
static void bring_to_touch(trial *pair) {
    col_contact_result found = contact_of(&pair->a.shape, &pair->b.shape);
    double gap = random_whole(-1, 1) * pow(10, random_between(-13, -5));
    col_vec *position = &pair->a.shape.pose.position;
    *position = vec_along(*position, found.normal, gap - found.distance);
}

void run_trials(void (*property)(trial *pair), int rounds) {
    const int combinations = BOUNDED_TYPE_COUNT * BOUNDED_TYPE_COUNT * SETTING_COUNT * 2;
    for (int i = 0; i < property_rounds(rounds) * combinations; i++) {
        trial pair = {.dimensions = 2 + i % 2, .kind = (setting)(i / 2 % SETTING_COUNT)};
        int types = i / (2 * SETTING_COUNT);
        col_shape_type type_a = BOUNDED_TYPES[types % BOUNDED_TYPE_COUNT];
        col_shape_type type_b = BOUNDED_TYPES[types / BOUNDED_TYPE_COUNT % BOUNDED_TYPE_COUNT];
        /* Curves are slow to check, so they take part in every other round. */
        bool sits_out = pair.dimensions == 2 || i / combinations % 2 == 1;
        if (sits_out && (type_is_curved(type_a) || type_is_curved(type_b))) {
            continue;
        }
        pair.a = specimen_of(type_a, pair.kind, pair.dimensions);
        pair.b = specimen_of(type_b, pair.kind, pair.dimensions);
        pair.size = specimens_size(&pair.a, &pair.b);
        if (random_whole(0, 2) == 0) {
            bring_to_touch(&pair);
        }
        property(&pair);
        col_shape_release(&pair.a.shape);
        col_shape_release(&pair.b.shape);
    }
}

void require(const trial *pair, bool holds, const char *what, double found) {
    if (!holds) {
        print_specimen("a", &pair->a);
        print_specimen("b", &pair->b);
        fail_msg("%s: %.17g", what, found);
    }
}

void require_near(const trial *pair, double found, double expected, double tolerance,
                  const char *what) {
    require(pair, fabs(found - expected) <= tolerance, what, found - expected);
}

double distance_after(const col_shape *a, const col_shape *b, col_vec motion, double time) {
    col_shape moved = *a;
    moved.pose.position = vec_along(a->pose.position, motion, time);
    return contact_of(&moved, b).distance;
}

/* The distance is convex in time, so a golden-section search finds its least. */
double least_distance(const col_shape *a, const col_shape *b, col_vec motion, double start,
                      double end) {
    const double golden = (sqrt(5) - 1) / 2;
    double ends = lesser(distance_after(a, b, motion, start), distance_after(a, b, motion, end));
    double best = start + golden * (end - start);
    double least = distance_after(a, b, motion, best);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double other = best + golden * (start - best) * golden;
        double distance = distance_after(a, b, motion, other);
        if (distance < least) {
            end = best;
            best = other;
            least = distance;
        } else {
            start = end;
            end = other;
        }
    }
    return lesser(least, ends);
}
