/* Grows a polytope through every point of a hull, and copies out its faces and edges. */
#include "core/shape/hull_faces.h"

#include "core/math/tolerance.h"
#include "core/shape/hull_polytope.h"

typedef struct hull_surface {
    polytope shape;
    size_t point_of[MAX_FACED_POINTS]; /* the hull's number for each vertex */
} hull_surface;

size_t hull_faces_bytes(size_t point_count, int dimensions) {
    if (dimensions == 2 || point_count < 4 || point_count > MAX_FACED_POINTS) {
        return 0;
    }
    return sizeof(hull_faces) + hull_block_count(2 * point_count - 4) * sizeof(face_block);
}

/* It is left out if it lies within the polytope so far, or is one of the first four. */
static void add_point(hull_surface *surface, const col_hull *hull, size_t point) {
    const size_t *first = surface->point_of;
    if (point == first[0] || point == first[1] || point == first[2] || point == first[3]) {
        return;
    }
    polytope *shape = &surface->shape;
    for (int face = 0; face < shape->face_count; face++) {
        if (polytope_add(shape, face, hull_offset(hull, point))) {
            surface->point_of[shape->vertex_count - 1] = point;
            return;
        }
    }
}

static void set_face(hull_faces *faces, size_t number, const hull_surface *surface, int face) {
    const polytope *shape = &surface->shape;
    face_block *block = &faces->blocks[number / HULL_LANES];
    hull_block_set(&block->normals, number % HULL_LANES, shape->faces[face].normal);
    block->heights[number % HULL_LANES] = shape->depths[face];
    for (int i = 0; i < 3; i++) {
        faces->corners[number][i] = (uint8_t)surface->point_of[shape->faces[face].corners[i]];
    }
}

/* A point that buries a vertex can leave faces out of use, so the rest are numbered anew. */
static void copy_faces(const hull_surface *surface, hull_faces *faces, uint8_t *number_of) {
    const polytope *shape = &surface->shape;
    size_t count = 0;
    int last = 0;
    for (int face = 0; face < shape->face_count; face++) {
        if (shape->depths[face] < INFINITY) {
            number_of[face] = (uint8_t)count;
            set_face(faces, count++, surface, face);
            last = face;
        }
    }
    while (count % HULL_LANES != 0) {
        set_face(faces, count++, surface, last);
    }
    faces->block_count = (int)(count / HULL_LANES);
}

static void copy_edges(const hull_surface *surface, const uint8_t *number_of, hull_faces *faces) {
    const polytope *shape = &surface->shape;
    faces->edge_count = 0;
    for (int left = 0; left < shape->face_count; left++) {
        const polytope_face *face = &shape->faces[left];
        for (int side = 0; side < 3; side++) {
            if (shape->depths[left] < INFINITY && left < face->neighbors[side]) {
                faces->edges[faces->edge_count++] =
                    (hull_edge){(uint8_t)surface->point_of[face->corners[side]],
                                (uint8_t)surface->point_of[face->corners[(side + 1) % 3]],
                                number_of[left], number_of[face->neighbors[side]]};
            }
        }
    }
}

/* A direction between two normals that are all but opposite loses its digits. */
static bool has_blade(const hull_faces *faces) {
    for (int i = 0; i < faces->edge_count; i++) {
        col_vec left = hull_face_normal(faces, faces->edges[i].left);
        col_vec right = hull_face_normal(faces, faces->edges[i].right);
        if (!(vec_square(vec_add(left, right)) > WELL_CONDITIONED)) {
            return true;
        }
    }
    return false;
}

bool hull_find_faces(const col_hull *hull, hull_faces *faces) {
    polytope_room room;
    hull_surface surface = {.shape = polytope_in(&room)};
    if (!hull_start_polytope(hull, &surface.shape, surface.point_of)) {
        return false;
    }
    for (size_t point = 0; point < hull->count; point++) {
        add_point(&surface, hull, point);
    }
    uint8_t number_of[MAX_HULL_FACES];
    copy_faces(&surface, faces, number_of);
    copy_edges(&surface, number_of, faces);
    return !has_blade(faces);
}
