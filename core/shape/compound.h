/* Named shapes under a tree. Queries know a compound only as a composite. */
#ifndef CORE_SHAPE_COMPOUND_H
#define CORE_SHAPE_COMPOUND_H

#include "core/shape/composite.h"
#include "core/shape/part_label.h"

typedef struct compound_part {
    col_shape shape;
    part_label *label; /* NULL unless it has a name, or is a mesh with data */
    uint32_t number;   /* as it was given */
    double reach;      /* no point of it is farther from its own position */
} compound_part;

struct col_compound {
    composite whole;
    tree tree;
    size_t count;
    bounds turning_box;    /* round the parts where they are, however each is turned */
    compound_part parts[]; /* in the order of the tree's leaves, one to each */
};

/* Round a part that is at `position`, however it is turned. */
static inline bounds compound_part_turning_box(const compound_part *part, col_vec position) {
    return bounds_around(position, vec_all(part->reach));
}

/* `shape` is the part's own, or a copy with another pose. */
static inline void compound_visit_part(piece_walk *walk, const compound_part *part,
                                       const col_shape *shape) {
    walk->visit(walk, &(composite_piece){.shape = shape,
                                         .name = part_label_name(part->label),
                                         .number = -1,
                                         .order = (uint64_t)part->number << 32});
}

#endif
