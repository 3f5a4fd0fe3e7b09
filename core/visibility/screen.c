/*
 * A screen is a sheet of facets, joined edge to edge, that have the eye before them and the box
 * behind. A line that moves can leave a facet only over an edge. So if one line from an eye to the
 * box meets the screen, and every edge that such a line may cross has a facet beyond it, all do.
 * Everything is relative to the box's centre.
 */
#include "core/visibility/screen.h"

#include "core/visibility/blocker.h"
#include "core/visibility/facet.h"
#include "core/visibility/occlusion.h"
#include "core/world/view_pieces.h"

/* Past these, it is quicker to look from each eye. */
enum { MOST_FACETS = 32, MOST_SCREENS = 8 };

enum { WORK_PER_FACET = 6, SHAFT_SIDES = 4 };

/* Corners this near are one. The crack that this may leave counts as hidden anyway. */
#define WELD_GRAINS 0.5

/* A cosine between the normals of two facets, above which no flatter neighbour is sought. */
#define FLAT_ENOUGH 0.9

/* What lies between the eyes and the box. */
typedef struct shaft {
    view *through;
    target_box box;
    eyes looking;
    cutting_plane sides[SHAFT_SIDES];
} shaft;

typedef struct screen {
    const shaft *within;
    facet facets[MOST_FACETS];
    size_t count;
    eye_set closed;  /* those that no open edge has been found for */
    eye_set pierced; /* those whose line to the centre meets a facet */
} screen;

typedef struct edge {
    col_vec from, to;
} edge;

static edge edge_of(const facet *side, int index) {
    return (edge){side->corners[index], side->corners[index + 1 < side->count ? index + 1 : 0]};
}

static double reach_of_eyes(const eyes *looking, col_vec normal) {
    double reach = -INFINITY;
    for (size_t i = 0; i < looking->count; i++) {
        reach = greater(reach, vec_dot(normal, looking->places[i]));
    }
    return reach;
}

/* It leans to touch both ends, more or less, and holds them whatever its lean. */
static cutting_plane shaft_side(const shaft *self, col_vec outward) {
    col_vec back = self->looking.places[0];
    double widening = reach_of_box(&self->box, outward) - reach_of_eyes(&self->looking, outward);
    col_vec normal = vec_along(outward, back, widening / greater(vec_square(back), DBL_EPSILON));
    return (cutting_plane){
        normal, greater(reach_of_box(&self->box, normal), reach_of_eyes(&self->looking, normal))};
}

static void shaft_open(shaft *self, view *occluders, const eyes *looking, const bounds *box) {
    self->through = occluders;
    self->box =
        (target_box){bounds_center(box), bounds_half(box), grain_of(box, looking->places[0])};
    self->looking.count = looking->count;
    for (size_t i = 0; i < looking->count; i++) {
        self->looking.places[i] = vec_sub(looking->places[i], self->box.center);
    }
    col_vec back = vec_unit_or(self->looking.places[0], vec(1, 0, 0));
    col_vec across = vec_unit_or(vec_cross(back, occluders->world->up), vec_perpendicular(back));
    const col_vec ways[] = {across, vec_cross(back, across)};
    for (int i = 0; i < SHAFT_SIDES; i++) {
        self->sides[i] = shaft_side(self, vec_scale(ways[i / 2], i % 2 ? -1 : 1));
    }
}

static bool is_beside_shaft(const shaft *self, edge tested) {
    for (int i = 0; i < SHAFT_SIDES; i++) {
        const cutting_plane *side = &self->sides[i];
        if (lesser(plane_height(side, tested.from), plane_height(side, tested.to)) > 0) {
            return true;
        }
    }
    return false;
}

/* An eye that all but touches a facet is left to the search that knows what it then sees. */
static eye_set eyes_before(const shaft *self, const facet *side, eye_set among) {
    double least = vec_dot(side->normal, side->corners[0]) + ROOM_FOR_THE_EYE * self->box.grain;
    eye_set before = 0;
    for (size_t i = 0; i < self->looking.count; i++) {
        before |= (eye_set)(vec_dot(side->normal, self->looking.places[i]) > least) << i;
    }
    return before & among;
}

/* Those whose line to the centre passes on the inner side of every edge. */
static eye_set eyes_piercing(const shaft *self, const facet *side, eye_set among) {
    for (int corner = 0; corner < side->count && among; corner++) {
        edge rim = edge_of(side, corner);
        col_vec outward = vec_cross(rim.to, rim.from);
        for (eye_set left = among; left; left &= left - 1) {
            int eye = __builtin_ctz(left);
            among &= ~((eye_set)(vec_dot(outward, self->looking.places[eye]) > 0) << eye);
        }
    }
    return among;
}

/* Those whose plane through the edge meets the box. */
static eye_set eyes_crossing(const shaft *self, edge tested, eye_set among) {
    col_vec along = vec_sub(tested.to, tested.from);
    eye_set crossing = 0;
    for (; among; among &= among - 1) {
        int eye = __builtin_ctz(among);
        col_vec normal = vec_cross(vec_sub(tested.from, self->looking.places[eye]), along);
        crossing |=
            (eye_set)(fabs(vec_dot(normal, tested.from)) <= reach_of_box(&self->box, normal))
            << eye;
    }
    return crossing;
}

/* Whether it has the same edge, which it must run along the other way to lie beyond it. */
static bool lies_beyond(const shaft *self, const facet *side, edge shared) {
    double weld = square(WELD_GRAINS * self->box.grain);
    for (int i = 0; i < side->count; i++) {
        edge own = edge_of(side, i);
        if (vec_square(vec_sub(own.from, shared.to)) <= weld &&
            vec_square(vec_sub(own.to, shared.from)) <= weld) {
            return true;
        }
    }
    return false;
}

/* Visits the pieces near a point, or near its way if the search has a motion. */
static void search_from(const shaft *self, col_vec start, piece_search *search) {
    view *through = self->through;
    operand point = {0};
    convex_sphere(&point.convex, vec_add(self->box.center, start), self->box.grain,
                  through->world->options.dimensions == 2);
    search->work = through->work;
    view_search_pieces(through, &point, search);
}

typedef struct neighbour_search {
    piece_search pieces;
    const shaft *within;
    edge shared;
    col_vec normal; /* of the facet on this side */
    double flatness;
    facet *found;
} neighbour_search;

/* The flattest goes on along a wall, and not into the joint between two of its blocks. */
static void offer_neighbour(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    neighbour_search *self = (neighbour_search *)pieces;
    const shaft *within = self->within;
    facet sides[MOST_FACETS_OF_A_PIECE];
    int count = facets_before_box(&piece->convex, &within->box, sides);
    for (int i = 0; i < count; i++) {
        double flatness = vec_dot(sides[i].normal, self->normal);
        if (flatness > self->flatness && lies_beyond(within, &sides[i], self->shared)) {
            self->flatness = flatness;
            *self->found = sides[i];
        }
    }
    pieces->finished = self->flatness > FLAT_ENOUGH;
}

/* The facet beyond an edge, which joins the screen if it is new. NULL if there is none. */
static const facet *neighbour_of(screen *self, const facet *side, edge shared) {
    for (size_t i = 0; i < self->count; i++) {
        if (lies_beyond(self->within, &self->facets[i], shared)) {
            return &self->facets[i];
        }
    }
    if (self->count == MOST_FACETS) {
        return NULL;
    }
    neighbour_search search = {
        {.visit = offer_neighbour}, self->within, shared, side->normal, -INFINITY,
        &self->facets[self->count]};
    search_from(self->within, vec_middle(shared.from, shared.to), &search.pieces);
    return isfinite(search.flatness) ? &self->facets[self->count++] : NULL;
}

static void close_edges(screen *self, const facet *side) {
    const shaft *within = self->within;
    eye_set before = eyes_before(within, side, self->closed);
    self->pierced |= eyes_piercing(within, side, before & ~self->pierced);
    for (int i = 0; i < side->count; i++) {
        edge rim = edge_of(side, i);
        eye_set crossing =
            is_beside_shaft(within, rim) ? 0 : eyes_crossing(within, rim, before & self->closed);
        if (crossing) {
            const facet *beyond = neighbour_of(self, side, rim);
            self->closed &= ~crossing | (beyond ? eyes_before(within, beyond, crossing) : 0);
        }
    }
}

/* Those from which the screen that grows from this facet hides the box. */
static eye_set eyes_screened(const shaft *within, const facet *first, eye_set among) {
    screen grown;
    grown.within = within;
    grown.facets[0] = *first;
    grown.count = 1;
    grown.closed = among;
    grown.pierced = 0;
    for (size_t i = 0; i < grown.count && grown.closed; i++) {
        close_edges(&grown, &grown.facets[i]);
    }
    view_spend(within->through, WORK_PER_FACET * (int64_t)grown.count);
    return grown.closed & grown.pierced;
}

typedef struct screen_search {
    piece_search pieces;
    shaft within;
    eye_set left;
    int screens;
} screen_search;

static void try_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    screen_search *self = (screen_search *)pieces;
    const shaft *within = &self->within;
    facet sides[MOST_FACETS_OF_A_PIECE];
    int count = facets_before_box(&piece->convex, &within->box, sides);
    for (int i = 0; i < count; i++) {
        if (eyes_before(within, &sides[i], eyes_piercing(within, &sides[i], 1))) {
            self->left &= ~eyes_screened(within, &sides[i], self->left);
            self->screens++;
        }
    }
    pieces->finished = !self->left || self->screens >= MOST_SCREENS;
}

eye_set eyes_without_screen(view *occluders, const eyes *looking, eye_set asking,
                            const bounds *box) {
    screen_search search;
    shaft_open(&search.within, occluders, looking, box);
    col_vec eye = search.within.looking.places[0];
    col_vec motion = vec_negate(eye);
    search.pieces = (piece_search){.visit = try_piece, .motion = &motion, .limit = 1};
    search.left = asking;
    search.screens = 0;
    search_from(&search.within, eye, &search.pieces);
    return search.left;
}
