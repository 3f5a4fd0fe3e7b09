/* Walks the trees of meshes and compounds for the pieces near another shape. */
#include "core/pair/pieces.h"

#include "core/base/work.h"
#include "core/shape/compound.h"
#include "core/shape/mesh.h"

/* A halfspace that closes slower than this is culled as if at this speed, which is safe. */
#define SLOWEST_PLANE 1e-9

/* One composite's pieces against one other shape. */
typedef struct descent {
    piece_search *search;
    const operand *whole, *other;
    bool whole_is_b;
} descent;

bounds operand_bounds(const operand *shape) {
    return shape->composite ? shape_bounds(shape->composite, &shape->pose)
                            : convex_bounds(&shape->convex);
}

static bounds operand_bounds_in(const operand *shape, const col_pose *pose) {
    if (shape->composite) {
        col_pose seen = {pose_inward(pose, shape->pose.position),
                         quat_multiply(quat_inverse(pose->rotation), shape->pose.rotation)};
        return shape_bounds(shape->composite, &seen);
    }
    frame place = frame_of(pose);
    return convex_bounds_in(&shape->convex, &place);
}

static tree_query halfspace_query(const convex *halfspace, const col_vec *motion,
                                  const col_pose *pose) {
    col_vec normal = quat_rotate(quat_inverse(pose->rotation), halfspace->normal);
    double offset = vec_dot(normal, pose_inward(pose, halfspace->center)) +
                    CULLING_BANDS * touching_band(COL_MAX_COORDINATE);
    double speed = motion ? greater(vec_dot(halfspace->normal, *motion), SLOWEST_PLANE) : 1;
    return (tree_query){
        .kind = TREE_PLANE, .direction = vec_scale(normal, 1 / speed), .offset = offset / speed};
}

tree_query operand_query(const operand *shape, const col_vec *motion, const col_pose *pose) {
    const col_pose identity = pose_at(vec_all(0));
    pose = pose ? pose : &identity;
    if (!shape->composite && shape->convex.kind == CORE_HALFSPACE) {
        return halfspace_query(&shape->convex, motion, pose);
    }
    tree_query query = {.kind = motion ? TREE_CAST : TREE_NEAR};
    query.box = pose_is_identity(pose) ? operand_bounds(shape) : operand_bounds_in(shape, pose);
    if (!bounds_are_endless(&query.box)) {
        double magnitude = bounds_magnitude(&query.box) + vec_magnitude(pose->position);
        query.box = bounds_grown(query.box, CULLING_BANDS * touching_band(magnitude));
    }
    if (motion) {
        query.direction = quat_rotate(quat_inverse(pose->rotation), *motion);
    }
    return query;
}

void search_spend(piece_search *search, int64_t units) {
    if (search->status == COL_OK && !work_spend(search->work, units)) {
        search->status = COL_TOO_COMPLEX;
        search->finished = true;
    }
}

static void search_piece(const descent *down, const operand *piece) {
    search_pieces(down->search, down->whole_is_b ? down->other : piece,
                  down->whole_is_b ? piece : down->other);
}

static void search_part(const descent *down, uint32_t leaf) {
    const compound_part *part = &down->whole->composite->as.compound->parts[tree_leaf_first(leaf)];
    col_pose pose = pose_compose(&down->whole->pose, &part->shape.pose);
    col_piece named = {down->whole->piece.body, part->name, -1};
    uint64_t order = (uint64_t)part->number << 32;
    operand piece;
    operand_place(&piece, &part->shape, &pose);
    piece.piece = named;
    piece.order = order;
    search_piece(down, &piece);
}

/* Holds all that a query may meet within its limit. */
static bounds query_reach(const tree_query *query, double limit) {
    limit = greater(limit, 0) * (1 + KEY_SLACK);
    if (query->kind != TREE_CAST) {
        return query->kind == TREE_NEAR ? bounds_grown(query->box, limit) : bounds_endless();
    }
    return bounds_swept(query->box, vec_scale(query->direction, limit));
}

/* A mask, since a branch for each triangle would be a coin toss to the CPU. */
static unsigned triangles_within(const mesh_triangle *triangles, uint32_t count, bounds reach) {
    unsigned mask = 0;
    for (uint32_t i = 0; i < TREE_MAX_LEAF_ITEMS; i++) {
        const mesh_triangle *triangle = &triangles[i < count ? i : 0];
        bounds box = bounds_of_triangle(mesh_corner(triangle, 0), mesh_corner(triangle, 1),
                                        mesh_corner(triangle, 2));
        mask |= (unsigned)bounds_meet(&box, &reach) << i;
    }
    return mask & ((1U << count) - 1);
}

static void search_triangles(const descent *down, const frame *place, const tree_query *query,
                             uint32_t leaf) {
    const col_mesh *mesh = down->whole->composite->as.mesh;
    const mesh_triangle *triangles = mesh_leaf(mesh, leaf);
    unsigned near =
        triangles_within(triangles, tree_leaf_count(leaf), query_reach(query, down->search->limit));
    operand piece;
    piece.composite = NULL;
    piece.piece = down->whole->piece;
    for (; near && !down->search->finished; near &= near - 1) {
        int i = __builtin_ctz(near);
        convex_triangle(&piece.convex, place, mesh_corner(&triangles[i], 0),
                        mesh_corner(&triangles[i], 1), mesh_corner(&triangles[i], 2));
        piece.piece.triangle = triangles[i].number;
        piece.order = down->whole->order | triangles[i].number;
        search_piece(down, &piece);
    }
}

/* A vast piece has a wider band than the shape that meets it. */
static double widest_band(const operand *whole) {
    const col_shape *shape = whole->composite;
    const bounds *box = shape->type == COL_MESH ? &shape->as.mesh->box : &shape->as.compound->box;
    double extent = lesser(bounds_magnitude(box), COL_MAX_COORDINATE);
    return touching_band(extent + vec_magnitude(whole->pose.position));
}

static void descend(const descent *down) {
    piece_search *search = down->search;
    const col_shape *whole = down->whole->composite;
    bool is_mesh = whole->type == COL_MESH;
    col_vec motion = search->motion ? *search->motion : vec_all(0);
    motion = down->whole_is_b ? motion : vec_negate(motion);
    tree_query query =
        operand_query(down->other, search->motion ? &motion : NULL, &down->whole->pose);
    query.box = bounds_grown(query.box, CULLING_BANDS * widest_band(down->whole));
    frame place = frame_of(&down->whole->pose);
    tree_walk walk;
    tree_walk_start(&walk, is_mesh ? &whole->as.mesh->tree : &whole->as.compound->tree, &query);
    uint32_t leaf;
    while (!search->finished && tree_walk_next(&walk, search->limit, &leaf)) {
        if (is_mesh) {
            search_triangles(down, &place, &query, leaf);
            walk.steps++;
        } else {
            search_part(down, leaf);
        }
    }
    search_spend(search, 2 + walk.steps);
}

void search_pieces(piece_search *search, const operand *a, const operand *b) {
    if (a->composite || b->composite) {
        /* Compounds open first: their parts give tighter queries of a mesh than the whole does. */
        bool opens_b = b->composite && (!a->composite || a->composite->type == COL_MESH);
        descend(&(descent){search, opens_b ? b : a, opens_b ? a : b, opens_b});
        return;
    }
    convex_pair pair = pair_within(&a->convex, &b->convex, search->work);
    search->visit(search, &pair, b);
    if (pair.status != COL_OK) {
        search->status = pair.status;
        search->finished = true;
    }
    search_spend(search, pair.effort - pair.paid);
}
