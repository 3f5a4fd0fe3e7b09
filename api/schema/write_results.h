/* Writes the core's results. Those without a key add members to an object that is open. */
#ifndef API_SCHEMA_WRITE_RESULTS_H
#define API_SCHEMA_WRITE_RESULTS_H

#include "api/wire/writer.h"
#include "collide.h"

typedef struct result_writer {
    value_writer *out;
    int dimensions;
} result_writer;

static inline void write_vector(value_writer *out, const char *key, col_vec vector,
                                int dimensions) {
    const double components[] = {vector.x, vector.y, vector.z};
    write_numbers(out, key, components, dimensions == 3 ? 3 : 2);
}

void write_contact(result_writer to, const col_contact_result *contact);
void write_sweep_hit(result_writer to, const col_sweep_hit *hit);
void write_ray_hit(result_writer to, const col_ray_hit *hit);
void write_ray_hits(result_writer to, const char *key, const col_ray_hits *hits);
void write_region(result_writer to, const col_region *region);
void write_intersection(result_writer to, const col_intersection *intersection);
void write_touch_members(result_writer to, const col_touch *touch);
/* What a mover stands on, which may be NULL, and what it met on its way. */
void write_touches(result_writer to, const col_touch *ground, const col_touches *contacts);

#endif
