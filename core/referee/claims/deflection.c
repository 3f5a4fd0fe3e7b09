/* Casts each push a short way from points along a path, and keeps the slide that explains most. */
#include "core/referee/claims/deflection.h"

/* Headings with a cosine above this are along the same wall. */
#define SAME_HEADING 0.999

/* A client can ask for the search with every claim while it is pushed, so its work is bounded. */
enum { MOST_STEPS = 8, MOST_EFFORT = 20000 };

typedef struct slide_search {
    const character *self;
    const credit *push;
    col_vec travel; /* of the whole path */
    deflection best;
    int64_t last_effort;
} slide_search;

/* A mover can touch a wall between two samples. */
static double touching_reach(const character *self) {
    return underfoot_gap(self) + self->form.sink + self->rule.settings->max_speed * UNSEEN_SECONDS;
}

/* What a slide leaves of `part` across gravity; zero if nothing near is in its way. */
static col_vec slide_from(const character *self, col_vec point, col_vec part) {
    const rules *rule = &self->rule;
    cast_hit found;
    character_cast(self, self->form.sink, point, vec_scale(vec_unit(part), touching_reach(self)),
                   &found);
    if (!found.hit || (rule->falls && slope_is_walkable(self, found.normal))) {
        return vec_all(0);
    }
    /* A run takes a leaning wall as an upright one. */
    bool is_run = rule->falls && fabs(climb_of(rule, part)) < vec_length(part) / 2;
    col_vec normal = is_run ? level_direction(rule, found.normal) : found.normal;
    return travel_of(rule, vec_across(part, normal));
}

static double travel_left(col_vec travel, const deflection *turn) {
    double paid = clamp(vec_dot(travel, turn->heading), 0, turn->length);
    return vec_length(vec_along(travel, turn->heading, -paid));
}

/* The wall that it is on already gives no more than it did at first. */
static void try_part(slide_search *search, col_vec point, col_vec part, bool is_of_lift) {
    const character *self = search->self;
    if (vec_length(part) <= self->form.skin || self->near->effort > search->last_effort) {
        return;
    }
    col_vec slid = slide_from(self, point, part);
    if (vec_length(slid) <= self->form.skin) {
        return;
    }
    deflection turn = {vec_unit(slid), vec_length(slid), is_of_lift};
    if (vec_dot(turn.heading, search->push->turned.heading) < SAME_HEADING &&
        travel_left(search->travel, &turn) < travel_left(search->travel, &search->best)) {
        search->best = turn;
    }
}

/* Some clients keep a push's first direction, and others go on as the last wall left them. */
static void try_point(slide_search *search, col_vec point) {
    const credit *push = search->push;
    col_vec across = travel_of(&search->self->rule, push->displacement);
    try_part(search, point, across, false);
    try_part(search, point, vec_sub(push->displacement, across), true);
    try_part(search, point, vec_scale(push->turned.heading, push->turned.length),
             push->turned.is_of_lift);
}

static void try_path(slide_search *search, const path *way) {
    double stride = search->self->form.inner_radius;
    try_point(search, way->points[0]);
    for (size_t leg = 1; leg < way->count; leg++) {
        col_vec from = way->points[leg - 1];
        col_vec to = way->points[leg];
        int steps = (int)clamp(ceil(vec_distance(from, to) / stride), 1, MOST_STEPS);
        for (int i = 1; i <= steps; i++) {
            try_point(search, vec_between(from, to, (double)i / steps));
        }
    }
}

NOT_INLINED bool deflect_pushes(const character *self, const path *way, allowance *funds) {
    slide_search search = {
        .self = self,
        .travel = travel_of(&self->rule, vec_sub(path_end(way), way->points[0])),
        .last_effort = self->near->effort + MOST_EFFORT,
    };
    bool has_turned = false;
    for (int i = FIRST_PUSH_CREDIT; i < funds->credit_count; i++) {
        credit *push = &funds->credits[i];
        if (vec_is_zero(push->displacement)) {
            continue;
        }
        search.push = push;
        search.best = push->turned;
        try_path(&search, way);
        has_turned |= !vec_equal(search.best.heading, push->turned.heading);
        push->turned = search.best;
    }
    return has_turned;
}
