/* col_intersect_2d: places two shapes, and hands them to the straight or the round code. */
#include "core/base/work.h"
#include "core/pair/queries.h"
#include "core/planar/round.h"
#include "core/planar/straight.h"

#include <stdlib.h>

/* The work grows with the corners, by no more than a logarithm besides. */
enum { WORK_FOR_EACH_POINT = 80 };

static col_status check(const col_shape *a, const col_shape *b) {
    col_status status = pair_check(a, b, true);
    bool is_served = a->dimensions == 2 && !shape_is_composite(a) && !shape_is_composite(b);
    return status == COL_OK && !is_served ? COL_UNSUPPORTED : status;
}

static bool find_region(const figure *a, const figure *b, col_region *region) {
    if (a->radius == 0 && b->radius == 0) {
        return straight_region(a, b, region);
    }
    return a->radius >= b->radius ? round_region(a, b, region) : round_region(b, a, region);
}

col_status col_intersect_2d(const col_shape *a, const col_shape *b, col_work *work,
                            col_region *result) {
    col_status status = check(a, b);
    if (status != COL_OK) {
        return status;
    }
    size_t points = figure_room(a) + figure_room(b);
    if (!work_spend(work, WORK_FOR_EACH_POINT * (int64_t)points)) {
        return COL_TOO_COMPLEX;
    }
    col_vec *room = malloc(points * sizeof *room);
    if (!room) {
        return COL_NO_MEMORY;
    }
    figure first = figure_place(a, room);
    figure second = figure_place(b, room + figure_room(a));
    bool had_memory = find_region(&first, &second, result);
    free(room);
    return had_memory ? COL_OK : COL_NO_MEMORY;
}
