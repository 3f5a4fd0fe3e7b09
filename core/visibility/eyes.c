/* Samples where a mover could be by sliding it a few ways, as the server would move it. */
#include "core/visibility/eyes.h"

#include "core/world/rays.h"

/* Places that lie within this share of a run of each other are taken as one. */
#define SAME_PLACE_SHARE 0.05

/* An eye stops short of a wall, since on a thin one it would look to both sides. */
#define SHARE_OF_THE_WAY 0.95

typedef struct eye_search {
    view *through;
    const sighting *mover;
    col_filter filter; /* of what may be in its way */
    double run;
    eyes *found;
} eye_search;

/* An eye may lie outside its body, and so meet a wall that the body does not. */
static col_vec move_eye(const eye_search *search, col_vec eye, col_vec motion) {
    const definition *defined = search->mover->state->defined;
    view walls = view_at(search->through->world, search->through->at, search->through->work);
    walls.self = search->mover->seen;
    walls.layers = search->filter.layers & defined->blocked_by;
    walls.movers = defined->mover.blocked_by.listed;
    walls.hides_one_way = true;
    col_ray way = {eye, vec_unit_or(motion, vec(1, 0, 0)), vec_length(motion)};
    col_ray_hit hit = beam_first(&walls, &(beam){.ray = &way});
    view_fail(search->through, walls.status);
    return hit.hit ? vec_between(eye, hit.point, SHARE_OF_THE_WAY) : vec_add(eye, motion);
}

static void add_if_new(const eye_search *search, col_vec place) {
    eyes *found = search->found;
    for (size_t i = 0; i < found->count; i++) {
        if (vec_distance(found->places[i], place) <= SAME_PLACE_SHARE * search->run) {
            return;
        }
    }
    found->places[found->count++] = place;
}

static void slide_toward(const eye_search *search, col_vec direction, double distance) {
    view *through = search->through;
    if (through->status != COL_OK || distance == 0) {
        return;
    }
    col_vec motion = vec_scale(direction, lesser(distance, COL_MAX_COORDINATE / 2));
    col_slide_result slid;
    view_fail(through, col_world_slide(through->world, search->mover->seen->id, &motion,
                                       &search->filter, through->work, &slid, NULL));
    if (through->status == COL_OK) {
        col_vec moved = vec_sub(slid.position, search->mover->pose.position);
        add_if_new(search, move_eye(search, search->found->places[0], moved));
    }
}

/* The eight points of the compass. */
static void slide_round(const eye_search *search, col_vec north, col_vec east) {
    for (int northward = -1; northward <= 1; northward++) {
        for (int eastward = -1; eastward <= 1; eastward++) {
            if (northward != 0 || eastward != 0) {
                col_vec way = vec_along(vec_scale(north, northward), east, eastward);
                slide_toward(search, vec_unit(way), search->run);
            }
        }
    }
}

static void sample_flying(const eye_search *search, int dimensions) {
    if (dimensions == 2) {
        slide_round(search, vec(0, 1, 0), vec(1, 0, 0));
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        col_vec way = vec(axis == 0, axis == 1, axis == 2);
        slide_toward(search, way, search->run);
        slide_toward(search, vec_negate(way), search->run);
    }
    for (int corner = 0; corner < 8; corner++) {
        col_vec way = vec(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        slide_toward(search, vec_unit(way), search->run);
    }
}

/* The most that one jump gains within so long. */
static double jump_within(double height, double gravity, double seconds) {
    double speed = sqrt(2 * gravity * height);
    return gravity * seconds >= speed ? height : (speed - gravity * seconds / 2) * seconds;
}

static void sample_walking(const eye_search *search, double seconds) {
    const col_world *world = search->through->world;
    const col_mover *mover = &search->mover->state->defined->mover;
    col_vec ahead = vec_perpendicular(world->up);
    if (world->options.dimensions == 2) {
        slide_toward(search, ahead, search->run);
        slide_toward(search, vec_negate(ahead), search->run);
    } else {
        slide_round(search, ahead, vec_cross(world->up, ahead));
    }
    slide_toward(search, world->up, jump_within(mover->jump_height, world->gravity, seconds));
    /* It may be falling already, as from the top of a jump. */
    double speed = sqrt(2 * world->gravity * mover->jump_height) + world->gravity * seconds / 2;
    slide_toward(search, vec_negate(world->up), lesser(speed, mover->max_fall_speed) * seconds);
}

static eyes reachable_places(view *through, const col_visibility *asked, const sighting *viewer,
                             col_vec offset) {
    const definition *defined = viewer->state->defined;
    eyes found = {{pose_outward(&viewer->pose, offset)}, 1};
    if (!defined->is_mover || asked->lookahead == 0) {
        return found;
    }
    eye_search search = {through,
                         viewer,
                         {.layers = asked->obstacles, .rewind = true, .at = through->at},
                         defined->mover.max_speed * asked->lookahead,
                         &found};
    if (defined->mover.flying || through->world->gravity == 0) {
        sample_flying(&search, through->world->options.dimensions);
    } else {
        sample_walking(&search, asked->lookahead);
    }
    return found;
}

static bool is_buried(view *through, col_vec eye) {
    beam start = {.ray = &(col_ray){eye, vec(1, 0, 0), 0}, .hitboxes = through->hitboxes};
    beam_walk around;
    beam_walk_start(&around, through, &start);
    sighting found;
    while (beam_walk_next(&around, 0, &found)) {
        if (beam_strike(through, &start, &found, 0).inside) {
            return true;
        }
    }
    return false;
}

eyes eyes_of(view *through, const col_visibility *asked, const sighting *viewer, col_vec offset) {
    eyes reached = reachable_places(through, asked, viewer, offset);
    eyes open = {.count = 0};
    for (size_t i = 0; i < reached.count; i++) {
        if (!is_buried(through, reached.places[i])) {
            open.places[open.count++] = reached.places[i];
        }
    }
    return open;
}
