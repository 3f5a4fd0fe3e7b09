/* Lists the triangles in a box that is stretched the way the mover is going. */
#include "core/referee/geometry/triangle_list.h"

#include "core/tree/walk.h"

/* How far the box is stretched ahead, and widened all round, as shares of its least side. */
#define AHEAD 1.5
#define AROUND 0.1

static void list_leaf(triangle_list *list, const col_mesh *mesh, uint32_t leaf) {
    for (uint32_t i = 0; i < tree_leaf_count(leaf); i++) {
        const mesh_triangle *triangle = mesh_leaf(mesh, leaf) + i;
        bounds box = bounds_of_triangle(mesh_corner(triangle, 0), mesh_corner(triangle, 1),
                                        mesh_corner(triangle, 2));
        bool meets = bounds_meet(&box, &list->region);
        if (meets && list->count < MAX_LISTED_TRIANGLES) {
            list->places[list->count] = tree_leaf_first(leaf) + i;
        }
        list->count += meets;
    }
}

NOT_INLINED static int64_t make_list(triangle_list *list, const col_mesh *mesh, const bounds *box,
                                     col_vec heading) {
    double side = vec_least(vec_sub(box->max, box->min));
    col_vec ahead = vec_scale(vec_unit_or(heading, vec_all(0)), AHEAD * side);
    list->region = bounds_grown(bounds_swept(*box, ahead), AROUND * side);
    list->count = 0;
    tree_walk walk;
    tree_walk_start(&walk, &mesh->tree, &(tree_query){TREE_NEAR, .box = list->region});
    uint32_t leaf;
    while (list->count <= MAX_LISTED_TRIANGLES && tree_walk_next(&walk, 0, &leaf)) {
        list_leaf(list, mesh, leaf);
        walk.steps++;
    }
    return walk.steps;
}

static void put_underfoot_first(triangle_list *list, const col_mesh *mesh) {
    if (list->count > MAX_LISTED_TRIANGLES) {
        return;
    }
    for (int i = 0; i < list->count; i++) {
        uint32_t place = list->places[i];
        if (mesh_triangle_at(mesh, place)->number == list->underfoot) {
            list->places[i] = list->places[0];
            list->places[0] = place;
            return;
        }
    }
}

int64_t triangle_list_cover(triangle_list *list, const col_mesh *mesh, double at, const bounds *box,
                            col_vec heading) {
    int64_t effort = 0;
    if (list->owner->since >= list->made_at || list->made_at > at ||
        !bounds_hold(&list->region, box)) {
        list->made_at = at;
        effort = make_list(list, mesh, box, heading);
    }
    put_underfoot_first(list, mesh);
    return effort;
}
