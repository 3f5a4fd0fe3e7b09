/* A shortcut for a viewer with many eyes: one wall mostly hides a box from them all. */
#ifndef CORE_VISIBILITY_SCREEN_H
#define CORE_VISIBILITY_SCREEN_H

#include "core/visibility/eyes.h"

/* Those of `asking` that no screen was found for. From any other, every line to the box is cut. */
eye_set eyes_without_screen(view *occluders, const eyes *looking, eye_set asking,
                            const bounds *box);

#endif
