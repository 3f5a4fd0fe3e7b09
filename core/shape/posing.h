/*
 * Other poses for the parts of a compound, as an animation gives them. A posed shape is the
 * compound, two posings and a share of the way from one to the other. Nothing is built for it: a
 * walk culls the parts by their positions, and turns only those that it visits.
 */
#ifndef CORE_SHAPE_POSING_H
#define CORE_SHAPE_POSING_H

#include "core/shape/composite.h"

/* It never changes, and suits one compound. Everywhere, NULL stands for the parts' own poses. */
typedef struct posing {
    size_t holders; /* for its owner to count */
    size_t bytes;
    uint32_t count;   /* of parts */
    bounds box;       /* round the parts, however each is turned */
    double numbers[]; /* as they were given: COL_POSE_NUMBERS for each part */
} posing;

/* It starts with one holder, and is given to `free` in the end. */
col_status posing_create(const col_shape *compound, const double *numbers, size_t count,
                         posing **made);

bool posing_has_numbers(const posing *posed, int dimensions, const double *numbers, size_t count);

/* It borrows both posings. */
static inline col_shape posed_shape(const col_shape *compound, const posing *from, const posing *to,
                                    double share) {
    col_shape posed = *compound;
    posed.as.posed.from = from;
    posed.as.posed.to = share > 0 ? to : from;
    posed.as.posed.share = share;
    return posed;
}

/* For any composite. */
static inline bool composite_is_posed(const col_shape *shape) {
    return shape->as.posed.from || shape->as.posed.to;
}

/* It holds the parts at any share. */
bounds posed_box(const col_shape *posed);
void posed_walk(const col_shape *posed, piece_walk *walk);

/* Writes COL_POSE_NUMBERS for each part, with rotations of unit length. */
void posed_write_numbers(const col_shape *posed, double *numbers);

#endif
