/*
 * Looks for the pose that would prove a ledge wide enough. The outline's sides and the walls that
 * are met each limit the shift to it by a plane, and the plane solver finds the least shift.
 */
#include "core/referee/geometry/ledge.h"

#include "core/referee/geometry/contacts.h"
#include "core/referee/geometry/planes.h"

enum { MAX_ROUNDS = 6 };

/* A surface whose normal falls more than this is a ceiling. */
#define OVERHEAD 0.7

/* A sharp corner can be this many times `min_ledge` over a trim that does not hold it. */
#define WIDEST_TRIM 4

typedef struct wall_search {
    contact_search base;
    const character *self;
    double deepest;
    col_vec normal; /* of the deepest wall, across gravity and no longer of unit length */
} wall_search;

typedef struct inner_search {
    contact_search base;
    const character *self;
    const cast_hit *first;
    cast_hit best;
    double distance;
} inner_search;

/* How far inside the outline a point lies, and the outward normal of the side nearest to it. */
static double depth_in_outline(const character *self, col_vec position, col_vec point,
                               col_vec *outward) {
    col_vec up = self->rule.up;
    convex shape = mover_shape_at(&self->form, 0, position);
    col_vec offset = vec_across(vec_sub(point, shape.center), up);
    if (mover_shape_is_round_below(&self->form, up)) {
        *outward = vec_unit_or(offset, vec_perpendicular(up));
        return shape.radius - vec_length(offset);
    }
    obstacle plumb_line = {.shape = {.kind = CORE_SEGMENT, .planar = shape.planar}};
    plumb_line.shape.size = 4 * (shape.size + shape.radius);
    plumb_line.shape.center = vec_add(shape.center, offset);
    plumb_line.shape.half_axis = vec_scale(up, plumb_line.shape.size);
    contact found = obstacle_contact(self->near, &plumb_line, &shape);
    *outward = level_direction(&self->rule, vec_negate(found.normal));
    return -found.distance;
}

/* As the next facet of a round edge does. */
static bool only_lifts(const character *self, const obstacle *met, const convex *shape) {
    double most = ledge_width(self) * lesser(self->rule.slope_tangent, WIDEST_TRIM);
    return obstacle_exit(self->near, met, shape, self->rule.up) <= most;
}

/* Other ground only lifts the mover, and it may be as far into a ceiling as claims let it be. */
static void visit_wall(contact_search *search, const contact *found) {
    wall_search *state = (wall_search *)search;
    const character *self = state->self;
    bool is_low_ceiling = height_of(&self->rule, found->normal) < -OVERHEAD &&
                          found->distance >= -2 * self->form.sink;
    if (!slope_is_walkable(self, found->normal) && !is_low_ceiling &&
        -found->distance > state->deepest && !only_lifts(self, found->met, &search->shape)) {
        state->deepest = -found->distance;
        state->normal = vec_across(found->normal, self->rule.up);
    }
}

/* Puts its centre level with `point`, and then lifts it out of the obstacle. */
static col_vec rest_on(const character *self, const obstacle *met, col_vec position,
                       col_vec point) {
    col_vec up = self->rule.up;
    double center_height = height_of(&self->rule, vec_add(position, self->form.whole.center));
    position = vec_along(position, up, height_of(&self->rule, point) - center_height);
    convex shape = mover_shape_at(&self->form, 0, position);
    return vec_along(position, up,
                     lesser(obstacle_exit(self->near, met, &shape, up), COL_MAX_COORDINATE));
}

bool ledge_holds(const character *self, col_vec position, const obstacle *met, col_vec point) {
    const mover_shape *form = &self->form;
    double width = ledge_width(self);
    double farthest = 2 * form->inner_radius + self->rule.settings->tolerance + width;
    planes limits = {0};
    col_vec shift = vec_all(0);
    for (int round = 0; round < MAX_ROUNDS && vec_length(shift) <= farthest; round++) {
        col_vec shifted = vec_add(position, shift);
        col_vec outward;
        double lacking = width - depth_in_outline(self, shifted, point, &outward);
        if (lacking > form->skin) {
            planes_add(&limits, outward, vec_dot(outward, shift) + lacking);
        } else {
            convex shape = mover_shape_at(form, 0, rest_on(self, met, shifted, point));
            wall_search walls = {.base.visit = visit_wall, .self = self};
            contacts_visit_ground(self, position, &shape, -form->skin, &walls.base);
            double level_share = vec_length(walls.normal);
            if (walls.deepest == 0 || level_share < LEAST_UPWARD) {
                return walls.deepest == 0;
            }
            col_vec away = vec_scale(walls.normal, 1 / level_share);
            planes_add(&limits, away, vec_dot(away, shift) + walls.deepest / level_share);
        }
        if (!planes_solve(&limits, vec_all(0), &shift)) {
            return false;
        }
    }
    return false;
}

static void visit_inner(contact_search *search, const contact *found) {
    inner_search *state = (inner_search *)search;
    const character *self = state->self;
    const cast_hit *first = state->first;
    const obstacle *met = found->met;
    bool is_same = met->owner == first->met.owner && met->order == first->met.order;
    bool is_level = fabs(height_of(&self->rule, vec_sub(found->point, first->point))) <=
                    self->form.skin + vec_distance(found->point, first->point) / 2;
    bool is_flush =
        fabs(vec_dot(met->face, vec_sub(found->point, first->point))) <= self->form.skin;
    bool is_walkable = fabs(height_of(&self->rule, met->face)) >= self->rule.slope_cosine;
    bool is_ground = is_same || (is_walkable && is_flush);
    double lead = state->distance - found->distance;
    bool ties = fabs(lead) <= CLEAR_BANDS * TOUCHING_BAND;
    if (is_level && is_ground && found->distance >= -self->form.skin &&
        (ties ? obstacle_precedes(met, &state->best.met) : lead > 0)) {
        state->distance = found->distance;
        state->best.point = found->point;
        state->best.met = *met;
    }
}

cast_hit ledge_inner_touch(const character *self, col_vec position, const cast_hit *found) {
    col_vec up = self->rule.up;
    if (mover_shape_is_round_below(&self->form, up)) {
        return *found;
    }
    col_vec center = vec_add(position, self->form.whole.center);
    col_vec inward = vec_across(vec_sub(center, found->point), up);
    convex middle;
    convex_sphere(&middle, vec_add(found->point, inward), 0, self->form.whole.planar);
    inner_search search = {.base.visit = visit_inner,
                           .self = self,
                           .first = found,
                           .best = *found,
                           .distance = vec_length(inward)};
    contacts_visit_ground(self, position, &middle, search.distance, &search.base);
    return search.best;
}

col_vec ledge_way_off(const character *self, double margin, col_vec position,
                      const cast_hit *trim) {
    const mover_shape *form = &self->form;
    cast_hit edge = ledge_inner_touch(self, position, trim);
    col_vec away =
        level_direction(&self->rule, vec_sub(vec_add(position, form->whole.center), edge.point));
    if (vec_is_zero(away)) {
        return away;
    }
    double width = ledge_width(self);
    col_vec lowered = vec_along(position, self->rule.up, -lesser(width, form->inner_radius));
    convex shape = mover_shape_at(form, margin, lowered);
    double length = obstacle_exit(self->near, &edge.met, &shape, away) + form->skin;
    return vec_scale(away, length <= WIDEST_TRIM * width ? length : 0);
}
