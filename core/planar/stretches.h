/* Splits an outline into stretches that lie inside, outside or along a circle or capsule. */
#ifndef CORE_PLANAR_STRETCHES_H
#define CORE_PLANAR_STRETCHES_H

#include "core/planar/figure.h"

typedef enum location { INSIDE, ALONG, OUTSIDE } location;

/* A part of one edge. The next stretch starts at its end. */
typedef struct stretch {
    col_vec start, end;
    size_t edge;
    bool is_arc;
    location lies;
} stretch;

typedef struct stretches {
    stretch *items;
    size_t count, capacity;
} stretches;

/* Adds those of the bounded figure `shape`, in order. False if memory runs out. */
bool split_outline(const figure *shape, const figure *round, double blur, stretches *list);

#endif
