/* Reads which bodies of the open world a query or a shot may see. Every filter is made here. */
#ifndef API_ROUTES_FILTER_H
#define API_ROUTES_FILTER_H

#include "api/schema/field.h"

#define FILTER_MEMBERS "layers", "exclude", "triggers", "hitboxes", "at"
#define PROBE_MEMBERS "shape", "body"

/* FILTER_MEMBERS of `query`. */
bool read_filter(field query, col_filter *filter);
/* A list of layer names as bits: all of them if it is not given. */
bool read_layer_mask(field value, uint64_t *layers);
/* The id of a body that a query is about, which must be given. A hidden body reads as absent. */
bool read_body_id(field value, const char **id);
/* PROBE_MEMBERS of `query`. A probe that is a shape points to `shape`. */
bool read_probe(field query, col_shape *shape, col_probe *probe);

/* Records a world query's status. `body_key` is the member to blame for an absent body. */
bool check_world_status(field query, const char *body_key, col_status status);

#endif
