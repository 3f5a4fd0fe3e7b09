/* A JSON value together with the way to it, so that an error can point there. */
#ifndef API_IMPORT_PLACE_H
#define API_IMPORT_PLACE_H

#include "api/import/builder.h"
#include "api/wire/pointer.h"

#include <jansson.h>

/* A place borrows its parent, which must outlive it. */
typedef struct mesh_place {
    json_t *value; /* NULL if absent or null */
    pointer_step step;
} mesh_place;

mesh_place mesh_place_member(const mesh_place *object, const char *name);
mesh_place mesh_place_item(const mesh_place *array, size_t index);
/* 0 for anything but an array. */
size_t mesh_place_length(const mesh_place *array);

/* Sets the file's RFC 6901 pointer, for a failure that is already recorded. Returns false. */
bool mesh_place_blame(mesh_builder *builder, const mesh_place *place);
bool mesh_place_fail(mesh_builder *builder, const mesh_place *place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

bool mesh_place_number(mesh_builder *builder, const mesh_place *place, double *number);
/* Reads an array of exactly `count` numbers. */
bool mesh_place_numbers(mesh_builder *builder, const mesh_place *place, size_t count,
                        double *numbers);
/* Reads a whole number from 0 to UINT32_MAX. */
bool mesh_place_whole(mesh_builder *builder, const mesh_place *place, size_t *number);

#endif
