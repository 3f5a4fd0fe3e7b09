/* Each sign is first tried in doubles, and worked out in wide numbers if rounding could turn it. */
#include "core/planar/border.h"

#include "core/math/tolerance.h"
#include "core/math/wide.h"

/* No formula here errs by more than this share of its terms' sizes. */
#define ROUNDING (16 * DBL_EPSILON)

/* Below this a product may have underflowed, and its error is no longer a share of it. */
#define UNDERFLOW 1e-280

/* A rounded value, and the sum of the sizes of its terms. */
typedef struct estimate {
    double value, size;
} estimate;

typedef struct wide_vec {
    wide x, y;
} wide_vec;

static bool is_sure(estimate found) {
    return fabs(found.value) > ROUNDING * found.size + UNDERFLOW;
}

static int sign_of(double value) {
    return (value > 0) - (value < 0);
}

static col_vec run_of(const border *line) {
    return vec_sub(line->head, line->tail);
}

static estimate estimate_cross(col_vec a, col_vec b) {
    return (estimate){a.x * b.y - a.y * b.x, fabs(a.x * b.y) + fabs(a.y * b.x)};
}

/* A level is how far a point lies to the left, times the length of the border's run. */
static estimate estimate_level(const border *line, col_vec point) {
    estimate cross = estimate_cross(run_of(line), vec_sub(point, line->anchor));
    return (estimate){cross.value + line->shift, cross.size + fabs(line->shift)};
}

static wide_vec wide_between(col_vec from, col_vec to) {
    return (wide_vec){wide_difference(to.x, from.x), wide_difference(to.y, from.y)};
}

static wide wide_cross(const wide_vec *a, const wide_vec *b) {
    return wide_determinant(&a->x, &b->y, &a->y, &b->x);
}

static wide wide_square_between(col_vec from, col_vec to) {
    wide_vec run = wide_between(from, to);
    wide_vec left = wide_between(vec_right(to), vec_right(from));
    return wide_cross(&run, &left);
}

static wide wide_level(const border *line, col_vec point) {
    wide_vec run = wide_between(line->tail, line->head);
    wide_vec offset = wide_between(line->anchor, point);
    wide cross = wide_cross(&run, &offset);
    wide shift = wide_of(line->shift);
    return wide_add(&cross, &shift);
}

static wide wide_turn(const border *from, const border *to) {
    wide_vec first = wide_between(from->tail, from->head);
    wide_vec second = wide_between(to->tail, to->head);
    return wide_cross(&first, &second);
}

col_vec border_direction(const border *line) {
    col_vec direction = run_of(line);
    col_vec_normalize(&direction);
    return direction;
}

int border_side(const border *line, col_vec point) {
    estimate level = estimate_level(line, point);
    return is_sure(level) ? sign_of(level.value) : wide_level(line, point).sign;
}

int border_turn(const border *from, const border *to) {
    estimate turn = estimate_cross(run_of(from), run_of(to));
    return is_sure(turn) ? sign_of(turn.value) : wide_turn(from, to).sign;
}

/*
 * The sum of each line's level times the turn between the other two is the same at every point.
 * Where two of them cross, only the third's term is left.
 */
static int sign_of_three(const border *const lines[3]) {
    col_vec point = lines[0]->anchor;
    estimate rough = {0, 0};
    for (int i = 0; i < 3; i++) {
        estimate level = estimate_level(lines[i], point);
        estimate turn = estimate_cross(run_of(lines[(i + 1) % 3]), run_of(lines[(i + 2) % 3]));
        rough.value += level.value * turn.value;
        rough.size += level.size * turn.size;
    }
    if (is_sure(rough)) {
        return sign_of(rough.value);
    }
    wide total = wide_of(0);
    for (int i = 0; i < 3; i++) {
        wide level = wide_level(lines[i], point);
        wide turn = wide_turn(lines[(i + 1) % 3], lines[(i + 2) % 3]);
        wide term = wide_multiply(&level, &turn);
        total = wide_add(&total, &term);
    }
    return total.sign;
}

int border_side_of_crossing(const border *line, const border *first, const border *second) {
    const border *const lines[3] = {line, first, second};
    return sign_of_three(lines) * border_turn(first, second);
}

col_vec border_crossing(const border *first, const border *second) {
    wide_vec first_run = wide_between(first->tail, first->head);
    wide_vec second_run = wide_between(second->tail, second->head);
    wide first_level = wide_level(first, vec_all(0));
    wide second_level = wide_level(second, vec_all(0));
    wide turn = wide_cross(&first_run, &second_run);
    wide x = wide_determinant(&second_level, &first_run.x, &first_level, &second_run.x);
    wide y = wide_determinant(&second_level, &first_run.y, &first_level, &second_run.y);
    return vec(wide_ratio(&x, &turn), wide_ratio(&y, &turn), 0);
}

col_vec border_foot(const border *line, col_vec point) {
    border across = border_across(line, point);
    return border_crossing(line, &across);
}

/* The square root of above / below, less the radii, without the cancellation. */
static double exact_clearance(const wide *above, const wide *below, radii reach) {
    wide radius = wide_difference(reach.first, -reach.second);
    wide radius_squared = wide_multiply(&radius, &radius);
    wide covered = wide_multiply(&radius_squared, below);
    wide excess = wide_subtract(above, &covered);
    double distance = sqrt(wide_ratio(above, below));
    double size = fabs(wide_ratio(&excess, below)) / (distance + reach.first + reach.second);
    return excess.sign * greater(size, DBL_MIN);
}

/* Whether a clearance has kept nearly all its digits. */
static bool is_accurate(estimate found) {
    return fabs(found.value) > WELL_CONDITIONED * found.size + NEGLIGIBLE_LENGTH;
}

double clearance_from_border(const border *line, col_vec point, radii reach) {
    double length = vec_length(run_of(line));
    estimate level = estimate_level(line, point);
    double covered = (reach.first + reach.second) * length;
    estimate rough = {fabs(level.value) - covered, level.size + covered};
    if (length > NEGLIGIBLE_LENGTH && is_accurate(rough)) {
        return rough.value / length;
    }
    wide exact = wide_level(line, point);
    wide above = wide_multiply(&exact, &exact);
    wide below = wide_square_between(line->tail, line->head);
    return exact_clearance(&above, &below, reach);
}

double clearance_from_point(col_vec other, col_vec point, radii reach) {
    double distance = vec_distance(other, point);
    estimate rough = {distance - (reach.first + reach.second), distance};
    if (is_accurate(rough)) {
        return rough.value;
    }
    wide above = wide_square_between(other, point);
    wide one = wide_of(1);
    return exact_clearance(&above, &one, reach);
}
