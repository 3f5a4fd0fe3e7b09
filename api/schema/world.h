/* Reads a world's settings, and the lists of bodies that fill and change it. */
#ifndef API_SCHEMA_WORLD_H
#define API_SCHEMA_WORLD_H

#include "api/schema/body.h"

/* Checks the members of a world's document too, and sets the reader's dimensions. */
bool read_world_settings(field request, col_world_options *options, bool *durable);

/* The rest are for a tick or an edit, which the caller must roll back after a failure. */

typedef bool body_taker(field value, body_home world);

/* An item of a world's `bodies`, and one of a tick's `upsert`. */
body_taker insert_body, upsert_body;

bool each_body(field list, body_taker *take, body_home world);
/* An id that no body has is passed over. */
bool remove_bodies(field list, col_world *world);

#endif
