/* Writes the core's results. Those without a key add members to an object that is open. */
#ifndef API_SCHEMA_WRITE_RESULTS_H
#define API_SCHEMA_WRITE_RESULTS_H

#include "api/routes/call.h"

void write_vector(json_writer *out, const char *key, col_vec vector, int dimensions);

/* These write to the call's reply, in its dimensions. */
void write_contact(api_call *call, const col_contact_result *contact);
void write_sweep_hit(api_call *call, const col_sweep_hit *hit);
void write_ray_hit(api_call *call, const col_ray_hit *hit);
void write_ray_hits(api_call *call, const char *key, const col_ray_hits *hits);
void write_region(api_call *call, const col_region *region);
void write_intersection(api_call *call, const col_intersection *intersection);
/* What a mover stands on, which may be NULL, and what it met on its way. */
void write_touches(api_call *call, const col_touch *ground, const col_touches *contacts);

#endif
