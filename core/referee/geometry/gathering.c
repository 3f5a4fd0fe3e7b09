/* Lists the pieces round a move, and makes the sieves for them. */
#include "core/math/double4.h"
#include "core/referee/geometry/tree_search.h"

typedef struct gathering {
    tree_search base;
    sieve_input *inputs; /* one for each sieve */
    triangle_list *known;
    col_vec heading;
} gathering;

/* For a list that is full. */
static void give_up(gathering *state) {
    state->base.near->is_gathered = false;
    state->base.pieces.finished = true;
}

static void note_body(surroundings *near, const body *owner, double band) {
    near->changed_at = greater(near->changed_at, owner->since);
    near->margin = float_greater(near->margin, (float)(CULLING_BANDS * band));
}

static void keep_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    gathering *state = (gathering *)pieces;
    surroundings *near = state->base.near;
    if (near->count == MAX_GATHERED_PIECES) {
        give_up(state);
        return;
    }
    size_t index = near->count++;
    sieve_set_convex(&state->inputs[index / SIEVE_LANES], index % SIEVE_LANES, &piece->convex,
                     near->origin);
    note_body(near, state->base.owner->seen, pair->band);
    near->waiting[index] = NULL;
    obstacle_of_piece(&near->obstacles[index], piece, state->base.owner);
}

/* The region that is gathered, as a mesh's triangles are compared with it. */
typedef struct mesh_region {
    col_vec origin; /* in the mesh's frame */
    float_box box;
} mesh_region;

static four_floats corner_in(const mesh_region *region, const mesh_triangle *triangle, int number) {
    col_vec corner = mesh_corner(triangle, number);
    col_vec origin = region->origin;
    double4 offset =
        (double4){corner.x, corner.y, corner.z, 0} - (double4){origin.x, origin.y, origin.z, 0};
    return __builtin_convertvector(offset, four_floats);
}

/* Each is written down, and counted only if it is in the region: a branch would be a coin toss. */
static void keep_triangles(gathering *state, const mesh_region *region, const uint32_t *places,
                           int count) {
    surroundings *near = state->base.near;
    const col_mesh *mesh = near->level.mesh;
    size_t index = near->count;
    for (int i = 0; i < count; i++) {
        if (index == MAX_GATHERED_PIECES) {
            give_up(state);
            return;
        }
        const mesh_triangle *triangle = mesh_triangle_at(mesh, places[i]);
        const four_floats corners[3] = {corner_in(region, triangle, 0),
                                        corner_in(region, triangle, 1),
                                        corner_in(region, triangle, 2)};
        float_box box = {floats_lesser(corners[0], floats_lesser(corners[1], corners[2])),
                         floats_greater(corners[0], floats_greater(corners[1], corners[2]))};
        sieve_set_triangle(&state->inputs[index / SIEVE_LANES], index % SIEVE_LANES, corners);
        near->waiting[index] = triangle;
        index += float_boxes_meet(&box, &region->box);
    }
    near->count = index;
}

static int64_t gather_by_walk(gathering *state, const mesh_region *region, const bounds *box) {
    tree_walk walk;
    tree_walk_start(&walk, &state->base.near->level.mesh->tree,
                    &(tree_query){TREE_NEAR, .box = *box});
    uint32_t leaf;
    while (!state->base.pieces.finished && tree_walk_next(&walk, 0, &leaf)) {
        uint32_t first = tree_leaf_first(leaf);
        const uint32_t places[TREE_MAX_LEAF_ITEMS] = {first, first + 1, first + 2, first + 3};
        keep_triangles(state, region, places, (int)tree_leaf_count(leaf));
        walk.steps++;
    }
    return walk.steps;
}

/* The usual level, whose triangles need no general search. */
FOR_EACH_CPU __attribute__((flatten)) static void gather_from_level(gathering *state) {
    surroundings *near = state->base.near;
    const level_mesh *level = &near->level;
    col_vec position = level->position;
    double band = touching_band(level->mesh->whole.extent + vec_magnitude(position));
    bounds box = bounds_grown(
        (bounds){vec_sub(state->base.box.min, position), vec_sub(state->base.box.max, position)},
        CULLING_BANDS * band);
    four_floats half = floats_of(bounds_half(&box));
    mesh_region region = {vec_sub(near->origin, position), {-half, half}};
    triangle_list *known = state->known;
    size_t count_before = near->count;
    int64_t effort = 0;
    if (known->owner == level->owner) {
        effort = triangle_list_cover(known, level->mesh, near->through->at, &box, state->heading);
    }
    if (known->owner == level->owner && known->count <= MAX_LISTED_TRIANGLES) {
        keep_triangles(state, &region, known->places, known->count);
    } else {
        effort += gather_by_walk(state, &region, &box);
    }
    if (near->count > count_before) {
        note_body(near, level->owner, band);
    }
    surroundings_spend(near, effort + (int64_t)(near->count - count_before), COL_OK);
}

/* Only one mesh's triangles can wait. */
static void change_level(surroundings *near, const level_mesh *level) {
    for (size_t i = 0; i < near->count; i++) {
        surroundings_obstacle(near, i);
    }
    near->level = *level;
}

static void gather_from_body(tree_search *base, const sighting *found) {
    gathering *state = (gathering *)base;
    col_shape room;
    const col_shape *shape = sighting_shape(found, base->near->through->hitboxes, &room);
    if (shape_is_plain_mesh(shape) && pose_is_identity(&shape->pose) &&
        quat_is_identity(found->pose.rotation)) {
        change_level(base->near,
                     &(level_mesh){shape->as.mesh, found->seen, found->state->defined->is_one_way,
                                   found->pose.position});
        gather_from_level(state);
    } else {
        tree_search_pieces(base, found);
    }
}

void surroundings_gather(surroundings *near, const bounds *region, triangle_list *known,
                         col_vec heading) {
    near->is_gathered = true;
    near->origin = bounds_center(region);
    near->half_extents = floats_of(bounds_half(region));
    near->half_extents[3] = INFINITY;
    near->changed_at = -INFINITY;
    near->count = 0;
    /* The region in floats may be a little wider, and all of that must be covered. */
    bounds covered = bounds_grown(*region, SIEVE_SLACK * vec_magnitude(bounds_half(region)));
    sieve_input inputs[MAX_GATHERED_PIECES / SIEVE_LANES];
    gathering state = {{{.visit = keep_piece}, near, .box = covered}, inputs, known, heading};
    tree_search_bodies(&state.base, gather_from_body);
    for (size_t first = 0; first < near->count && near->is_gathered; first += SIEVE_LANES) {
        sieve_make(&near->sieves[first / SIEVE_LANES], &inputs[first / SIEVE_LANES],
                   near->count - first);
    }
}
