/* Walks the world's trees, to gather the pieces round a move or to search them one by one. */
#include "core/referee/geometry/surroundings.h"

#include <string.h>

enum { WORK_BATCH = 1024 };

/* More than the rounding of a length to floats, as a share of it. */
#define FLOAT_SLACK 0x1p-21F

/* Hands the pieces that the trees give on to a visitor, or else to the list. */
typedef struct tree_search {
    piece_search pieces;
    const body *owner;
    bool is_one_way; /* of that body */
    surroundings *near;
    const bounds *box;
    obstacle_search *search;
    obstacle_visitor visit;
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
    if (state->search && state->search->shape) {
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

/* The next free place in the list. With none, the gathering is given up. */
static obstacle *add_obstacle(tree_search *state, float_box box, const body *owner) {
    surroundings *near = state->near;
    if (near->count == MAX_GATHERED_PIECES) {
        near->is_gathered = false;
        state->pieces.finished = true;
        return NULL;
    }
    near->changed_at = greater(near->changed_at, owner->since);
    near->boxes[near->count] = box;
    return &near->obstacles[near->count++];
}

static void keep_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    tree_search *state = (tree_search *)pieces;
    bounds box = bounds_grown(convex_bounds(&piece->convex), CULLING_BANDS * pair->band);
    obstacle *kept = add_obstacle(state, float_box_around(&box, state->near->origin), state->owner);
    if (kept) {
        describe(kept, piece, state);
    }
}

/* Rounding matters only to a side that lies near the region, and there `slack` covers it. */
static float_box box_of_triangle(const mesh_triangle *triangle, col_vec origin, float slack) {
    typedef double four_doubles __attribute__((vector_size(32)));
    four_floats corners[3];
    for (int i = 0; i < 3; i++) {
        col_vec corner = mesh_corner(triangle, i);
        four_doubles offset = (four_doubles){corner.x, corner.y, corner.z, 0} -
                              (four_doubles){origin.x, origin.y, origin.z, 0};
        corners[i] = __builtin_convertvector(offset, four_floats);
    }
    return (float_box){floats_lesser(corners[0], floats_lesser(corners[1], corners[2])) - slack,
                       floats_greater(corners[0], floats_greater(corners[1], corners[2])) + slack};
}

/* A mesh that is not turned, as the gathering sees it. */
typedef struct level_mesh {
    const col_mesh *mesh;
    const body *owner;
    col_vec position, origin; /* the second is that of the list's boxes, in the mesh's frame */
    float slack;
} level_mesh;

/* In stages with no branch on the geometry, so that the CPU works on several triangles at once. */
static void keep_triangles(tree_search *state, const level_mesh *level, const uint32_t *places,
                           int count) {
    surroundings *near = state->near;
    const mesh_triangle *met[MAX_LISTED_TRIANGLES];
    float_box boxes[MAX_LISTED_TRIANGLES];
    int met_count = 0;
    for (int i = 0; i < count; i++) {
        met[met_count] = mesh_triangle_at(level->mesh, places[i]);
        boxes[met_count] = box_of_triangle(met[met_count], level->origin, level->slack);
        met_count += float_boxes_meet(&boxes[met_count], &near->region);
    }
    int first = 0;
    for (int i = 0; i < met_count; i++) {
        first = met[i]->number == state->known->underfoot ? i : first;
    }
    for (int turn = 0; turn < met_count; turn++) {
        int i = first + turn < met_count ? first + turn : first + turn - met_count;
        obstacle *kept = add_obstacle(state, boxes[i], level->owner);
        if (!kept) {
            return;
        }
        convex_triangle_at(&kept->shape, level->position, mesh_corner(met[i], 0),
                           mesh_corner(met[i], 1), mesh_corner(met[i], 2));
        kept->piece =
            (col_piece){level->owner->id, part_label_name(level->mesh->label), met[i]->number};
        kept->owner = level->owner;
        kept->is_one_way = state->is_one_way;
        kept->order = met[i]->number;
        find_face(kept);
    }
}

static int64_t gather_by_walk(tree_search *state, const level_mesh *level, const bounds *box) {
    tree_walk walk;
    tree_walk_start(&walk, &level->mesh->tree, &(tree_query){TREE_NEAR, .box = *box});
    uint32_t leaf;
    while (!state->pieces.finished && tree_walk_next(&walk, 0, &leaf)) {
        uint32_t first = tree_leaf_first(leaf);
        const uint32_t places[TREE_MAX_LEAF_ITEMS] = {first, first + 1, first + 2, first + 3};
        keep_triangles(state, level, places, (int)tree_leaf_count(leaf));
        walk.steps++;
    }
    return walk.steps;
}

/* The usual level, whose triangles need no general search. */
FOR_EACH_CPU __attribute__((flatten)) static void
gather_from_mesh(tree_search *state, const col_mesh *mesh, col_vec position, const body *owner) {
    surroundings *near = state->near;
    double band = CULLING_BANDS * touching_band(mesh->whole.extent + vec_magnitude(position));
    float slack = (float)(band + FLOAT_SLACK * vec_magnitude(bounds_half(state->box)));
    level_mesh level = {mesh, owner, position, vec_sub(near->origin, position), slack};
    bounds box = bounds_grown(
        (bounds){vec_sub(state->box->min, position), vec_sub(state->box->max, position)}, band);
    triangle_list *known = state->known;
    size_t count_before = near->count;
    int64_t effort = 0;
    if (known->owner == owner) {
        effort = triangle_list_cover(known, mesh, near->through->at, &box, state->heading);
    }
    if (known->owner == owner && known->count <= MAX_LISTED_TRIANGLES) {
        keep_triangles(state, &level, known->places, known->count);
    } else {
        effort += gather_by_walk(state, &level, &box);
    }
    surroundings_spend(near, effort + (int64_t)(near->count - count_before), COL_OK);
}

static void gather_from_body(tree_search *state, const sighting *found) {
    col_shape room;
    const col_shape *shape = sighting_shape(found, state->near->through->hitboxes, &room);
    if (shape_is_plain_mesh(shape) && pose_is_identity(&shape->pose) &&
        quat_is_identity(found->pose.rotation)) {
        state->is_one_way = found->state->defined->is_one_way;
        gather_from_mesh(state, shape->as.mesh, found->pose.position, found->seen);
    } else {
        search_body(state, found);
    }
}

void surroundings_gather(surroundings *near, const bounds *region, triangle_list *known,
                         col_vec heading) {
    near->is_gathered = true;
    near->origin = bounds_center(region);
    near->region = float_box_around(region, near->origin);
    near->changed_at = -INFINITY;
    near->count = 0;
    /* The region in floats is a little wider, and all of that must be covered. */
    bounds covered = bounds_grown(*region, FLOAT_SLACK * vec_magnitude(bounds_half(region)));
    walk_bodies(&(tree_search){{.visit = keep_piece},
                               .near = near,
                               .box = &covered,
                               .known = known,
                               .heading = heading},
                gather_from_body);
}

static void pass_piece_on(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    tree_search *state = (tree_search *)pieces;
    obstacle met;
    describe(&met, piece, state);
    state->visit(state->search, &met);
    pieces->limit = pieces->motion ? state->search->limit : 0;
}

/* A long cast, such as a fall, is mostly stopped by something that has been gathered. */
static bool stops_within_region(const surroundings *near, const bounds *box,
                                obstacle_search *search, obstacle_visitor visit) {
    float_box near_box;
    if (!surroundings_hold(near, box, &near_box)) {
        return false;
    }
    bounds reach = bounds_swept(*box, vec_scale(search->motion, search->limit));
    near_box = float_box_around(&reach, near->origin);
    surroundings_scan(near, &near_box, search, visit);
    reach = bounds_swept(*box, vec_scale(search->motion, search->limit));
    return surroundings_hold(near, &reach, &near_box);
}

NOT_INLINED void surroundings_search_far(surroundings *near, const bounds *box,
                                         obstacle_search *search, obstacle_visitor visit) {
    if (search->wants_first && stops_within_region(near, box, search, visit)) {
        return;
    }
    bool moves = !vec_is_zero(search->motion);
    piece_search pieces = {.visit = pass_piece_on,
                           .motion = moves ? &search->motion : NULL,
                           .limit = moves ? search->limit : 0};
    walk_bodies(&(tree_search){pieces, .near = near, .box = box, .search = search, .visit = visit},
                search_body);
}

bool obstacle_precedes(const obstacle *first, const obstacle *second) {
    if (first->owner != second->owner) {
        return strcmp(first->owner->id, second->owner->id) < 0;
    }
    return first->order < second->order;
}
