/* How much memory a shape holds beyond its own value. */
#ifndef CORE_SHAPE_MEMORY_H
#define CORE_SHAPE_MEMORY_H

#include "collide.h"

/* Its hull or composite; or NULL. */
const void *shape_storage(const col_shape *shape);

/* As col_shape_memory, but nothing for a composite that is marked as shared. */
size_t shape_unshared_memory(const col_shape *shape);

#endif
