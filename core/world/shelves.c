/* Makes, finds and drops the shelves of the past. */
#include "core/world/shelves.h"

#include "core/base/array.h"

#include <stdlib.h>
#include <string.h>

/* Each level's periods are eight times as long as those below. */
enum { BITS_PER_LEVEL = 3 };

/* The highest level has one period, which never ends. */
static uint64_t period_of(uint64_t ticks, int level) {
    return level == SHELF_LEVELS - 1 ? 0 : ticks / SHORTEST_PERIOD >> BITS_PER_LEVEL * level;
}

void shelving_init(shelving *all) {
    *all = (shelving){0};
    for (int level = 0; level < SHELF_LEVELS; level++) {
        all->levels[level].period_start = -INFINITY;
        all->levels[level].previous_start = -INFINITY;
    }
}

void shelving_free(shelving *all) {
    for (int level = 0; level < SHELF_LEVELS; level++) {
        free(all->levels[level].shelves);
    }
}

void shelving_count_tick(shelving *all, double time) {
    uint64_t former = all->ticks++;
    for (int level = 0; period_of(all->ticks, level) != period_of(former, level); level++) {
        all->levels[level].previous_start = all->levels[level].period_start;
        all->levels[level].period_start = time;
    }
}

/* Spans on older shelves no longer grow. */
void shelving_tidy(shelving *all) {
    for (int level = 0; level < all->level_count; level++) {
        const shelf_level *row = &all->levels[level];
        for (size_t i = row->count > 2 ? row->count - 2 : 0; i < row->count; i++) {
            movable_tidy(&row->shelves[i]->bounded);
            movable_tidy(&row->shelves[i]->endless);
        }
    }
}

static shelf *add_shelf(shelving *all, int level) {
    shelf_level *row = &all->levels[level];
    if (!array_reserve(&row->shelves, &row->capacity, row->count + 1, sizeof(shelf *))) {
        return NULL;
    }
    shelf *made = malloc(sizeof *made);
    if (!made) {
        return NULL;
    }
    *made = (shelf){.from = INFINITY,
                    .until = -INFINITY,
                    .earliest = row->previous_start,
                    .period = period_of(all->ticks, level),
                    .level = level};
    row->shelves[row->count++] = made;
    all->shelf_count++;
    all->level_count = level < all->level_count ? all->level_count : level + 1;
    return made;
}

shelf *shelving_obtain(shelving *all, double from) {
    int level = 0;
    while (from < all->levels[level].previous_start) {
        level++;
    }
    const shelf_level *row = &all->levels[level];
    shelf *chosen = row->count > 0 ? row->shelves[row->count - 1] : NULL;
    if (!chosen || chosen->period != period_of(all->ticks, level)) {
        chosen = add_shelf(all, level);
    }
    if (chosen) {
        chosen->from = lesser(chosen->from, from);
    }
    return chosen;
}

/* It is the oldest of its level, unless a rollback or a failure has emptied the newest. */
void shelving_drop_if_empty(shelving *all, shelf *used) {
    if (used->bounded.count > 0 || used->endless.count > 0) {
        return;
    }
    shelf_level *row = &all->levels[used->level];
    if (row->shelves[--row->count] != used) {
        memmove(row->shelves, row->shelves + 1, row->count * sizeof(shelf *));
    }
    array_trim(&row->shelves, &row->capacity, row->count, sizeof(shelf *));
    all->shelf_count--;
    movable_free(&used->bounded);
    movable_free(&used->endless);
    free(used);
}

/* How many of a level's shelves could hold a span that began by `time`. */
static size_t count_begun(const shelf_level *row, double time) {
    size_t low = 0;
    size_t high = row->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (row->shelves[middle]->earliest <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t shelving_find(const shelving *all, double time, const shelf *found[MOST_COVERING_SHELVES]) {
    size_t count = 0;
    for (int level = 0; level < all->level_count; level++) {
        const shelf_level *row = &all->levels[level];
        size_t end = count_begun(row, time);
        for (size_t i = end > SHELVES_PER_TIME ? end - SHELVES_PER_TIME : 0; i < end; i++) {
            if (row->shelves[i]->from <= time && time < row->shelves[i]->until) {
                found[count++] = row->shelves[i];
            }
        }
    }
    return count;
}
