/* Measures the memory of hulls, meshes and compounds. */
#include "core/shape/memory.h"

#include "core/base/heap.h"
#include "core/shape/compound.h"
#include "core/shape/hull.h"
#include "core/shape/mesh.h"

const void *shape_storage(const col_shape *shape) {
    switch (shape->type) {
    case COL_HULL:
        return shape->as.hull;
    case COL_MESH:
        return shape->as.mesh;
    case COL_COMPOUND:
        return shape->as.compound;
    default:
        return NULL;
    }
}

size_t col_shape_memory(const col_shape *shape) {
    switch (shape->type) {
    case COL_HULL:
        return heap_bytes(hull_bytes(shape->as.hull->count));
    case COL_MESH:
        return shape->as.mesh->bytes;
    case COL_COMPOUND:
        return shape->as.compound->bytes;
    default:
        return 0;
    }
}

size_t shape_unshared_memory(const col_shape *shape) {
    return shape->type == COL_MESH && shape->as.mesh->is_shared ? 0 : col_shape_memory(shape);
}

void col_mesh_mark_shared(col_mesh *mesh) {
    mesh->is_shared = true;
}
