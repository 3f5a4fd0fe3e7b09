/* The pieces of all the bodies that a view shows. */
#ifndef CORE_WORLD_VIEW_PIECES_H
#define CORE_WORLD_VIEW_PIECES_H

#include "core/world/view.h"

/* As search_pieces, with each body as b. A failure goes to the view. */
void view_search_pieces(view *through, const operand *probe, piece_search *search);

#endif
