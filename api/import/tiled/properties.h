/* What the game may want to know of an object. */
#ifndef API_IMPORT_TILED_PROPERTIES_H
#define API_IMPORT_TILED_PROPERTIES_H

#include "api/import/tiled/objects.h"

/* Adds `name`, `class` and `properties` to an object that is open. */
bool tiled_write_description(tiled_reader *reader, value_writer *out, const tiled_object *object);

#endif
