/* A quicker contact than the general one, for two hulls that keep their faces. */
#ifndef CORE_PAIR_HULLS_H
#define CORE_PAIR_HULLS_H

#include "core/pair/pair.h"

/*
 * MISSES only if they are farther apart than `reach`. It declines hulls with no faces, and those
 * that are far apart or near touching.
 */
outcome contact_small_hulls(convex_pair *pair, double reach, separation *result);

#endif
