/* What settles a dispute about a shot: where its target was taken to be. */
#ifndef CORE_REFEREE_SHOTS_SHOT_EVIDENCE_H
#define CORE_REFEREE_SHOTS_SHOT_EVIDENCE_H

#include "core/world/rays.h"

/* `id` may be NULL. Failures go to the view. */
void shot_evidence_find(view *through, const beam *cast, const char *id,
                        col_shot_evidence *evidence);

#endif
