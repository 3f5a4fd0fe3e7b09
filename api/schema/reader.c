/* Keeps the shapes that were built for a query until it has been answered. */
#include "api/schema/reader.h"

#include "api/wire/arena.h"

#include <stdlib.h>

typedef struct owned_shape {
    col_shape shape;
    struct owned_shape *next;
} owned_shape;

bool reader_own_shape(schema_reader *reader, const col_shape *shape) {
    owned_shape *owned = arena_allocate(sizeof *owned);
    if (!owned) {
        col_shape_release(shape);
        return budget_out_of_memory(reader->budget);
    }
    *owned = (owned_shape){*shape, reader->shapes};
    reader->shapes = owned;
    return true;
}

void reader_release_shapes(schema_reader *reader) {
    for (; reader->shapes; reader->shapes = reader->shapes->next) {
        col_shape_release(&reader->shapes->shape);
    }
}

void reader_close(schema_reader *reader) {
    reader_release_shapes(reader);
    free(reader->scratch.bytes);
}
