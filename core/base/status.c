/* Status codes in words. */
#include "collide.h"

const char *col_status_text(col_status status) {
    switch (status) {
    case COL_OK:
        return "success";
    case COL_INVALID:
        return "a value is not finite, too large, negative or of no length";
    case COL_NO_MEMORY:
        return "out of memory";
    case COL_TOO_COMPLEX:
        return "the work allowance ran out";
    case COL_NOT_FOUND:
        return "no such body";
    case COL_OUTSIDE_HISTORY:
        return "the time lies outside the world's history";
    case COL_TOO_MANY_LAYERS:
        return "a world has at most 64 layers";
    case COL_CONCAVE:
        return "the shape is not convex";
    case COL_MIXED_DIMENSIONS:
        return "2D and 3D cannot be mixed";
    case COL_UNSUPPORTED:
        return "this shape has no meaning here";
    case COL_CONFLICT:
        return "the tick or the call is out of order";
    case COL_NOT_A_MOVER:
        return "the body is not a mover";
    case COL_CANNOT_TURN:
        return "the mover's `turns` does not allow this turn";
    }
    return "unknown status";
}
