/* Keeps a trail within bounds of time and size. */
#include "core/world/trail.h"

#include "core/base/array.h"

#include <stdlib.h>
#include <string.h>

/* Only a flood of claims, or a very long burst, needs more; every other point then goes. */
enum { MAX_POINTS = 512 };

/* The line across a point that is dropped was never walked, so it becomes a jump. */
static void thin_from(trail *way, definition_table *table, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < way->end; i++) {
        if ((i - first) % 2 == 1 && i + 1 < way->end) {
            definition_release(table, way->points[i].defined);
            way->points[i + 1].jumped = true;
        } else {
            way->points[kept++] = way->points[i];
        }
    }
    way->end = kept;
}

bool trail_reserve(trail *way, definition_table *table, size_t more) {
    if (way->end - way->committed_end > MAX_POINTS) {
        thin_from(way, table, way->committed_end);
    }
    return array_reserve(&way->points, &way->capacity, way->end + more, sizeof(trail_point));
}

void trail_add(trail *way, trail_point arrived) {
    definition_retain(arrived.defined);
    way->points[way->end++] = arrived;
}

void trail_commit(trail *way, definition_table *table, double oldest) {
    while (way->first + 1 < way->end && way->points[way->first + 1].time < oldest) {
        definition_release(table, way->points[way->first++].defined);
    }
    if (way->end - way->first > MAX_POINTS) {
        thin_from(way, table, way->first);
    }
    size_t count = way->end - way->first;
    if (way->first > count) {
        memmove(way->points, way->points + way->first, count * sizeof(trail_point));
        way->first = 0;
        way->end = count;
    }
    way->committed_end = way->end;
}

static void drop_from(trail *way, definition_table *table, size_t end) {
    while (way->end > end) {
        definition_release(table, way->points[--way->end].defined);
    }
}

void trail_roll_back(trail *way, definition_table *table) {
    drop_from(way, table, way->committed_end);
}

void trail_free(trail *way, definition_table *table) {
    drop_from(way, table, way->first);
    free(way->points);
}
