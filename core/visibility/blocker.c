/* Follows a slightly thick line through bodies and their pieces. All is relative to the eye. */
#include "core/visibility/blocker.h"

#include "core/ray/leaf_sieve.h"
#include "core/ray/triangle_ray.h"
#include "core/shape/composite.h"

#include <string.h>

typedef struct piece_rank {
    double distance;
    const char *body;
    uint64_t order;
} piece_rank;

typedef struct line_search {
    const sight_query *look;
    col_ray line;
    double thickness;
    piece_rank best; /* its body is NULL until a piece is found */
    blocker *found;
} line_search;

/* The line in the frame of one composite, whose pieces are being walked. */
typedef struct composite_line {
    piece_walk walk;
    line_search *search;
    const col_pose *pose;
    local_ray line;
    piece_rank rank;
} composite_line;

static bool precedes(const piece_rank *first, const piece_rank *second) {
    if (first->distance != second->distance || !second->body) {
        return first->distance <= second->distance;
    }
    return first->body == second->body ? first->order < second->order
                                       : strcmp(first->body, second->body) < 0;
}

/* How far along the line the piece is first met: INFINITY if never. */
static double distance_to(const line_search *search, const blocker *offered) {
    view *through = search->look->through;
    double length = search->line.max_distance;
    convex tip;
    convex_sphere(&tip, vec_all(0), STOPPING_GRAINS * offered->grain, offered->piece.planar);
    convex_pair pair = pair_within(&tip, &offered->piece, through->work);
    passage met;
    bool meets = pair_sweep(&pair, vec_scale(search->line.direction, length), 1, &met);
    view_fail(through, pair_finish(&pair));
    return meets ? met.fraction * length : INFINITY;
}

/* Its distance is INFINITY if they are farther apart than `reach`. */
static separation gap_between(view *through, col_vec place, const convex *piece, double reach) {
    convex point;
    convex_sphere(&point, place, 0, piece->planar);
    convex_pair pair = pair_within(&point, piece, through->work);
    separation gap;
    bool is_near = pair_contact(&pair, reach, &gap);
    view_fail(through, pair_finish(&pair));
    return is_near ? gap : (separation){.distance = INFINITY};
}

/*
 * A move that takes a piece `room` from the eye. A solid goes straight away from it, until every
 * face that the eye is on has sunk so far: along one normal, a corner would still block the view.
 */
static col_vec retreat_of(view *through, const convex *piece, const separation *gap, double room) {
    if (convex_is_solid(piece) && !convex_is_endless(piece)) {
        double depth = -gap_between(through, piece->center, piece, INFINITY).distance;
        return vec_scale(piece->center, room / greater(depth, room));
    }
    return vec_scale(gap->normal, -greater(room - gap->distance, 0));
}

/*
 * An eye that touches a piece still looks away from it, as a ray does, and to both sides of a flat
 * one. So the piece is moved back, which only shrinks its shadow. With a finer grain that is by so
 * little that its neighbours close the gap. Returns its distance along the line after that.
 */
static double give_the_eye_room(const line_search *search, blocker *offered, double distance) {
    const sight_query *look = search->look;
    convex *piece = &offered->piece;
    double room = ROOM_FOR_THE_EYE * look->grain;
    separation gap = gap_between(look->through, vec_all(0), piece, room);
    double band = touching_band(vec_magnitude(look->eye) + convex_magnitude(piece));
    if (gap.distance >= room || gap.distance < -band) {
        return distance;
    }
    if (gap.distance <= band && !convex_is_solid(piece)) {
        return INFINITY;
    }
    offered->grain /= FINER_NEAR_THE_EYE;
    piece->center =
        vec_add(piece->center, retreat_of(look->through, piece, &gap, room / FINER_NEAR_THE_EYE));
    return distance_to(search, offered);
}

/* It counts as no nearer than the rank already says. */
NOT_INLINED static void offer_convex(line_search *search, const convex *piece, piece_rank rank) {
    blocker offered = {*piece, search->look->grain, false};
    double distance = distance_to(search, &offered);
    if (distance <= search->best.distance) {
        rank.distance = greater(rank.distance, give_the_eye_room(search, &offered, distance));
        if (precedes(&rank, &search->best)) {
            search->best = rank;
            *search->found = offered;
        }
    }
}

/* For a line that passes near an edge, or starts near the plane. */
NOT_INLINED static outcome cast_thin_line(local_ray line, const col_vec *corners, strike *crossed) {
    double thickness = line.band;
    line.band = touching_band(vec_magnitude(line.origin) + vec_magnitude(corners[0]));
    bool pierces = ray_triangle(&line, corners[0], corners[1], corners[2], crossed) == HITS &&
                   vec_dot(crossed->normal, vec_sub(line.origin, corners[0])) > 2 * thickness;
    return pierces ? HITS : DECLINED;
}

/* One that is only grazed ranks last, as a pierced one's shadow is much quicker to take away. */
static void offer_triangle(const composite_line *within, const col_vec *corners, uint64_t order) {
    line_search *search = within->search;
    strike crossed = {0};
    outcome quick = ray_triangle(&within->line, corners[0], corners[1], corners[2], &crossed);
    if (quick == MISSES) {
        return;
    }
    if (quick == DECLINED) {
        quick = cast_thin_line(within->line, corners, &crossed);
    }
    double length = search->line.max_distance;
    bool is_pierced = quick == HITS && crossed.distance < length - within->line.band;
    piece_rank rank = {is_pierced ? crossed.distance : length, within->rank.body,
                       within->rank.order | order};
    if (!precedes(&rank, &search->best)) {
        return;
    }
    frame place = frame_of(within->pose);
    convex piece;
    convex_triangle(&piece, &place, corners[0], corners[1], corners[2]);
    if (is_pierced) {
        search->best = rank;
        *search->found = (blocker){piece, search->look->grain, true};
    } else {
        offer_convex(search, &piece, rank);
    }
}

static void search_shape(line_search *search, const col_shape *shape, const col_pose *pose,
                         piece_rank rank);

static void visit_piece(piece_walk *walk, const composite_piece *piece) {
    const composite_line *within = (const composite_line *)walk;
    if (piece->shape) {
        col_pose pose = pose_compose(within->pose, &piece->shape->pose);
        piece_rank rank = within->rank;
        rank.order |= piece->order;
        search_shape(within->search, piece->shape, &pose, rank);
    } else {
        offer_triangle(within, piece->corners, piece->order);
    }
    walk->limit = within->search->best.distance;
    walk->finished = within->search->look->through->status != COL_OK;
}

/* The usual level is worth the sieve that rays use, which tries four triangles at once. */
static void sieve_mesh(const col_mesh *mesh, composite_line *within) {
    const piece_rank *best = &within->search->best;
    local_ray sieving = within->line;
    sieving.band *= 2.0 / SIEVE_MARGIN_BANDS;
    tree_walk leaves;
    tree_walk_start_ray(&leaves, &mesh->tree, sieving.origin, 2 * within->line.band,
                        sieving.direction);
    uint32_t leaf;
    while (within->search->look->through->status == COL_OK &&
           tree_walk_next(&leaves, best->distance, &leaf)) {
        unsigned left = leaf_sieve(mesh, leaf, &sieving, best->distance).possible;
        for (; left; left &= left - 1) {
            const mesh_triangle *triangle = &mesh_leaf(mesh, leaf)[__builtin_ctz(left)];
            const col_vec corners[3] = {mesh_corner(triangle, 0), mesh_corner(triangle, 1),
                                        mesh_corner(triangle, 2)};
            offer_triangle(within, corners, triangle->number);
        }
        leaves.steps++;
    }
    within->walk.steps += leaves.steps;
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
    composite_line within = {
        {visit_piece, {TREE_CAST, tip, line.direction, 0}, search->best.distance, .steps = 1},
        search,
        pose,
        line,
        rank};
    if (shape_is_plain_mesh(shape)) {
        sieve_mesh(shape->as.mesh, &within);
    } else {
        composite_walk(shape, &within.walk);
    }
    view_spend(search->look->through, within.walk.steps);
}

static void search_body(line_search *search, const sighting *occluder) {
    col_shape room;
    placed_shape placed = shape_within(
        sighting_shape(occluder, search->look->through->hitboxes, &room), &occluder->pose);
    placed.pose.position = vec_sub(placed.pose.position, search->look->eye);
    search_shape(search, placed.shape, &placed.pose, (piece_rank){0, occluder->seen->id, 0});
}

bool blocker_find(const sight_query *look, col_vec end, blocker *found) {
    double length = vec_length(end);
    line_search search = {.look = look,
                          .line = {vec_all(0), vec_scale(end, 1 / length), length},
                          .thickness = STOPPING_GRAINS * look->grain,
                          .best.distance = length,
                          .found = found};
    bounds tip = bounds_around(look->eye, vec_all(2 * search.thickness));
    view_walk walk;
    view_walk_start(&walk, look->through, &(tree_query){TREE_CAST, tip, search.line.direction, 0});
    sighting occluder;
    while (view_walk_next(&walk, search.best.distance, &occluder)) {
        search_body(&search, &occluder);
    }
    return search.best.body && look->through->status == COL_OK;
}
