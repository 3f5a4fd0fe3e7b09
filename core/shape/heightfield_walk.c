/*
 * Walks a heightfield by windows: four by four squares of one level, which are tested together.
 * The first is the finest that holds all of the query's reach, so a short query walks no hierarchy.
 */
#include "core/shape/heightfield.h"

#include "core/base/prefetch.h"

#include <string.h>

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

enum {
    NO_SQUARE = FIELD_WIDTH * FIELD_WIDTH,
    WHOLE_WINDOW = (1 << FIELD_WIDTH * FIELD_WIDTH) - 1,
    PREFETCHED_ROWS = 2 * FIELD_WIDTH + 1
};

/* Where a window lies: its level, and its first square there. */
typedef struct window_place {
    int level;
    size_t column, row;
} window_place;

/* The bounds of its squares above the field's bottom; in each pair the least comes first. */
typedef struct window {
    four_floats x[2];              /* a lane for each column */
    four_floats z[2];              /* a lane for each row */
    four_floats y[2][FIELD_WIDTH]; /* for each row, a lane for each column */
    unsigned present;              /* a bit for each square that may have triangles, by rows */
} window;

/* The squares of a window, by rows. One that is culled or already walked has no finite key. */
typedef struct open_window {
    window_place at;
    four_floats keys[FIELD_WIDTH];
} open_window;

typedef struct field_walk {
    const col_heightfield *field;
    piece_walk *walk;
    tree_probe probe;
} field_walk;

static size_t at_most(size_t value, size_t most) {
    return value < most ? value : most;
}

static four_floats codes_at(const uint16_t *codes) {
#if defined(__x86_64__)
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_loadu_si64(codes), _mm_setzero_si128()));
#else
    return (four_floats){codes[0], codes[1], codes[2], codes[3]};
#endif
}

static void read_cells(const field_walk *state, window_place at, size_t rows, window *seen) {
    const col_grid *grid = &state->field->grid;
    four_floats least[FIELD_WIDTH + 1];
    four_floats greatest[FIELD_WIDTH + 1];
#pragma GCC unroll 5
    for (size_t i = 0; i <= FIELD_WIDTH; i++) {
        size_t row = at.row + at_most(i, rows);
        const uint16_t *codes = &state->field->codes[row * grid->columns + at.column];
        least[i] = floats_lesser(codes_at(codes), codes_at(codes + 1));
        greatest[i] = floats_greater(codes_at(codes), codes_at(codes + 1));
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < FIELD_WIDTH; i++) {
        seen->y[0][i] = floats_lesser(least[i], least[i + 1]) * state->field->code_height;
        seen->y[1][i] = floats_greater(greatest[i], greatest[i + 1]) * state->field->code_height;
    }
}

static void read_squares(const field_walk *state, window_place at, size_t rows, window *seen) {
    const field_level *level = &state->field->levels[at.level];
#pragma GCC unroll 4
    for (size_t i = 0; i < FIELD_WIDTH; i++) {
        size_t row = at.row + at_most(i, rows - 1);
        four_ints ranges;
        memcpy(&ranges, &level->ranges[row * level->columns + at.column], sizeof ranges);
        four_ints least = ranges & FIELD_TOP_CODE;
        four_ints greatest = ranges >> FIELD_CODE_BITS & FIELD_TOP_CODE;
        seen->y[0][i] = __builtin_convertvector(least, four_floats) * state->field->code_height;
        seen->y[1][i] = __builtin_convertvector(greatest, four_floats) * state->field->code_height;
        if (state->field->heights) {
            seen->present &= ~(lanes_set(least > greatest) << FIELD_WIDTH * i);
        }
    }
}

static void place_edges(four_floats *edges, size_t first, float width) {
    const four_ints lanes = {0, 1, 2, 3};
    edges[0] = __builtin_convertvector(lanes + (int32_t)first, four_floats) * width;
    edges[1] = __builtin_convertvector(lanes + ((int32_t)first + 1), four_floats) * width;
}

/* Of a window that has this many columns and rows within the field. */
static void read_heights(const field_walk *state, window_place at, size_t columns, size_t rows,
                         window *seen) {
    const unsigned first_of_each_row = 0x1111;
    seen->present = ((1U << columns) - 1) * first_of_each_row & ((1U << FIELD_WIDTH * rows) - 1);
    if (at.level > 0) {
        read_squares(state, at, rows, seen);
    } else {
        read_cells(state, at, rows, seen);
    }
}

static void read_window(const field_walk *state, window_place at, window *seen) {
    const field_level *level = &state->field->levels[at.level];
    place_edges(seen->x, at.column, level->width_x);
    place_edges(seen->z, at.row, level->width_z);
    if (at.column + FIELD_WIDTH <= level->columns && at.row + FIELD_WIDTH <= level->rows) {
        read_heights(state, at, FIELD_WIDTH, FIELD_WIDTH, seen);
    } else {
        read_heights(state, at, at_most(level->columns - at.column, FIELD_WIDTH),
                     at_most(level->rows - at.row, FIELD_WIDTH), seen);
    }
}

/* This and the other two tests write the keys that a tree's would. A miss has no finite key. */
static void test_cast(const tree_slabs *slabs, const window *seen, four_floats *keys) {
    four_ints backward = -(slabs->entry_row > slabs->exit_row);
    four_floats enters_x = (slabs->entry_from[0] - seen->x[backward[0]]) * slabs->entry_rate[0];
    four_floats leaves_x = (slabs->exit_from[0] - seen->x[!backward[0]]) * slabs->exit_rate[0];
    four_floats enters_z = (slabs->entry_from[2] - seen->z[backward[2]]) * slabs->entry_rate[2];
    four_floats leaves_z = (slabs->exit_from[2] - seen->z[!backward[2]]) * slabs->exit_rate[2];
    enters_x = floats_greater(enters_x, floats_all(0));
    /* The heights arrive last, and choosing them by an index would send them through memory. */
    four_ints falls = floats_all((float)backward[1]) != 0;
#pragma GCC unroll 4
    for (int i = 0; i < FIELD_WIDTH; i++) {
        four_floats first = floats_choose(falls, seen->y[1][i], seen->y[0][i]);
        four_floats last = floats_choose(falls, seen->y[0][i], seen->y[1][i]);
        four_floats enters = (slabs->entry_from[1] - first) * slabs->entry_rate[1];
        four_floats leaves = (slabs->exit_from[1] - last) * slabs->exit_rate[1];
        enters = floats_greater(enters, floats_greater(enters_x, floats_all(enters_z[i])));
        leaves = floats_lesser(leaves, floats_lesser(leaves_x, floats_all(leaves_z[i])));
        keys[i] = floats_choose(enters <= leaves, enters, floats_all(INFINITY));
    }
}

static four_floats squared_gaps(const tree_probe *probe, int axis, four_floats least,
                                four_floats greatest) {
    const float_box *box = &probe->box;
    four_floats gaps = floats_greater(least - box->max[axis], box->min[axis] - greatest);
    gaps = floats_greater(gaps, floats_all(0)) * probe->factors[axis];
    return gaps * gaps;
}

static void test_near(const tree_probe *probe, const window *seen, four_floats *keys) {
    four_floats along_x = squared_gaps(probe, 0, seen->x[0], seen->x[1]);
    four_floats along_z = squared_gaps(probe, 2, seen->z[0], seen->z[1]);
    for (int i = 0; i < FIELD_WIDTH; i++) {
        keys[i] = along_x + squared_gaps(probe, 1, seen->y[0][i], seen->y[1][i]) + along_z[i];
    }
}

/* It works on copies, as an address would keep the caller's own out of registers. */
NOT_INLINED static open_window test_plane(const tree_probe *probe, window seen) {
    open_window opened = {0};
    col_vec normal = probe->direction;
    for (int row = 0; row < FIELD_WIDTH; row++) {
        for (int column = 0; column < FIELD_WIDTH; column++) {
            col_vec lowest = vec(seen.x[normal.x < 0][column], seen.y[normal.y < 0][row][column],
                                 seen.z[normal.z < 0][row]);
            opened.keys[row][column] =
                (float)clamp(vec_dot(normal, lowest) - probe->offset, -ENDLESS, ENDLESS);
        }
    }
    return opened;
}

static float key_limit(const piece_walk *walk) {
    return tree_key_limit(walk->query.kind, walk->limit);
}

static void keep_squares(open_window *opened, unsigned kept) {
    const four_ints bits = {1, 2, 4, 8};
#pragma GCC unroll 4
    for (int i = 0; i < FIELD_WIDTH; i++) {
        four_ints dropped = (bits << FIELD_WIDTH * i & (int32_t)kept) == 0;
        opened->keys[i] = floats_choose(dropped, floats_all(INFINITY), opened->keys[i]);
    }
}

static void open_at(const field_walk *state, window_place at, open_window *opened) {
    window seen;
    read_window(state, at, &seen);
    if (state->walk->query.kind == TREE_CAST) {
        test_cast(&state->probe.slabs, &seen, opened->keys);
    } else if (state->walk->query.kind == TREE_PLANE) {
        *opened = test_plane(&state->probe, seen);
    } else {
        test_near(&state->probe, &seen, opened->keys);
    }
    opened->at = at;
    if (seen.present != WHOLE_WINDOW) {
        keep_squares(opened, seen.present);
    }
    state->walk->steps++;
}

/* By rows, or NO_SQUARE if none is left within the limit. It has no loop whose end is a guess. */
static size_t nearest_square(const open_window *opened, float limit) {
    const four_floats *keys = opened->keys;
    four_floats least = floats_least(
        floats_lesser(floats_lesser(keys[0], keys[1]), floats_lesser(keys[2], keys[3])));
    if (least[0] > limit) {
        return NO_SQUARE;
    }
    return (size_t)__builtin_ctz(~floats_above(keys, FIELD_WIDTH, least));
}

/* Gives its nearest square, which is found while the keys are still in registers. */
static size_t open_and_search(const field_walk *state, window_place at, open_window *kept) {
    open_window opened;
    open_at(state, at, &opened);
    *kept = opened;
    return nearest_square(&opened, key_limit(state->walk));
}

static void visit_cell(const col_heightfield *field, size_t column, size_t row, piece_walk *walk) {
    field_cell cell = heightfield_cell(field, column, row);
    uint32_t number = (uint32_t)(2 * (row * field->levels[0].columns + column));
    if (field_cell_has(&cell, 0)) {
        piece_walk_visit_triangle(walk, number, cell.start, cell.sides[0], cell.end);
    }
    if (field_cell_has(&cell, 1) && !walk->finished) {
        piece_walk_visit_triangle(walk, number + 1, cell.start, cell.end, cell.sides[1]);
    }
    walk->steps++;
}

static size_t cell_at(double coordinate, double cells_per_unit, size_t count) {
    return (size_t)(int32_t)clamp(coordinate * cells_per_unit, 0, (double)(int32_t)count - 1);
}

/* A cast reaches the field only while it is between the lowest height and the highest. */
static bounds reach_within(const col_heightfield *field, const piece_walk *walk) {
    if (walk->query.kind != TREE_CAST) {
        return bounds_grown(piece_walk_reach(walk), field->margin);
    }
    bounds box = bounds_grown(walk->query.box, field->margin);
    col_vec velocity = walk->query.direction;
    double at_top = (field->whole.box.max.y - box.min.y) / velocity.y;
    double at_bottom = (field->whole.box.min.y - box.max.y) / velocity.y;
    double last = clamp(greater(at_top, at_bottom), 0, clamp(walk->limit, 0, ENDLESS));
    col_vec early = vec_scale(velocity, clamp(lesser(at_top, at_bottom), 0, last));
    col_vec late = vec_scale(velocity, last);
    return (bounds){vec_add(box.min, vec_min(early, late)), vec_add(box.max, vec_max(early, late))};
}

/* Whether more squares of a level lie from one cell to another than a window has to a side. */
static bool overflows_window(size_t first, size_t last, int level) {
    return (last >> FIELD_WIDTH_BITS * level) >= (first >> FIELD_WIDTH_BITS * level) + FIELD_WIDTH;
}

static window_place first_window(const col_heightfield *field, const bounds *reach) {
    const field_level *cells = &field->levels[0];
    size_t column = cell_at(reach->min.x, field->cells_per_x, cells->columns);
    size_t row = cell_at(reach->min.z, field->cells_per_z, cells->rows);
    col_vec far = vec_max(reach->min, reach->max); /* a shape that may sink in can be inside out */
    size_t last_column = cell_at(far.x, field->cells_per_x, cells->columns);
    size_t last_row = cell_at(far.z, field->cells_per_z, cells->rows);
    /* This level's windows are wide enough, unless the reach lies badly across their squares. */
    unsigned spread = (unsigned)((last_column - column) | (last_row - row) | 1);
    int level = (31 - __builtin_clz(spread)) / FIELD_WIDTH_BITS;
    level += (int)overflows_window(column, last_column, level) |
             (int)overflows_window(row, last_row, level);
    return (window_place){level, column >> FIELD_WIDTH_BITS * level,
                          row >> FIELD_WIDTH_BITS * level};
}

/* Two windows' rows: those that hold `row`, and the next on the cast's way. */
static void prefetch_rows(const void *column_start, size_t row_bytes, size_t rows, size_t row,
                          bool backward) {
    size_t first = (row / FIELD_WIDTH - backward) * FIELD_WIDTH;
    if (first >= rows || first + PREFETCHED_ROWS > rows) {
        return;
    }
#pragma GCC unroll 9
    for (size_t i = 0; i < PREFETCHED_ROWS; i++) {
        prefetch((const char *)column_start + (first + i) * row_bytes, 1);
    }
}

/* Most casts end soon, so the two lowest levels are fetched while those above are tested. */
static void prefetch_start(const col_heightfield *field, const tree_query *cast) {
    const col_grid *grid = &field->grid;
    size_t column = cell_at(cast->box.min.x, field->cells_per_x, grid->columns);
    size_t row = cell_at(cast->box.min.z, field->cells_per_z, grid->rows);
    bool backward = cast->direction.z < 0;
    if (field->level_count > 1) {
        const field_level *squares = &field->levels[1];
        prefetch_rows(&squares->ranges[column / FIELD_WIDTH], squares->columns * sizeof(code_range),
                      squares->rows, row / FIELD_WIDTH, backward);
    }
    prefetch_rows(&field->codes[column], grid->columns * sizeof(uint16_t), grid->rows, row,
                  backward);
}

static void begin_walk(field_walk *state, const col_heightfield *field, piece_walk *walk) {
    tree_query query = walk->query;
    query.box = bounds_grown(query.box, field->margin);
    if (query.kind == TREE_PLANE) {
        query.offset += field->margin * vec_length_bound(query.direction);
    }
    state->probe.factors = floats_all(1);
    tree_probe_prepare(&state->probe, &query, vec(0, field->bottom, 0));
    state->field = field;
    state->walk = walk;
}

FOR_EACH_CPU __attribute__((flatten)) static void walk_windows(const col_heightfield *field,
                                                               piece_walk *walk) {
    bounds reach = reach_within(field, walk);
    if (!bounds_meet(&reach, &field->whole.box)) {
        return;
    }
    if (walk->query.kind == TREE_CAST) {
        prefetch_start(field, &walk->query);
    }
    field_walk state;
    begin_walk(&state, field, walk);
    open_window windows[FIELD_MAX_LEVELS];
    window_place first = first_window(field, &reach);
    int level = first.level;
    size_t square = open_and_search(&state, first, &windows[level]);
    while (!walk->finished && (square != NO_SQUARE || level < first.level)) {
        if (square == NO_SQUARE) {
            level++;
            square = nearest_square(&windows[level], key_limit(walk));
            continue;
        }
        open_window *opened = &windows[level];
        opened->keys[square / FIELD_WIDTH][square % FIELD_WIDTH] = INFINITY;
        size_t column = opened->at.column + square % FIELD_WIDTH;
        size_t row = opened->at.row + square / FIELD_WIDTH;
        if (level == 0) {
            visit_cell(field, column, row, walk);
            square = nearest_square(opened, key_limit(walk));
        } else {
            level--;
            window_place inner = {level, column * FIELD_WIDTH, row * FIELD_WIDTH};
            square = open_and_search(&state, inner, &windows[level]);
        }
    }
}

void heightfield_walk(const composite *whole, piece_walk *walk) {
    walk_windows((const col_heightfield *)whole, walk);
}
