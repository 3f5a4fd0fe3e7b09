/* Keeps a trail within bounds of time and size. */
#include "core/world/trail.h"

#include "core/base/array.h"
#include "core/base/cpu.h"

#include <stdlib.h>
#include <string.h>

/* Only a flood of claims, or a very long burst, needs more; every other point then goes. */
enum { MAX_POINTS = 512 };

static size_t bytes_beyond_usual(const trail *way) {
    bool is_long = way->capacity > USUAL_TRAIL_CAPACITY;
    return is_long ? (way->capacity - USUAL_TRAIL_CAPACITY) * sizeof(trail_entry) : 0;
}

NOT_INLINED static bool grow(trail *way, definition_table *table, size_t needed) {
    size_t before = bytes_beyond_usual(way);
    bool grown = array_grow(&way->entries, &way->capacity, needed, sizeof(trail_entry));
    table->footprint.long_trails += bytes_beyond_usual(way) - before;
    return grown;
}

/* Gives back what a flood of claims took. */
static void shrink(trail *way, definition_table *table) {
    table->footprint.long_trails -= bytes_beyond_usual(way);
    array_trim(&way->entries, &way->capacity, way->end + 1, sizeof(trail_entry));
    table->footprint.long_trails += bytes_beyond_usual(way);
}

static size_t count_shown(const trail *way, size_t first) {
    size_t count = 0;
    for (size_t i = first; i < way->end; i++) {
        count += way->entries[i].shown;
    }
    return count;
}

/* The line across a point that goes was never walked; nor was it shown, if the point was. */
static void pass_on(const trail_entry *dropped, trail_entry *next) {
    next->follows_gap = true;
    next->point.jumped |= dropped->point.jumped || dropped->shown;
    next->begins_life |= dropped->begins_life;
}

/* Shown points are spared while they are few, so that a flood cannot change what others saw. */
static void thin_from(trail *way, definition_table *table, size_t first) {
    bool spares_shown = count_shown(way, first) <= MAX_POINTS / 2;
    size_t kept = first;
    size_t candidates = 0;
    for (size_t i = first; i < way->end; i++) {
        trail_entry *entry = &way->entries[i];
        bool may_go = i + 1 < way->end && !(spares_shown && entry->shown);
        if (may_go && candidates++ % 2 == 1) {
            definition_release(table, entry->point.defined);
            pass_on(entry, entry + 1);
        } else {
            way->entries[kept++] = *entry;
        }
    }
    way->end = kept;
}

bool trail_reserve(trail *way, definition_table *table, size_t more) {
    if (way->end - way->committed_end > MAX_POINTS) {
        thin_from(way, table, way->committed_end);
    }
    return way->end + more <= way->capacity || grow(way, table, way->end + more);
}

void trail_add(trail *way, trail_point arrived) {
    definition_retain(arrived.defined);
    way->entries[way->end++] = (trail_entry){.point = arrived};
}

void trail_begin_life(trail *way) {
    way->entries[way->end - 1].begins_life = true;
}

void trail_commit(trail *way, definition_table *table, double oldest) {
    if (way->end > way->committed_end) {
        way->entries[way->end - 1].shown = true;
    }
    while (way->first + 1 < way->end && way->entries[way->first + 1].point.time < oldest) {
        definition_release(table, way->entries[way->first++].point.defined);
    }
    while (way->end - way->first > MAX_POINTS) {
        thin_from(way, table, way->first);
    }
    size_t count = way->end - way->first;
    if (way->first > count) {
        memmove(way->entries, way->entries + way->first, count * sizeof(trail_entry));
        way->first = 0;
        way->end = count;
        shrink(way, table);
    }
    way->committed_end = way->end;
}

static void drop_from(trail *way, definition_table *table, size_t end) {
    while (way->end > end) {
        definition_release(table, way->entries[--way->end].point.defined);
    }
}

void trail_roll_back(trail *way, definition_table *table) {
    drop_from(way, table, way->committed_end);
}

void trail_free(trail *way, definition_table *table) {
    drop_from(way, table, way->first);
    table->footprint.long_trails -= bytes_beyond_usual(way);
    free(way->entries);
}

trail_reader trail_read(const trail *way, trail_lines kind, double oldest) {
    return (trail_reader){way, kind, oldest, way->end - 1};
}

bool trail_previous_line(trail_reader *reader, trail_line *line) {
    const trail *way = reader->way;
    const trail_entry *to = &way->entries[reader->reached];
    bool ends_shown = to->shown || reader->reached + 1 == way->end;
    bool broken = reader->kind == WALKED_LINES && to->follows_gap;
    const trail_entry *from = to;
    do {
        if (to->point.time < reader->oldest || reader->reached == way->first || from->begins_life) {
            return false;
        }
        broken |= from->point.jumped;
        from = &way->entries[--reader->reached];
    } while (reader->kind == SHOWN_LINES && !from->shown);
    *line = (trail_line){&from->point, broken ? &from->point : &to->point,
                         from->shown && (broken || ends_shown)};
    return true;
}
