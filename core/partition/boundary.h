/*
 * The boundary of what an outline encloses. An outline may touch itself and run back along itself,
 * as that of a keyhole does, so its edges are cut where they touch and cancel where they coincide.
 */
#ifndef CORE_PARTITION_BOUNDARY_H
#define CORE_PARTITION_BOUNDARY_H

#include "core/partition/sweep_line.h"

typedef struct boundary {
    col_vec *points; /* in the sweep's order, without repeats */
    size_t point_count;
    swept_edge *edges; /* each has the solid on one side: above it, unless `above` is 0 */
    size_t edge_count;
    swept_edge *spikes; /* where the outline goes out and back, with the solid on neither side */
    size_t spike_count;
} boundary;

/* COL_CONCAVE if the outline crosses itself. Call boundary_free whatever the status. */
col_status boundary_find(boundary *found, const col_vec *outline, size_t count, col_work *work);
void boundary_free(boundary *unwanted);

#endif
