/* The patch in which two boxes meet, when faces or edges lie against each other. */
#ifndef CORE_GAMEBRYO_PATCH_H
#define CORE_GAMEBRYO_PATCH_H

#include "core/gamebryo/rules.h"

/* Its centroid, halfway between the two surfaces. An edge level to within `band` lies flat. */
col_vec patch_centroid(const party *first, const party *second, double band);

#endif
