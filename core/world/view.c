/* Walks a world's trees for the bodies that a view shows. */
#include "core/world/view.h"

#include "core/base/array.h"
#include "core/base/work.h"
#include "core/world/history.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_EXCLUSIONS = 8 };

col_filter col_filter_default(void) {
    return (col_filter){.layers = COL_ALL_LAYERS};
}

NOT_INLINED static void sort_exclusions(view *through) {
    size_t size = through->exclude_count * sizeof *through->exclude;
    through->sorted_exclude = malloc(size);
    if (!through->sorted_exclude) {
        view_fail(through, COL_NO_MEMORY);
        return;
    }
    memcpy(through->sorted_exclude, through->exclude, size);
    array_sort(through->sorted_exclude, through->exclude_count, sizeof *through->exclude,
               array_compare_texts);
    view_spend(through, 4 * (int64_t)through->exclude_count);
}

void view_exclude(view *through, const char *const *ids, size_t count) {
    through->exclude = ids;
    through->exclude_count = count;
    if (count > FEW_EXCLUSIONS) {
        sort_exclusions(through);
    }
}

view view_open(const col_world *world, const col_filter *filter, col_work *work) {
    double now = world->options.time;
    if (!filter) {
        return view_at(world, now, work);
    }
    view through = view_at(world, now, work);
    through.layers = filter->layers;
    through.triggers = filter->triggers;
    through.hitboxes = filter->hitboxes;
    if (filter->rewind) {
        through.at = clamp(filter->at, world_oldest_time(world), now);
        if (!(fabs(through.at - filter->at) <= TIME_MARGIN + DBL_EPSILON * fabs(now))) {
            view_fail(&through, COL_OUTSIDE_HISTORY);
        }
    }
    view_exclude(&through, filter->exclude, filter->exclude_count);
    return through;
}

col_status view_close(view *through) {
    free(through->sorted_exclude);
    return through->status;
}

void view_spend(view *through, int64_t units) {
    if (through->status == COL_OK && !work_spend(through->work, units)) {
        through->status = COL_TOO_COMPLEX;
    }
}

bool view_find(const view *through, const char *id, sighting *found) {
    found->seen = body_find(through->world, id);
    found->state = NULL;
    return found->seen && body_sight(found->seen, through->at, found);
}

static bool is_excluded(const view *through, const char *id) {
    if (through->sorted_exclude) {
        return bsearch(&id, through->sorted_exclude, through->exclude_count, sizeof id,
                       array_compare_texts) != NULL;
    }
    for (size_t i = 0; i < through->exclude_count; i++) {
        if (strcmp(through->exclude[i], id) == 0) {
            return true;
        }
    }
    return false;
}

bool view_shows(const view *through, const sighting *found) {
    const definition *defined = found->state->defined;
    return (defined->layer & through->layers) &&
           (defined->trigger ? through->triggers : through->solids) &&
           (through->movers || defined->trigger || !defined->is_mover) &&
           !(defined->is_one_way && through->hides_one_way) && found->seen != through->self &&
           found->seen->since <= through->unchanged_since &&
           (through->exclude_count == 0 || !is_excluded(through, found->seen->id));
}

bool view_needs_tree(const view *through, tree_kind kind) {
    const col_world *world = through->world;
    uint64_t held = through->movers ? world->tree_layers[kind] : world->scenery_layers[kind];
    size_t count = kind < PRESENT_TREES ? world->trees[kind].count : world->span_count;
    if (count == 0 || !(held & through->layers)) {
        return false;
    }
    switch (kind) {
    case STILL_TREE:
    case MOVING_TREE:
        return through->solids;
    case TRIGGER_TREE:
        return through->triggers;
    case ENDLESS_TREE:
        return true;
    default:
        return through->at < through->world->options.time;
    }
}

NOT_INLINED static size_t list_past_trees(const view *through, view_tree *trees) {
    const shelf *shelves[MOST_COVERING_SHELVES];
    size_t shelf_count = shelving_find(&through->world->shelves, through->at, shelves);
    size_t count = 0;
    for (size_t i = 0; i < shelf_count; i++) {
        if (shelves[i]->bounded.count > 0) {
            trees[count++] = (view_tree){&shelves[i]->bounded, PAST_TREE};
        }
        if (shelves[i]->endless.count > 0) {
            trees[count++] = (view_tree){&shelves[i]->endless, ENDLESS_PAST_TREE};
        }
    }
    return count;
}

size_t view_list_trees(const view *through, view_tree trees[MOST_VIEW_TREES]) {
    size_t count = 0;
#pragma GCC unroll 4
    for (tree_kind kind = 0; kind < PRESENT_TREES; kind++) {
        if (view_needs_tree(through, kind)) {
            trees[count++] = (view_tree){&through->world->trees[kind], kind};
        }
    }
    if (view_needs_tree(through, PAST_TREE) || view_needs_tree(through, ENDLESS_PAST_TREE)) {
        count += list_past_trees(through, trees + count);
    }
    return count;
}

static void ask_for_owners(view_walk *walk) {
    bool is_past = walk->current->kind >= PRESENT_TREES;
    walk->walk.leaves = walk->current->tree->leaves;
    walk->walk.owner_offset =
        is_past ? offsetof(span, last_phase.state.defined) : offsetof(body, now);
}

void view_walk_start(view_walk *walk, view *through, const tree_query *query) {
    static const tree NOTHING;
    size_t count = view_list_trees(through, walk->trees);
    walk->through = through;
    walk->current = walk->trees;
    walk->last = &walk->trees[count > 0 ? count - 1 : 0];
    tree_walk_start(&walk->walk, count > 0 ? &walk->current->tree->tree : &NOTHING, query);
    if (count > 0) {
        ask_for_owners(walk);
    }
}

void view_walk_start_near(view_walk *walk, view *through, bounds box) {
    if (!bounds_are_endless(&box)) {
        box = bounds_grown(box, CULLING_BANDS * touching_band(bounds_magnitude(&box)));
    }
    view_walk_start(walk, through, &(tree_query){.kind = TREE_NEAR, .box = box});
}

bool view_sight(const view *through, const view_tree *within, uint32_t handle, sighting *found) {
    const void *owner = within->tree->leaves[handle].owner;
    if (within->kind >= PRESENT_TREES) {
        const span *past = owner;
        if (!span_covers(past, through->at)) {
            return false;
        }
        span_sight(past, through->at, found);
        return view_shows(through, found);
    }
    const body *present = owner;
    *found = sighting_now(present);
    return present->now.defined && present->home == within->kind && present->since <= through->at &&
           view_shows(through, found);
}

bool view_holds_only(const view *through, sighting *found) {
    if (through->status != COL_OK || through->world->trees[STILL_TREE].count != 1) {
        return false;
    }
#pragma GCC unroll 6
    for (tree_kind kind = 0; kind < TREE_KINDS; kind++) {
        if (view_needs_tree(through, kind) != (kind == STILL_TREE)) {
            return false;
        }
    }
    return view_sight(through, &(view_tree){&through->world->trees[STILL_TREE], STILL_TREE}, 0,
                      found);
}

static bool go_to_next_tree(view_walk *walk) {
    if (walk->current == walk->last) {
        return false;
    }
    walk->current++;
    tree_walk_restart(&walk->walk, &walk->current->tree->tree);
    ask_for_owners(walk);
    return true;
}

NOT_INLINED __attribute__((flatten)) bool view_walk_next(view_walk *walk, double limit,
                                                         sighting *found) {
    bool sighted = false;
    while (!sighted && walk->through->status == COL_OK) {
        uint32_t handle;
        if (tree_walk_next(&walk->walk, limit, &handle)) {
            sighted = view_sight(walk->through, walk->current, handle, found);
            walk->walk.steps++;
        } else if (!go_to_next_tree(walk)) {
            break;
        }
    }
    view_spend(walk->through, walk->walk.steps);
    walk->walk.steps = 0;
    return sighted && walk->through->status == COL_OK;
}
