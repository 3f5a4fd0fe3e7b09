/* Measures the memory of hulls and composites. */
#include "core/shape/memory.h"

#include "core/base/heap.h"
#include "core/shape/composite.h"
#include "core/shape/hull.h"

const void *shape_storage(const col_shape *shape) {
    if (shape_is_composite(shape)) {
        return composite_of(shape);
    }
    return shape->type == COL_HULL ? shape->as.hull : NULL;
}

size_t col_shape_memory(const col_shape *shape) {
    if (shape_is_composite(shape)) {
        return composite_of(shape)->bytes;
    }
    if (shape->type != COL_HULL) {
        return 0;
    }
    return heap_bytes(hull_bytes(shape->as.hull->count, shape->as.hull->dimensions));
}

size_t shape_unshared_memory(const col_shape *shape) {
    bool is_shared = shape_is_composite(shape) && composite_of(shape)->is_shared;
    return is_shared ? 0 : col_shape_memory(shape);
}
