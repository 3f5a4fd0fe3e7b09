/* Walks the world's trees, to gather the pieces round a move or to search them one by one. */
#include "core/referee/geometry/surroundings.h"

#include <string.h>

enum { WORK_BATCH = 1024 };

/* Hands the pieces that the trees give on to a visitor, or else to the list. */
typedef struct tree_search {
    piece_search pieces;
    const body *owner;
    bool is_one_way; /* of that body */
    surroundings *near;
    const bounds *box;
    obstacle_search *search;
    obstacle_visitor visit;
    sieve_input *inputs; /* one for each of the list's sieves */
    triangle_list *known;
    col_vec heading;
} tree_search;

static void find_face(obstacle *met) {
    const convex *shape = &met->shape;
    col_vec normal = vec_all(0);
    double least = 0;
    if (shape->planar && shape->kind == CORE_SEGMENT && shape->radius == 0) {
        normal = vec_right(shape->half_axis);
    } else if (!shape->planar && shape->kind == CORE_TRIANGLE) {
        normal = vec_cross(shape->corners[0], shape->corners[1]);
        /* A sliver's normal is mostly rounding, and must not be trusted to part it from anything.
         */
        least = square(WELL_CONDITIONED * WELL_CONDITIONED * square(shape->size));
    }
    double length_squared = vec_square(normal);
    met->is_flat = length_squared > least + square(square(NEGLIGIBLE_LENGTH));
    met->face = vec_scale(normal, met->is_flat ? 1 / sqrt(length_squared) : 0);
}

static void describe(obstacle *described, const operand *piece, const tree_search *state) {
    described->shape = piece->convex;
    described->piece = piece->piece;
    described->owner = state->owner;
    described->is_one_way = state->is_one_way;
    described->order = piece->order;
    find_face(described);
}

void surroundings_spend(surroundings *near, int64_t effort, col_status status) {
    near->effort += effort;
    view_spend(near->through, effort);
    if (status != COL_OK) {
        view_fail(near->through, status);
    }
}

/* A walk's work passes through here, so that it counts toward the effort too. */
static bool refill_from_view(col_work *work) {
    surroundings *near = work->context;
    surroundings_spend(near, WORK_BATCH - work->remaining, COL_OK);
    work->remaining = WORK_BATCH;
    return near->through->status == COL_OK;
}

static convex probe_of(const tree_search *state) {
    if (state->search && !state->search->by_bounds && state->search->within <= 0) {
        return *state->search->shape;
    }
    return (convex){.kind = CORE_BOX,
                    .planar = state->near->through->world->options.dimensions == 2,
                    .center = bounds_center(state->box),
                    .axes = {{vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}},
                    .half_extents = bounds_half(state->box)};
}

NOT_INLINED static void search_body(tree_search *state, const sighting *found) {
    operand probe;
    probe.composite = NULL;
    probe.convex = probe_of(state);
    col_shape room;
    operand other;
    view_place(state->near->through, found, &room, &other);
    col_work work = {WORK_BATCH, refill_from_view, state->near};
    state->owner = found->seen;
    state->is_one_way = found->state->defined->is_one_way;
    state->pieces.work = &work;
    state->pieces.joins_buried = true;
    search_pieces(&state->pieces, &probe, &other);
    state->pieces.work = NULL;
    surroundings_spend(state->near, WORK_BATCH - work.remaining, COL_OK);
    view_fail(state->near->through, state->pieces.status);
}

static void walk_bodies(tree_search *state, void (*visit)(tree_search *, const sighting *)) {
    view *through = state->near->through;
    sighting found;
    if (view_holds_only(through, &found)) { /* a level's own tree culls better than the world's */
        visit(state, &found);
        return;
    }
    const col_vec *motion = state->pieces.motion;
    double band = CULLING_BANDS * touching_band(bounds_magnitude(state->box));
    tree_query query = {.kind = motion ? TREE_CAST : TREE_NEAR,
                        .box = bounds_grown(*state->box, band),
                        .direction = motion ? *motion : vec_all(0)};
    view_walk walk;
    view_walk_start(&walk, through, &query);
    while (!state->pieces.finished && view_walk_next(&walk, state->pieces.limit, &found)) {
        visit(state, &found);
    }
}

/* For a list that is full. */
static void give_up(tree_search *state) {
    state->near->is_gathered = false;
    state->pieces.finished = true;
}

static void note_body(surroundings *near, const body *owner, double band) {
    near->changed_at = greater(near->changed_at, owner->since);
    near->margin = float_greater(near->margin, (float)(CULLING_BANDS * band));
}

static void keep_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    tree_search *state = (tree_search *)pieces;
    surroundings *near = state->near;
    if (near->count == MAX_GATHERED_PIECES) {
        give_up(state);
        return;
    }
    size_t index = near->count++;
    sieve_input *input = &state->inputs[index / SIEVE_LANES];
    const convex *shape = &piece->convex;
    if (shape->kind == CORE_TRIANGLE && shape->radius == 0) {
        col_vec center = vec_sub(shape->center, near->origin);
        four_floats corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = floats_of(vec_add(center, shape->corners[i]));
        }
        sieve_set_triangle(input, index % SIEVE_LANES, corners);
    } else {
        bounds box = convex_bounds(shape);
        sieve_set_box(input, index % SIEVE_LANES, &box, near->origin);
    }
    note_body(near, state->owner, pair->band);
    near->waiting[index] = NULL;
    describe(&near->obstacles[index], piece, state);
}

FOR_EACH_CPU __attribute__((flatten)) static void
describe_triangle(obstacle *described, const level_mesh *level, const mesh_triangle *triangle) {
    convex_triangle_at(&described->shape, level->position, mesh_corner(triangle, 0),
                       mesh_corner(triangle, 1), mesh_corner(triangle, 2));
    described->piece =
        (col_piece){level->owner->id, part_label_name(level->mesh->label), triangle->number};
    described->owner = level->owner;
    described->is_one_way = level->is_one_way;
    described->order = triangle->number;
    find_face(described);
}

void surroundings_describe(surroundings *near, size_t index) {
    describe_triangle(&near->obstacles[index], &near->level, near->waiting[index]);
    near->waiting[index] = NULL;
}

/* The region that is gathered, as a mesh's triangles are compared with it. */
typedef struct mesh_region {
    col_vec origin; /* in the mesh's frame */
    float_box box;
} mesh_region;

static four_floats corner_in(const mesh_region *region, const mesh_triangle *triangle, int number) {
    typedef double four_doubles __attribute__((vector_size(32)));
    col_vec corner = mesh_corner(triangle, number);
    col_vec origin = region->origin;
    four_doubles offset = (four_doubles){corner.x, corner.y, corner.z, 0} -
                          (four_doubles){origin.x, origin.y, origin.z, 0};
    return __builtin_convertvector(offset, four_floats);
}

/* Each is written down, and counted only if it is in the region: a branch would be a coin toss. */
static void keep_triangles(tree_search *state, const mesh_region *region, const uint32_t *places,
                           int count) {
    surroundings *near = state->near;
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

static int64_t gather_by_walk(tree_search *state, const mesh_region *region, const bounds *box) {
    tree_walk walk;
    tree_walk_start(&walk, &state->near->level.mesh->tree, &(tree_query){TREE_NEAR, .box = *box});
    uint32_t leaf;
    while (!state->pieces.finished && tree_walk_next(&walk, 0, &leaf)) {
        uint32_t first = tree_leaf_first(leaf);
        const uint32_t places[TREE_MAX_LEAF_ITEMS] = {first, first + 1, first + 2, first + 3};
        keep_triangles(state, region, places, (int)tree_leaf_count(leaf));
        walk.steps++;
    }
    return walk.steps;
}

/* The usual level, whose triangles need no general search. */
FOR_EACH_CPU __attribute__((flatten)) static void gather_from_level(tree_search *state) {
    surroundings *near = state->near;
    const level_mesh *level = &near->level;
    col_vec position = level->position;
    double band = touching_band(level->mesh->whole.extent + vec_magnitude(position));
    bounds box = bounds_grown(
        (bounds){vec_sub(state->box->min, position), vec_sub(state->box->max, position)},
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
        if (near->waiting[i]) {
            surroundings_describe(near, i);
        }
    }
    near->level = *level;
}

static void gather_from_body(tree_search *state, const sighting *found) {
    col_shape room;
    const col_shape *shape = sighting_shape(found, state->near->through->hitboxes, &room);
    if (shape_is_plain_mesh(shape) && pose_is_identity(&shape->pose) &&
        quat_is_identity(found->pose.rotation)) {
        change_level(state->near,
                     &(level_mesh){shape->as.mesh, found->seen, found->state->defined->is_one_way,
                                   found->pose.position});
        gather_from_level(state);
    } else {
        search_body(state, found);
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
    walk_bodies(&(tree_search){{.visit = keep_piece},
                               .near = near,
                               .box = &covered,
                               .inputs = inputs,
                               .known = known,
                               .heading = heading},
                gather_from_body);
    for (size_t first = 0; first < near->count && near->is_gathered; first += SIEVE_LANES) {
        sieve_make(&near->sieves[first / SIEVE_LANES], &inputs[first / SIEVE_LANES],
                   near->count - first);
    }
}

static void pass_piece_on(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    tree_search *state = (tree_search *)pieces;
    obstacle met;
    describe(&met, piece, state);
    state->visit(state->search, &met);
    pieces->limit = pieces->motion ? state->search->limit : 0;
}

/* The capsule is the one round the shape's bounds. */
NOT_INLINED sieve_query surroundings_query_by_bounds(const surroundings *near,
                                                     const obstacle_search *search) {
    bounds box = convex_bounds(search->shape);
    col_vec half = bounds_half(&box);
    col_vec half_axis = half.y >= half.x ? vec(0, half.y, 0) : vec(half.x, 0, 0);
    return (sieve_query){.middle = floats_of(vec_sub(bounds_center(&box), near->origin)),
                         .half_extents = floats_of(half),
                         .half_axis = floats_of(half_axis),
                         .radius =
                             search->by_bounds ? INFINITY : (float)vec_distance(half, half_axis)};
}

/* A long cast, such as a fall, is mostly stopped by something that has been gathered. */
static bool stops_within_region(surroundings *near, obstacle_search *search,
                                obstacle_visitor visit) {
    sieve_query query = surroundings_query(near, &(obstacle_search){.shape = search->shape});
    if (!near->is_gathered || !surroundings_hold(near, &query)) {
        return false;
    }
    query = surroundings_query(near, search);
    surroundings_scan(near, &query, search, visit);
    query = surroundings_query(near, search);
    return surroundings_hold(near, &query);
}

NOT_INLINED void surroundings_search_far(surroundings *near, obstacle_search *search,
                                         obstacle_visitor visit) {
    if (search->wants_first && stops_within_region(near, search, visit)) {
        return;
    }
    bounds box = bounds_grown(convex_bounds(search->shape), greater(search->within, 0));
    bool moves = !vec_is_zero(search->motion);
    piece_search pieces = {.visit = pass_piece_on,
                           .motion = moves ? &search->motion : NULL,
                           .limit = moves ? search->limit : 0};
    walk_bodies(&(tree_search){pieces, .near = near, .box = &box, .search = search, .visit = visit},
                search_body);
}

bool obstacle_precedes(const obstacle *first, const obstacle *second) {
    if (first->owner != second->owner) {
        return strcmp(first->owner->id, second->owner->id) < 0;
    }
    return first->order < second->order;
}
