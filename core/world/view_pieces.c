/* Walks a view's bodies, and the pieces of each. */
#include "core/world/view_pieces.h"

void view_search_pieces(view *through, const operand *probe, piece_search *search) {
    tree_query query = operand_query(probe, search->motion, NULL);
    view_walk walk;
    view_walk_start(&walk, through, &query);
    sighting found;
    while (!search->finished && view_walk_next(&walk, search->limit, &found)) {
        col_shape room;
        operand other;
        view_place(through, &found, &room, &other);
        search_pieces(search, probe, &other);
    }
    view_fail(through, search->status);
}
