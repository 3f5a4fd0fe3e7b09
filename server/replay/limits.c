/* Raises each limit of a request or a world to what memory allows. */
#include "server/replay/limits.h"

enum { MOST_OF_ANYTHING = 1000000000, DEEPEST_JSON = 256, LONGEST_WORK_SECONDS = 3600 };

static size_t at_least(size_t value, size_t least) {
    return value > least ? value : least;
}

api_limits with_unbounded_worlds(api_limits limits) {
    limits.world_history = at_least(limits.world_history, MOST_OF_ANYTHING);
    limits.world_pairs = at_least(limits.world_pairs, MOST_OF_ANYTHING);
    return limits;
}

api_limits limits_for_replay(const api_limits *given, size_t memory) {
    api_limits limits = with_unbounded_worlds(*given);
    limits.json_bytes = memory / 4;
    limits.world_bytes = memory / 4;
    limits.mesh_bytes = memory / 4;
    limits.request_memory = memory / 2;
    limits.json_depth = at_least(limits.json_depth, DEEPEST_JSON);
    limits.mesh_triangles = MOST_OF_ANYTHING;
    limits.batch_items = MOST_OF_ANYTHING;
    limits.hull_points = MOST_OF_ANYTHING;
    limits.world_bodies = MOST_OF_ANYTHING;
    limits.work_seconds = LONGEST_WORK_SECONDS;
    limits.recording_bytes = 0;
    return limits;
}
