/* A world as one query sees it: at one time, and through a filter. */
#ifndef CORE_WORLD_VIEW_H
#define CORE_WORLD_VIEW_H

#include "core/pair/pieces.h"
#include "core/world/world.h"

typedef struct view {
    const col_world *world;
    double at;
    uint64_t layers;
    bool solids, triggers, movers; /* which kinds of body it shows; a mover is also a solid */
    bool hides_one_way;
    bool hitboxes;          /* they stand in for the shapes of bodies that have them */
    const body *self;       /* never shown */
    double unchanged_since; /* it shows only bodies that have not changed after this time */
    const char *const *exclude;
    size_t exclude_count;
    const char **sorted_exclude; /* the same, if there are many */
    col_work *work;
    col_status status; /* the first failure: all walks end once there is one */
} view;

typedef struct view_tree {
    const movable_tree *tree;
    tree_kind kind;
} view_tree;

enum { MOST_VIEW_TREES = PRESENT_TREES + 2 * MOST_COVERING_SHELVES };

typedef struct view_walk {
    view *through;
    const view_tree *current, *last;
    view_tree trees[MOST_VIEW_TREES];
    tree_walk walk;
} view_walk;

/* Every body but triggers, at a time within the history. It needs no closing. */
static inline view view_at(const col_world *world, double at, col_work *work) {
    /* Every member is given, so that the compiler makes no call to clear it. */
    return (view){.world = world,
                  .at = at,
                  .layers = COL_ALL_LAYERS,
                  .solids = true,
                  .triggers = false,
                  .movers = true,
                  .hides_one_way = false,
                  .hitboxes = false,
                  .self = NULL,
                  .unchanged_since = INFINITY,
                  .exclude = NULL,
                  .exclude_count = 0,
                  .sorted_exclude = NULL,
                  .work = work,
                  .status = COL_OK};
}

/* If it fails, `status` says why. Either way, view_close returns the status in the end. */
view view_open(const col_world *world, const col_filter *filter, col_work *work);
/* Hides these ids too, at most once. The view then needs closing. */
void view_exclude(view *through, const char *const *ids, size_t count);
col_status view_close(view *through);

static inline void view_fail(view *through, col_status status) {
    through->status = through->status == COL_OK ? status : through->status;
}

void view_spend(view *through, int64_t units);

/* Finds a body as it was at the view's time, whatever the filter says of it. */
bool view_find(const view *through, const char *id, sighting *found);
bool view_shows(const view *through, const sighting *found);

/* Whether a tree of this kind may hold anything that the view shows. */
bool view_needs_tree(const view *through, tree_kind kind);
/* Lists all such trees, and returns their count. */
size_t view_list_trees(const view *through, view_tree trees[MOST_VIEW_TREES]);
/* Whether a leaf is shown, and what it is. */
bool view_sight(const view *through, const view_tree *within, uint32_t handle, sighting *found);

/* True if all that the view needs is a tree of one body, which it shows: often a level's mesh. */
bool view_holds_only(const view *through, sighting *found);

void view_walk_start(view_walk *walk, view *through, const tree_query *query);
/* For the bodies that may touch anything within `box`. */
void view_walk_start_near(view_walk *walk, view *through, bounds box);
/* The next body that passes the filter and may lie within `limit`. */
bool view_walk_next(view_walk *walk, double limit, sighting *found);

/* A length that is surely beyond the touching band at `point`, and too short to matter in play. */
static inline double clearance_at(col_vec point) {
    return CLEAR_BANDS * touching_band(vec_magnitude(point));
}

/* Nothing farther than this from a body's position can touch it. It spares placing the shape. */
static inline double sighting_reach(const sighting *found) {
    const double above_rounding = 1 + 1e-9;
    if (found->state->posed || found->next_posed) {
        return INFINITY;
    }
    return found->state->defined->reach * above_rounding + clearance_at(found->pose.position);
}

/* The hitboxes of a body that has some, as they are posed. They may be put in `room`. */
const col_shape *sighting_hitboxes(const sighting *found, col_shape *room);

/* Round a body's shape and its hitboxes, as they are posed, along the world's axes. */
bounds sighting_bounds(view *through, const sighting *found);

/* Its shape, or its hitboxes if it has some and they are asked for. They may be put in `room`. */
static inline const col_shape *sighting_shape(const sighting *found, bool hitboxes,
                                              col_shape *room) {
    const definition *defined = found->state->defined;
    return hitboxes && defined->has_hitboxes ? sighting_hitboxes(found, room) : &defined->shape;
}

/* What the view takes for the body's shape. `room` must last as long as `placed` does. */
static inline void view_place(const view *through, const sighting *found, col_shape *room,
                              operand *placed) {
    const col_shape *shape = sighting_shape(found, through->hitboxes, room);
    col_pose pose;
    operand_place(placed, shape, shape_pose_within(shape, &found->pose, &pose));
    placed->piece.body = found->seen->id;
}

#endif
