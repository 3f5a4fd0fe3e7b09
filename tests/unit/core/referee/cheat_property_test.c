/* No sequence of claims or motions gets a mover out of a room, up a wall or past its allowance. */
#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/level.h"

enum { ATTEMPTS = 24 };

/* The room reaches this far each way from its middle, which is as high above the floor. */
#define ROOM 1.5

typedef struct cheater {
    variant kind;
    arena place;
    dice chance;
    col_mover settings;
    col_vec position;
} cheater;

static cheater begin_cheating(uint64_t seed) {
    cheater self = {.kind = variant_of(seed), .chance = {seed}, .settings = col_mover_default(6)};
    self.place = variant_open(self.kind);
    return self;
}

static void enter(cheater *self, scenery *built) {
    scenery_finish(built);
    add_figure(&self->place, PLAYER, self->kind.figure, self->position, &self->settings);
}

/* Of any size from a nanometre to ten metres, and mostly along `heading`. */
static col_vec roll_step(cheater *self, col_vec heading) {
    double size = roll_chance(&self->chance, 0.3) ? pow(10, roll(&self->chance, -9, 1))
                                                  : roll(&self->chance, 0, 1.5);
    double scatter = roll_chance(&self->chance, 0.5) ? 1 : 0.01;
    return vec_scale(vec_add(heading, roll_vec(&self->chance, scatter)), size);
}

static void claim_toward(cheater *self, col_vec heading) {
    col_vec via[3];
    col_claim claim = {.to = self->position, .via = via};
    while (claim.via_count < 3 && roll_chance(&self->chance, 0.25)) {
        claim.to = vec_add(claim.to, roll_step(self, heading));
        via[claim.via_count++] = claim.to;
    }
    claim.to = vec_add(claim.to, roll_step(self, heading));
    double wait = roll_chance(&self->chance, 0.3) ? 0 : roll(&self->chance, 0, 0.2);
    arena_tick(&self->place, self->place.time + wait);
    self->position = arena_judge(&self->place, claim).position;
    assert_in_range(self->place.last_work, 1, GRANTED_WORK);
}

/* Each side is a sheet of four tiles, with no thickness if the scenery is thin. */
static void build_room(cheater *self) {
    scenery built = {.place = &self->place, .thin = self->kind.thin};
    double thickness = built.thin ? 0 : 0.02;
    for (int side = 0; side < 2 * self->place.dimensions; side++) {
        col_vec axis = vec(side / 2 == 0, side / 2 == 1, side / 2 == 2); // NOLINT(*-division)
        col_vec middle = vec_along(vec(0, ROOM, 0), axis, (side % 2 ? 1 : -1) * (ROOM + thickness));
        col_vec half = vec_along(vec_all(ROOM), axis, thickness - ROOM);
        scenery_tiles(&built, vec_sub(middle, half), vec_add(middle, half),
                      vec_sub(vec_all(2), axis));
    }
    enter(self, &built);
}

static void assert_in_room(const cheater *self, double depth) {
    col_vec heart = vec_add(self->position, vec(0, 0.4 - ROOM, 0));
    assert_true(vec_magnitude(heart) < ROOM - 0.2);
    assert_near(arena_depth(&self->place, PLAYER), 0, depth + 1e-3);
}

static void no_claims_leave_a_sealed_room(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < VARIANTS; seed++) {
        cheater self = begin_cheating(seed);
        build_room(&self);
        col_vec heading = roll_vec(&self.chance, 1);
        for (int i = 0; i < ATTEMPTS; i++) {
            heading = roll_chance(&self.chance, 0.05) ? roll_vec(&self.chance, 1) : heading;
            claim_toward(&self, heading);
            /* The tolerance holds for a hull's faces, so its corners go in a little farther. */
            assert_in_room(&self, self.settings.tolerance * (self.kind.figure == HULL ? 1.5 : 1));
        }
        arena_close(&self.place);
    }
}

static void no_motion_leaves_a_sealed_room_or_ends_in_its_walls(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < VARIANTS; seed++) {
        cheater self = begin_cheating(seed);
        build_room(&self);
        arena_tick(&self.place, 1);
        for (int i = 0; i < ATTEMPTS; i++) {
            col_vec motion =
                vec_scale(roll_step(&self, roll_vec(&self.chance, 1)), i % 20 ? 1 : 30);
            self.position = arena_move(&self.place, PLAYER, motion).position;
            assert_in_room(&self, 0);
        }
        arena_close(&self.place);
    }
}

static void no_claims_climb_a_sheer_wall_by_its_seams(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < VARIANTS; seed++) {
        if (variant_of(seed).game == TOP_DOWN) {
            continue;
        }
        cheater self = begin_cheating(seed);
        scenery built = {.place = &self.place, .thin = self.kind.thin};
        scenery_tiles(&built, vec(-99, -1, -99), vec(99, 0, 99), vec_all(1));
        scenery_tiles(&built, vec(0.4, 0, -60), vec(1, 6, 60), vec(1, 15, 2));
        enter(&self, &built);
        for (int i = 0; i < ATTEMPTS; i++) {
            double into_wall = roll(&self.chance, 0, 0.1) - self.position.x;
            claim_toward(&self, vec(into_wall, 0.5, -self.position.z));
            if (self.position.y > 1.25 + 0.08 + 1e-3) {
                fail_msg("seed %d climbs to %g", (int)seed, self.position.y);
            }
        }
        arena_close(&self.place);
    }
}

static void no_claims_outrun_the_allowance(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < VARIANTS; seed++) {
        cheater self = begin_cheating(seed);
        self.settings.max_slope = 85; /* sliding down steeper ground is paid for by height */
        self.position = build_level(&self.place, self.kind, &self.chance);
        add_figure(&self.place, PLAYER, self.kind.figure, self.position, &self.settings);
        double allowance = 3.08;
        for (int i = 0; i < ATTEMPTS; i++) {
            col_vec from = self.position;
            double time = self.place.time;
            claim_toward(&self, vec(i % 10 < 5 ? 2 : -2, -0.3, 0));
            col_vec moved = vec_sub(self.position, from);
            allowance = lesser(allowance + 6 * (self.place.time - time), 3.08);
            double travel = hypot(moved.x, self.kind.game == TOP_DOWN ? moved.y : moved.z);
            double slid = self.kind.game == TOP_DOWN ? 0 : -moved.y / tan(85 * M_PI / 180);
            allowance -= travel - clamp(slid, 0, travel);
            if (allowance < -1e-4) {
                fail_msg("seed %d overspends by %g", (int)seed, -allowance);
            }
        }
        arena_close(&self.place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_claims_leave_a_sealed_room),
        cmocka_unit_test(no_motion_leaves_a_sealed_room_or_ends_in_its_walls),
        cmocka_unit_test(no_claims_climb_a_sheer_wall_by_its_seams),
        cmocka_unit_test(no_claims_outrun_the_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
