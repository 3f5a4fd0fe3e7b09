/* Whether a shooter could have been shot from where its own shot struck. */
#ifndef CORE_REFEREE_SHOTS_EXPOSURE_H
#define CORE_REFEREE_SHOTS_EXPOSURE_H

#include "core/referee/shots/shooter.h"

/*
 * For a mover and the beam of its shot. `hits` are nearest first, and the last is the one asked
 * about: a shot back may pierce what this one pierced. Failures go to the shooter's view.
 */
bool shooter_is_exposed(shooter_view *mover, const beam *shot, const col_ray_hit *hits,
                        size_t count);

#endif
