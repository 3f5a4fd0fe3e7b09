/* What the readers of one document share. */
#ifndef API_SCHEMA_READER_H
#define API_SCHEMA_READER_H

#include "api/wire/budget.h"

struct field;
struct mesh_uses;

/*
 * Gives the shape of the stored mesh that `name` stands for, or refuses `value`. `uses` are those
 * of the world that will keep it. If they are NULL, the finder has the reader own the shape.
 */
typedef bool mesh_finder(const struct field *value, const char *name, struct mesh_uses *uses,
                         col_shape *shape);

typedef struct schema_reader {
    request_budget *budget;
    int dimensions; /* of the world, or of the pair query in hand */
    mesh_finder *find_mesh;
    void *context;       /* of whoever set the reader up */
    byte_buffer scratch; /* for the record of the body in hand */
    struct owned_shape *shapes;
} schema_reader;

/* Takes over one hold on a shape, even on failure, and gives it up at the next release. */
bool reader_own_shape(schema_reader *reader, const col_shape *shape);
void reader_release_shapes(schema_reader *reader);

/* Call it while the arena still holds what was read. */
void reader_close(schema_reader *reader);

#endif
