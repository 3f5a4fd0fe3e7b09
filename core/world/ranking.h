/* The order of results: nearest first, and the lesser id where rounding is all that parts them. */
#ifndef CORE_WORLD_RANKING_H
#define CORE_WORLD_RANKING_H

#include "collide.h"

typedef struct rank {
    double distance;
    double margin; /* distances this close are equal */
    const char *id;
} rank;

/* For the body `id`, met at `point`. */
rank rank_at(double distance, col_vec point, const char *id);

bool rank_precedes(rank first, rank second);

void sort_ray_hits(col_ray_hits *hits);
void sort_contacts(col_contacts *contacts);

#endif
