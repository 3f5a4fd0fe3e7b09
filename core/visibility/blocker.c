/* Follows a slightly thick line through bodies and their pieces. All is relative to the eye. */
#include "core/visibility/blocker.h"

#include "core/ray/triangle_ray.h"
#include "core/shape/composite.h"

#include <string.h>

/* Far enough from the eye that a piece, grown by any tolerance, still leaves it outside. */
#define ROOM_FOR_THE_EYE (2 * HIDING_GRAINS)

typedef struct piece_rank {
    double distance;
    const char *body;
    uint64_t order;
} piece_rank;

typedef struct line_search {
    const gaze *look;
    col_ray line;
    double thickness;
    piece_rank best; /* its body is NULL until a piece is found */
    blocker *found;
} line_search;

/* The search within one composite. */
typedef struct descent {
    piece_walk walk;
    line_search *search;
    const col_pose *pose;
    local_ray line;
    piece_rank rank;
} descent;

static bool precedes(const piece_rank *first, const piece_rank *second) {
    if (first->distance != second->distance || !second->body) {
        return first->distance <= second->distance;
    }
    return first->body == second->body ? first->order < second->order
                                       : strcmp(first->body, second->body) < 0;
}

/* How far along the line the piece is first met: INFINITY if never. */
static double distance_to(const line_search *search, const convex *piece) {
    view *through = search->look->through;
    double length = search->line.max_distance;
    convex tip;
    convex_sphere(&tip, vec_all(0), search->thickness, piece->planar);
    convex_pair pair = pair_within(&tip, piece, through->work);
    passage met;
    bool meets = pair_sweep(&pair, vec_scale(search->line.direction, length), 1, &met);
    view_fail(through, pair_finish(&pair));
    return meets ? met.fraction * length : INFINITY;
}

/*
 * An eye that touches a piece still looks away from it, as a ray does, and to both sides of a flat
 * one. So the piece is moved back, which only shrinks its shadow. Returns its distance after that.
 */
static double give_the_eye_room(const line_search *search, convex *piece, double distance) {
    const gaze *look = search->look;
    double room = ROOM_FOR_THE_EYE * look->grain;
    convex eye;
    convex_sphere(&eye, vec_all(0), 0, piece->planar);
    convex_pair pair = pair_within(&eye, piece, look->through->work);
    separation gap;
    bool is_near = pair_contact(&pair, room, &gap) && gap.distance < room;
    view_fail(look->through, pair_finish(&pair));
    double band = greater(pair.band, touching_band(vec_magnitude(look->eye)));
    if (!is_near || gap.distance < -band) {
        return distance;
    }
    if (gap.distance <= band && !convex_is_solid(piece)) {
        return INFINITY;
    }
    piece->center = vec_along(piece->center, gap.normal, gap.distance - room);
    return distance_to(search, piece);
}

NOT_INLINED static void offer_convex(line_search *search, convex *piece, piece_rank rank) {
    rank.distance = distance_to(search, piece);
    if (precedes(&rank, &search->best)) {
        rank.distance = give_the_eye_room(search, piece, rank.distance);
    }
    if (precedes(&rank, &search->best)) {
        search->best = rank;
        *search->found = (blocker){*piece, false};
    }
}

static void offer_triangle(const descent *down, const col_vec *corners, uint64_t order) {
    line_search *search = down->search;
    strike crossed = {0};
    outcome quick = ray_triangle(&down->line, corners[0], corners[1], corners[2], &crossed);
    if (quick == MISSES) {
        return;
    }
    piece_rank rank = {crossed.distance, down->rank.body, down->rank.order | order};
    bool is_pierced = quick == HITS && rank.distance < search->line.max_distance - down->line.band;
    if (is_pierced && !precedes(&rank, &search->best)) {
        return;
    }
    frame place = frame_of(down->pose);
    convex piece;
    convex_triangle(&piece, &place, corners[0], corners[1], corners[2]);
    if (is_pierced) {
        search->best = rank;
        *search->found = (blocker){piece, true};
    } else {
        offer_convex(search, &piece, rank);
    }
}

static void search_shape(line_search *search, const col_shape *shape, const col_pose *pose,
                         piece_rank rank);

static void visit_piece(piece_walk *walk, const composite_piece *piece) {
    const descent *down = (const descent *)walk;
    if (piece->shape) {
        col_pose pose = pose_compose(down->pose, &piece->shape->pose);
        piece_rank rank = down->rank;
        rank.order |= piece->order;
        search_shape(down->search, piece->shape, &pose, rank);
    } else {
        offer_triangle(down, piece->corners, piece->order);
    }
    walk->limit = down->search->best.distance;
    walk->finished = down->search->look->through->status != COL_OK;
}

static void search_shape(line_search *search, const col_shape *shape, const col_pose *pose,
                         piece_rank rank) {
    if (!shape_is_composite(shape)) {
        convex piece;
        convex_place(&piece, shape, pose);
        offer_convex(search, &piece, rank);
        return;
    }
    local_ray line = ray_within(&search->line, pose, 0);
    line.band = greater(line.band, search->thickness);
    bounds tip = bounds_around(line.origin, vec_all(2 * line.band));
    descent down = {
        {visit_piece, {TREE_CAST, tip, line.direction, 0}, search->best.distance, .steps = 1},
        search,
        pose,
        line,
        rank};
    composite_walk(shape, &down.walk);
    view_spend(search->look->through, down.walk.steps);
}

static void search_body(line_search *search, const sighting *hider) {
    col_shape room;
    placed_shape placed =
        shape_within(sighting_shape(hider, search->look->through->hitboxes, &room), &hider->pose);
    placed.pose.position = vec_sub(placed.pose.position, search->look->eye);
    search_shape(search, placed.shape, &placed.pose, (piece_rank){0, hider->seen->id, 0});
}

bool blocker_find(const gaze *look, col_vec end, blocker *found) {
    double length = vec_length(end);
    line_search search = {.look = look,
                          .line = {vec_all(0), vec_scale(end, 1 / length), length},
                          .thickness = STOPPING_GRAINS * look->grain,
                          .best.distance = length,
                          .found = found};
    bounds tip = bounds_around(look->eye, vec_all(2 * search.thickness));
    view_walk walk;
    view_walk_start(&walk, look->through, &(tree_query){TREE_CAST, tip, search.line.direction, 0});
    sighting hider;
    while (view_walk_next(&walk, search.best.distance, &hider)) {
        search_body(&search, &hider);
    }
    return search.best.body && look->through->status == COL_OK;
}
