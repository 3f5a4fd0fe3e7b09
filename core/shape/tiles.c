/*
 * Tiles: a grid of solid and empty cells. It is held as a pyramid of bits, in which a square of
 * cells says which of its quarters hold anything solid, and which are full. A walk so crosses
 * empty space and bedrock in large steps, and the whole takes a third of a byte for each cell.
 */
#include "core/base/heap.h"
#include "core/base/work.h"
#include "core/shape/composite.h"
#include "core/shape/convex.h"

#include <stdlib.h>

enum {
    INDEX_BITS = 26, /* of a column or a row, so that a cell's number is exact as a double */
    MAX_CELLS = 1 << 30,
    CELLS_BUILT_PER_UNIT = 8,
    WORK_PER_SQUARE = 2,
    FULL_SHIFT = 4, /* from a quarter's bit for holding anything to its bit for being full */
    ALL_QUARTERS = 0xF,
    ALL_ROUND = 0x1FF /* as `hidden_sides` */
};

#define INDEX_MASK ((INT64_C(1) << INDEX_BITS) - 1)
#define CELL_MARK (INT64_C(1) << 2 * INDEX_BITS)

/* Those of 2^level cells each way. Quarter q lies q % 2 along x, and q / 2 along y. */
typedef struct square_grid {
    size_t columns, rows;
    size_t first; /* its place in `quarters` */
} square_grid;

struct col_tiles {
    composite whole;
    col_vec size;
    int top; /* the level that has just one square */
    square_grid levels[INDEX_BITS + 1];
    uint8_t quarters[]; /* for each square above level 0, row after row */
};

typedef struct grid_square {
    int level;
    size_t column, row;
} grid_square;

static size_t place_of(const col_tiles *tiles, grid_square square) {
    const square_grid *grid = &tiles->levels[square.level];
    return grid->first + square.row * grid->columns + square.column;
}

static grid_square parent_of(grid_square square) {
    return (grid_square){square.level + 1, square.column / 2, square.row / 2};
}

static uint8_t bit_in_parent(grid_square square) {
    return (uint8_t)(1U << (square.row % 2 * 2 + square.column % 2));
}

static bounds bounds_of(const col_tiles *tiles, grid_square square) {
    col_vec size = vec_scale(tiles->size, (double)((size_t)1 << square.level));
    col_vec least = vec_multiply(vec((double)square.column, (double)square.row, 0), size);
    return (bounds){least, vec_add(least, size)};
}

/* A step off the grid wraps round to a vast index. */
static bool is_full(const col_tiles *tiles, grid_square square) {
    const square_grid *grid = &tiles->levels[square.level];
    return square.column < grid->columns && square.row < grid->rows &&
           tiles->quarters[place_of(tiles, parent_of(square))] >> FULL_SHIFT &
               bit_in_parent(square);
}

static grid_square beside(grid_square square, int x, int y) {
    return (grid_square){square.level, square.column + (size_t)x, square.row + (size_t)y};
}

/* The full squares round one, as `hidden_sides` has them. */
static uint16_t solid_round(const col_tiles *tiles, grid_square square) {
    uint16_t found = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            found |= is_full(tiles, beside(square, x, y)) ? neighbour_bit(x, y) : 0;
        }
    }
    return found;
}

/* When a cast first meets a box; INFINITY if it never does. */
static double arrival_at(const tree_query *cast, const bounds *box) {
    double entry = 0;
    double exit = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        double low = vec_coordinate(vec_sub(box->min, cast->box.max), axis);
        double high = vec_coordinate(vec_sub(box->max, cast->box.min), axis);
        double speed = vec_coordinate(cast->direction, axis);
        if (speed != 0) {
            entry = greater(entry, (speed > 0 ? low : high) / speed);
            exit = lesser(exit, (speed > 0 ? high : low) / speed);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return entry <= exit ? entry : INFINITY;
}

/* No more than the distance or time of anything in the box. */
static double key_of(const tree_query *query, const bounds *box) {
    if (query->kind == TREE_CAST) {
        return arrival_at(query, box);
    }
    if (query->kind == TREE_NEAR) {
        col_vec gaps =
            vec_max(vec_sub(box->min, query->box.max), vec_sub(query->box.min, box->max));
        return vec_length(vec_max(gaps, vec_all(0)));
    }
    return vec_dot(query->direction, bounds_center(box)) -
           vec_dot(vec_abs(query->direction), bounds_half(box)) - query->offset;
}

static bool is_in_reach(const piece_walk *walk, double key) {
    double limit = walk->query.kind == TREE_NEAR ? greater(walk->limit, 0) : walk->limit;
    return key <= limit && key < INFINITY;
}

static void visit_box(const col_tiles *tiles, grid_square cell, bounds box, uint16_t neighbours,
                      uint64_t rank, piece_walk *walk) {
    col_shape shape = col_2d(col_aabb(box.min, box.max));
    int64_t number = CELL_MARK | (int64_t)cell.row << INDEX_BITS | (int64_t)cell.column;
    uint64_t order = rank + cell.row * tiles->levels[0].columns + cell.column;
    walk->visit(walk,
                &(composite_piece){
                    .shape = &shape, .number = number, .order = order, .hidden_sides = neighbours});
}

/*
 * The bridge over the side that a cell shares with the next along x or y. Where four solid cells
 * meet, it covers that point too.
 */
static void visit_bridge(const col_tiles *tiles, grid_square cell, uint16_t neighbours, int x,
                         int y, piece_walk *walk) {
    uint16_t beyond = solid_round(tiles, beside(cell, x, y));
    double reach = lesser(walk->bridge_reach, lesser(tiles->size.x, tiles->size.y) / 4);
    col_vec across = vec(x, y, 0);
    col_vec along = vec(y, x, 0);
    bounds box = bounds_of(tiles, cell);
    box.min = vec_add(box.min, vec_multiply(across, vec_sub(tiles->size, vec_all(reach))));
    box.max = vec_along(box.max, across, reach);
    if (neighbours & beyond & neighbour_bit(y, x)) {
        box.max = vec_along(box.max, along, reach);
    }
    uint16_t flanks = neighbour_bit(x, y) | neighbour_bit(-x, -y);
    uint16_t ends = neighbours & beyond & (neighbour_bit(y, x) | neighbour_bit(-y, -x));
    if (!walk->finished && is_in_reach(walk, key_of(&walk->query, &box))) {
        visit_box(tiles, cell, box, flanks | ends, MAX_CELLS, walk);
    }
}

static void visit_cell(const col_tiles *tiles, grid_square cell, piece_walk *walk) {
    uint16_t neighbours = solid_round(tiles, cell);
    visit_box(tiles, cell, bounds_of(tiles, cell), neighbours, 0, walk);
    for (int x = 0; x <= 1 && walk->bridge_reach > 0; x++) {
        if (neighbours & neighbour_bit(x, 1 - x)) {
            visit_bridge(tiles, cell, neighbours, x, 1 - x, walk);
        }
    }
}

typedef struct keyed_square {
    grid_square square;
    double key;
} keyed_square;

/* The quarters that hold anything, nearest first. */
static int list_quarters(const col_tiles *tiles, grid_square square, const piece_walk *walk,
                         keyed_square *listed) {
    int count = 0;
    for (unsigned left = tiles->quarters[place_of(tiles, square)] & ALL_QUARTERS; left;
         left &= left - 1) {
        size_t which = (size_t)__builtin_ctz(left);
        grid_square quarter = {square.level - 1, 2 * square.column + which % 2,
                               2 * square.row + which / 2};
        bounds box = bounds_of(tiles, quarter);
        double key = key_of(&walk->query, &box);
        int place = count++;
        for (; place > 0 && listed[place - 1].key > key; place--) {
            listed[place] = listed[place - 1];
        }
        listed[place] = (keyed_square){quarter, key};
    }
    return count;
}

/* Its seams would need bridges as long as itself, so a walk that wants those gets cells. */
static bool comes_whole(const col_tiles *tiles, grid_square square, const piece_walk *walk) {
    return walk->joins_buried && walk->bridge_reach == 0 && square.level < tiles->top &&
           is_full(tiles, square) && solid_round(tiles, square) == ALL_ROUND;
}

static void walk_square(const col_tiles *tiles, grid_square square, piece_walk *walk) {
    walk->steps += WORK_PER_SQUARE;
    if (square.level == 0) {
        visit_cell(tiles, square, walk);
        return;
    }
    if (comes_whole(tiles, square, walk)) {
        grid_square first = {0, square.column << square.level, square.row << square.level};
        visit_box(tiles, first, bounds_of(tiles, square), ALL_ROUND, 0, walk);
        return;
    }
    keyed_square listed[4];
    int count = list_quarters(tiles, square, walk, listed);
    for (int i = 0; i < count && !walk->finished; i++) {
        if (is_in_reach(walk, listed[i].key)) {
            walk_square(tiles, listed[i].square, walk);
        }
    }
}

static void walk_tiles(const composite *whole, piece_walk *walk) {
    const col_tiles *tiles = (const col_tiles *)whole;
    walk_square(tiles, (grid_square){tiles->top, 0, 0}, walk);
}

static void destroy_tiles(composite *whole) {
    free(whole);
}

static const composite_kind TILES = {
    .type = COL_TILES, .is_solid = true, .walk = walk_tiles, .destroy = destroy_tiles};

/* Gives the number of squares above level 0. */
static size_t plan_levels(col_tiles *tiles, size_t columns, size_t rows) {
    size_t count = 0;
    tiles->levels[0] = (square_grid){columns, rows, 0};
    do {
        columns = (columns + 1) / 2;
        rows = (rows + 1) / 2;
        tiles->levels[++tiles->top] = (square_grid){columns, rows, count};
        count += columns * rows;
    } while (columns > 1 || rows > 1);
    return count;
}

static void make_solid(col_tiles *tiles, grid_square cell) {
    bounds box = bounds_of(tiles, cell);
    tiles->whole.box = bounds_union(tiles->whole.box, box);
    bool was_empty = true;
    bool is_filled = true;
    for (grid_square square = cell; (was_empty || is_filled) && square.level < tiles->top;
         square = parent_of(square)) {
        uint8_t *quarters = &tiles->quarters[place_of(tiles, parent_of(square))];
        was_empty = *quarters == 0;
        *quarters |= bit_in_parent(square);
        *quarters |= is_filled ? bit_in_parent(square) << FULL_SHIFT : 0;
        is_filled = *quarters >> FULL_SHIFT == ALL_QUARTERS;
    }
}

static col_status fill(col_tiles *tiles, const bool *solid, col_work *work) {
    square_grid cells = tiles->levels[0];
    for (size_t row = 0; row < cells.rows; row++) {
        if (!work_spend(work, 1 + (int64_t)cells.columns / CELLS_BUILT_PER_UNIT)) {
            return COL_TOO_COMPLEX;
        }
        for (size_t column = 0; column < cells.columns; column++) {
            if (solid[row * cells.columns + column]) {
                make_solid(tiles, (grid_square){0, column, row});
            }
        }
    }
    return COL_OK;
}

static bool span_is_valid(size_t count, double size) {
    return count > 0 && size > 0 && length_is_valid((double)count * size);
}

col_status col_tiles_create(const bool *solid, size_t columns, size_t rows, double width,
                            double height, col_work *work, col_shape *shape) {
    if (!span_is_valid(columns, width) || !span_is_valid(rows, height)) {
        return COL_INVALID;
    }
    if (columns > INDEX_MASK || rows > INDEX_MASK || columns > MAX_CELLS / rows) {
        return COL_TOO_COMPLEX;
    }
    col_tiles plan = {.size = vec(width, height, 0)};
    size_t size = sizeof plan + plan_levels(&plan, columns, rows);
    col_tiles *tiles = calloc(1, size);
    if (!tiles) {
        return COL_NO_MEMORY;
    }
    *tiles = plan;
    composite_begin(&tiles->whole, &TILES, 2);
    tiles->whole.bytes = heap_bytes(size);
    return composite_finish(&tiles->whole, fill(tiles, solid, work), shape);
}

bool col_piece_cell(const col_piece *piece, size_t *column, size_t *row) {
    if (piece->triangle < CELL_MARK) {
        return false;
    }
    *column = (size_t)(piece->triangle & INDEX_MASK);
    *row = (size_t)(piece->triangle >> INDEX_BITS & INDEX_MASK);
    return true;
}
