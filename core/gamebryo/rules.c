/* The table of docs/intersect-3d.md: for each pair, a rule for the point and for the normals. */
#include "core/gamebryo/rules.h"

#include "core/gamebryo/patch.h"
#include "core/math/exact.h"

typedef enum family {
    HALFSPACE,
    TRIANGLE,
    BOX,
    SPHERE,
    CAPSULE,
    LOZENGE,
    UNLISTED, /* points, segments, hulls, cylinders and cones */
    FAMILIES
} family;

/* The parties in the order of the table's row. Of two of one family, `first` is a. */
typedef struct pairing {
    const scene *scene;
    party *first, *second;
} pairing;

typedef struct rule {
    col_vec (*point)(const pairing *pair);               /* NULL: halfway */
    void (*normals)(const pairing *pair, col_vec point); /* NULL: the contact's */
} rule;

/* ---- Points ---------------------------------------------------------------------------- */

static col_vec halfway(const pairing *pair) {
    return vec_middle(pair->first->contact, pair->second->contact);
}

static col_vec contact_of_first(const pairing *pair) {
    return pair->first->contact;
}

static col_vec contact_of_second(const pairing *pair) {
    return pair->second->contact;
}

/* Twice the area long. */
static col_vec face_normal(const convex *triangle) {
    return triangle_normal(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
}

static col_vec centroid_of_smaller(const pairing *pair) {
    const convex *first = &pair->first->shape;
    const convex *second = &pair->second->shape;
    double tie = TIE * (square(first->size) + square(second->size));
    bool second_is_smaller = vec_length(face_normal(second)) < vec_length(face_normal(first)) - tie;
    return second_is_smaller ? second->center : first->center;
}

static col_vec between_centers(const pairing *pair) {
    return vec_middle(pair->first->shape.center, pair->second->shape.center);
}

static col_vec first_vertex(const pairing *pair) {
    return vec_add(pair->first->shape.center, pair->first->shape.corners[0]);
}

static col_vec middle_of_patch(const pairing *pair) {
    return patch_centroid(pair->first, pair->second, pair->scene->band);
}

/* A sphere's centre, or the point of a capsule's axis that is nearest to the other. */
static col_vec nearest_center(const party *round) {
    return vec_along(round->contact, round->normal, -round->shape.radius);
}

static bool nearest_centers_coincide(const pairing *pair) {
    double apart = vec_distance(nearest_center(pair->first), nearest_center(pair->second));
    return apart <= pair->scene->noise;
}

static col_vec fallback_normal(const pairing *pair, const party *whose) {
    return vec(0, 0, whose == &pair->scene->a ? 1 : -1);
}

static col_vec contact_of_slower(const pairing *pair) {
    const scene *both = pair->scene;
    const party *slower = both->b.speed < both->a.speed * (1 - TIE) ? &both->b : &both->a;
    if (!nearest_centers_coincide(pair)) {
        return slower->contact;
    }
    return vec_along(nearest_center(slower), fallback_normal(pair, slower), slower->shape.radius);
}

/* How far a halfspace's plane lies from the world's origin, along its normal. */
static double plane_offset(const pairing *pair, const convex *halfspace) {
    return vec_dot(halfspace->normal, vec_add(pair->scene->origin, halfspace->center));
}

static col_vec between_planes(const pairing *pair) {
    col_vec normal = pair->first->shape.normal;
    col_vec other = pair->second->shape.normal;
    double offset = plane_offset(pair, &pair->first->shape);
    double other_offset = plane_offset(pair, &pair->second->shape);
    double cosine = vec_dot(normal, other);
    col_vec across = vec_cross(triangle_normal(vec_all(0), normal, other), normal);
    col_vec point;
    if (vec_square(across) > square(PARALLEL)) {
        double aside = (other_offset - cosine * offset) / vec_square(across);
        point = vec_along(vec_scale(normal, offset), across, aside);
    } else if (cosine < 0) {
        point = vec_scale(normal, (offset - other_offset) / 2);
    } else {
        point = vec_scale(normal, lesser(offset, other_offset));
    }
    return vec_sub(point, pair->scene->origin);
}

/* ---- Normals --------------------------------------------------------------------------- */

static void use_fallback_normals(const pairing *pair) {
    pair->first->normal = fallback_normal(pair, pair->first);
    pair->second->normal = fallback_normal(pair, pair->second);
}

static void aim_from_center(const pairing *pair, party *whose, col_vec point) {
    col_vec outward = vec_sub(point, whose->shape.center);
    if (vec_length(outward) > pair->scene->noise) {
        whose->normal = vec_unit(outward);
    }
}

static void from_centers(const pairing *pair, col_vec point) {
    aim_from_center(pair, pair->first, point);
    aim_from_center(pair, pair->second, point);
}

static void from_center_of_second(const pairing *pair, col_vec point) {
    aim_from_center(pair, pair->second, point);
}

static void from_centers_or_z(const pairing *pair, col_vec point) {
    double apart = vec_distance(pair->first->shape.center, pair->second->shape.center);
    if (apart <= pair->scene->noise && !pair->scene->moving) {
        use_fallback_normals(pair);
    } else {
        from_centers(pair, point);
    }
}

static void of_contact_or_z(const pairing *pair, col_vec point) {
    (void)point;
    if (nearest_centers_coincide(pair)) {
        use_fallback_normals(pair);
    }
}

/* The gradient of the ellipsoid, scaled by its least half extent squared so as not to overflow. */
static void aim_as_ellipsoid(const pairing *pair, party *whose, col_vec point) {
    const convex *box = &whose->shape;
    col_vec half = box->half_extents;
    double least = lesser(half.x, lesser(half.y, half.z));
    col_vec local = basis_inward(&box->axes, vec_sub(point, box->center));
    col_vec gradient = vec(local.x * square(least / half.x), local.y * square(least / half.y),
                           local.z * square(least / half.z));
    if (vec_length(local) > pair->scene->noise && col_vec_normalize(&gradient) == COL_OK) {
        whose->normal = basis_outward(&box->axes, gradient);
    }
}

static void of_ellipsoids(const pairing *pair, col_vec point) {
    aim_as_ellipsoid(pair, pair->first, point);
    aim_as_ellipsoid(pair, pair->second, point);
}

/* A centre in the triangle's plane is on neither side, and leaves the choice to the contact. */
static void of_face(const pairing *pair, col_vec point) {
    (void)point;
    const convex *triangle = &pair->first->shape;
    if (!points_are_solid(triangle->corners, 3, 2)) {
        return;
    }
    col_vec normal = vec_unit(face_normal(triangle));
    double side = vec_dot(normal, vec_sub(pair->second->shape.center, triangle->center));
    if (fabs(side) <= pair->scene->noise) {
        side = vec_dot(normal, pair->first->normal) + PARALLEL;
    }
    pair->first->normal = side < 0 ? vec_negate(normal) : normal;
    pair->second->normal = vec_negate(pair->first->normal);
}

static void of_planes(const pairing *pair, col_vec point) {
    (void)point;
    pair->first->normal = pair->first->shape.normal;
    pair->second->normal = pair->second->shape.normal;
}

/* ---- The table ------------------------------------------------------------------------- */

/* By family, the earlier first. A pair that is left out meets halfway, with contact's normals. */
static const rule RULES[FAMILIES][FAMILIES] = {
    [TRIANGLE][TRIANGLE] = {centroid_of_smaller, NULL},
    [TRIANGLE][BOX] = {between_centers, NULL},
    [TRIANGLE][SPHERE] = {contact_of_first, NULL},
    [TRIANGLE][CAPSULE] = {first_vertex, of_face},
    [TRIANGLE][LOZENGE] = {contact_of_first, of_face},
    [BOX][BOX] = {middle_of_patch, from_centers_or_z},
    [BOX][SPHERE] = {contact_of_second, NULL},
    [SPHERE][SPHERE] = {contact_of_slower, of_contact_or_z},
    [SPHERE][CAPSULE] = {contact_of_slower, of_contact_or_z},
    [CAPSULE][CAPSULE] = {contact_of_slower, of_contact_or_z},
    [HALFSPACE][SPHERE] = {contact_of_second, NULL},
    [HALFSPACE][CAPSULE] = {contact_of_second, NULL},
    [HALFSPACE][LOZENGE] = {contact_of_second, NULL},
    [HALFSPACE][TRIANGLE] = {contact_of_second, NULL},
    [HALFSPACE][BOX] = {contact_of_second, from_center_of_second},
    [HALFSPACE][HALFSPACE] = {between_planes, of_planes},
};
static const rule TWO_OBBS = {middle_of_patch, of_ellipsoids};
static const rule BOX_AND_SPHERE_AT_REST = {halfway, from_centers};

static family family_of(const party *whose) {
    switch (whose->shape.type) {
    case COL_HALFSPACE:
        return HALFSPACE;
    case COL_TRIANGLE:
        return TRIANGLE;
    case COL_BOX:
    case COL_OBB:
    case COL_AABB:
        return BOX;
    case COL_SPHERE:
        return SPHERE;
    case COL_CAPSULE:
        return CAPSULE;
    case COL_LOZENGE:
        return LOZENGE;
    default:
        return UNLISTED;
    }
}

static bool has_ellipsoid(const convex *shape) {
    return shape->type == COL_OBB && shape->half_extents.x > 0 && shape->half_extents.y > 0 &&
           shape->half_extents.z > 0;
}

static const rule *rule_for(const pairing *pair) {
    family first = family_of(pair->first);
    family second = family_of(pair->second);
    if (has_ellipsoid(&pair->first->shape) && has_ellipsoid(&pair->second->shape)) {
        return &TWO_OBBS;
    }
    if (first == BOX && second == SPHERE && !pair->scene->moving) {
        return &BOX_AND_SPHERE_AT_REST;
    }
    return &RULES[first][second];
}

col_vec apply_rules(scene *meeting) {
    pairing pair = {meeting, &meeting->a, &meeting->b};
    if (family_of(&meeting->b) < family_of(&meeting->a)) {
        pair = (pairing){meeting, &meeting->b, &meeting->a};
    }
    const rule *chosen = rule_for(&pair);
    col_vec point = chosen->point ? chosen->point(&pair) : halfway(&pair);
    if (chosen->normals) {
        chosen->normals(&pair, point);
    }
    return point;
}
