/* Cuts convex polygons with planes, and keeps the parts. */
#include "core/visibility/patches.h"

#include "core/base/array.h"

col_vec patch_aim(const patch *whole) {
    if (whole->aim != PATCH_CENTER) {
        return whole->corners[whole->aim];
    }
    col_vec sum = whole->corners[0];
    for (int i = 1; i < whole->count; i++) {
        sum = vec_add(sum, whole->corners[i]);
    }
    return vec_scale(sum, 1.0 / whole->count);
}

static int after(const patch *whole, int corner) {
    return corner + 1 < whole->count ? corner + 1 : 0;
}

static int before(const patch *whole, int corner) {
    return (corner > 0 ? corner : whole->count) - 1;
}

static col_vec crossing(const patch *whole, const double *heights, int outside, int inside) {
    double share = heights[outside] / (heights[outside] - heights[inside]);
    return vec_between(whole->corners[outside], whole->corners[inside], share);
}

/* The corners from `first` round to `last`, between two points of the cut. A segment has one. */
static void take_run(const patch *whole, col_vec start, int first, int last, col_vec end,
                     patch *part) {
    int count = 0;
    part->corners[count++] = start;
    for (int corner = first; corner != last; corner = after(whole, corner)) {
        part->corners[count++] = whole->corners[corner];
    }
    part->corners[count++] = whole->corners[last];
    part->corners[count] = end;
    part->count = count + (whole->count > 2);
    part->aim = PATCH_CENTER;
}

/* The outer part is one run round the highest corner, whatever rounding says of the others. */
void patch_cut(const patch *whole, const cutting_plane *plane, patch *inner, patch *outer) {
    double heights[MOST_LISTED_CORNERS + MOST_CUTS_AT_ONCE] = {0};
    int first = 0;
    for (int i = 0; i < whole->count; i++) {
        heights[i] = plane_height(plane, whole->corners[i]);
        first = heights[i] > heights[first] ? i : first;
    }
    int last = first;
    while (heights[before(whole, first)] > 0) {
        first = before(whole, first);
    }
    while (heights[after(whole, last)] > 0) {
        last = after(whole, last);
    }
    col_vec leaving = crossing(whole, heights, first, before(whole, first));
    col_vec returning = crossing(whole, heights, last, after(whole, last));
    take_run(whole, leaving, first, last, returning, outer);
    take_run(whole, returning, after(whole, last), before(whole, first), leaving, inner);
}

static void copy_patch(patch *copy, const patch *original) {
    copy->count = original->count;
    copy->aim = original->aim;
    for (int i = 0; i < original->count; i++) {
        copy->corners[i] = original->corners[i];
    }
}

static void append(patch_list *list, const patch *added) {
    if (array_reserve(&list->items, &list->capacity, list->count + 1, sizeof *added)) {
        copy_patch(&list->items[list->count++], added);
    } else {
        list->lacks_memory = true;
    }
}

/* One with too many corners is halved along a diagonal. */
void patches_add(patch_list *list, const patch *added) {
    if (added->count <= MOST_LISTED_CORNERS) {
        append(list, added);
        return;
    }
    const col_vec *corners = added->corners;
    int middle = added->count / 2;
    patch half;
    take_run(added, corners[0], 1, middle - 1, corners[middle], &half);
    patches_add(list, &half);
    take_run(added, corners[middle], middle + 1, added->count - 1, corners[0], &half);
    patches_add(list, &half);
}

void patches_remove(patch_list *list, size_t index) {
    if (index != --list->count) {
        copy_patch(&list->items[index], &list->items[list->count]);
    }
}

/* A box's face, and in proportion to how large it looks. */
typedef struct near_face {
    col_vec corner, first_side, second_side;
    double size;
} near_face;

static void add_face(patch_list *list, const near_face *face, bool planar) {
    patch added;
    added.count = planar ? 2 : 4;
    added.aim = PATCH_CENTER;
    added.corners[0] = face->corner;
    added.corners[1] = vec_add(face->corner, face->first_side);
    added.corners[2] = vec_add(added.corners[1], face->second_side);
    added.corners[3] = vec_add(face->corner, face->second_side);
    append(list, &added);
}

void patches_add_near_faces(patch_list *list, const bounds *box, bool planar) {
    col_vec low = box->min;
    col_vec span = vec_sub(box->max, low);
    col_vec near = bounds_nearest(box, vec_all(0));
    col_vec along_x = vec(span.x, 0, 0);
    col_vec along_y = vec(0, span.y, 0);
    col_vec along_z = vec(0, 0, span.z);
    double depth = planar ? 1 : span.z;
    const near_face faces[3] = {
        {vec(near.x, low.y, low.z), along_y, along_z, fabs(near.x) * span.y * depth},
        {vec(low.x, near.y, low.z), along_x, along_z, fabs(near.y) * span.x * depth},
        {vec(low.x, low.y, near.z), along_x, along_y, fabs(near.z) * span.x * span.y},
    };
    int largest = faces[1].size > faces[0].size;
    largest = faces[2].size > faces[largest].size ? 2 : largest;
    for (int i = 1; i <= 3; i++) {
        int axis = (largest + i) % 3;
        if (vec_coordinate(near, axis) != 0) {
            add_face(list, &faces[axis], planar);
        }
    }
}
