/* The client and the mover that stands for it share one world, as movers do not block each other.
 */
#include "tests/unit/core/referee/honest_play.h"

#include "tests/unit/core/referee/journal.h"
#include "tests/unit/core/referee/machinery.h"

#include <string.h>

enum { TICK_RATE = 60, MAX_IN_FLIGHT = 64, LONGEST_PUSH_DELAY = 4 };

typedef struct packet {
    col_vec position;
    double seen_at;
    int due; /* a tick */
} packet;

/* In the client's ticks. */
typedef struct knock {
    col_vec velocity;
    int starts, ends;
} knock;

typedef struct game {
    arena place;
    variant kind;
    dice chance;
    col_mover settings;
    col_vec position, running;
    int stride; /* the ticks in each of its steps */
    double rising;
    double sinking; /* the most by which it reports itself too low, as another engine might */
    bool grounded;
    bool drops; /* it is holding the key for that */
    machine works;
    bool riding;
    col_vec drift; /* the machine's velocity, which a jump from it keeps */
    packet in_flight[MAX_IN_FLIGHT];
    int sent;
    knock knocked;
    gifts powers;
    dice restarts; /* apart, so that the same game is played with and without them */
    journal *kept;
    play_report report;
} game;

/* Mostly flat out, which leaves the allowance no time to recover. */
static void steer(game *self) {
    if (!roll_chance(&self->chance, 0.03 * self->stride)) {
        return;
    }
    double heading = roll(&self->chance, 0, 2 * M_PI);
    if (self->kind.moving && vec_length(self->position) > 5) { /* back to the machine */
        double aside = self->kind.game == TOP_DOWN ? self->position.y : self->position.z;
        heading = atan2(-aside, -self->position.x);
    }
    double speed = self->settings.max_speed * lesser(roll(&self->chance, 0, 8), 1);
    const col_vec ways[GAME_KINDS] = {[IN_3D] = vec(cos(heading), 0, sin(heading)),
                                      [SIDE_ON] = vec(copysign(1, cos(heading)), 0, 0),
                                      [TOP_DOWN] = vec(cos(heading), sin(heading), 0)};
    self->running = vec_scale(ways[self->kind.game], speed);
}

/* Returns whether it is held. Whatever it touches takes away a machine's velocity. */
static bool use_gifts(game *self) {
    const int *uses = self->powers.uses;
    int touches = uses[WALL_JUMP] + uses[LAUNCH];
    bool is_held = gifts_use(&self->powers, self->grounded, 1.0 / TICK_RATE, &self->rising);
    if (is_held || uses[WALL_JUMP] + uses[LAUNCH] > touches) {
        self->drift = vec_all(0);
    }
    return is_held;
}

static double fall_for_a_step(game *self) {
    if (self->kind.game == TOP_DOWN) {
        return 0;
    }
    if (self->kind.gifted && use_gifts(self)) {
        return self->rising / TICK_RATE;
    }
    if (self->grounded && self->rising <= 0) {
        bool jumps = roll_chance(&self->chance, 0.03 * self->stride);
        double take_off = sqrt(2 * GRAVITY * self->settings.jump_height);
        self->rising = jumps ? take_off + greater(self->drift.y, 0) : 0;
    }
    double before = self->rising;
    self->rising =
        greater(before - GRAVITY * self->stride / TICK_RATE, -self->settings.max_fall_speed);
    return (before + self->rising) / 2 * self->stride / TICK_RATE;
}

static bool stands_on_machine(const game *self) {
    col_slide_result found;
    require_ok(col_world_slide(self->place.world, CLIENT, &(col_vec){0}, NULL, NULL, &found, NULL));
    return found.grounded && strcmp(found.ground.piece.body, MACHINE) == 0;
}

static void run_machine(game *self) {
    double now = self->place.time;
    arena_place(&self->place, MACHINE, machine_pose(&self->works, now), false);
    if (self->riding) {
        col_vec carry = machine_carry(&self->works, self->position, now - 1.0 / TICK_RATE, now);
        self->drift = vec_scale(carry, TICK_RATE);
        self->position = vec_add(self->position, carry);
        arena_place(&self->place, CLIENT, pose_at(self->position), false);
    } else if (self->grounded) {
        self->drift = vec_all(0);
    }
}

static void push_at_random(game *self, int tick) {
    if (tick < self->knocked.ends || !roll_chance(&self->chance, 0.01)) {
        return;
    }
    col_vec velocity = roll_vec(&self->chance, 14);
    velocity.y = self->kind.game == TOP_DOWN ? velocity.y : greater(velocity.y, 0);
    int ticks = (int)roll(&self->chance, 6, 50);
    arena_push(&self->place, velocity, (double)ticks / TICK_RATE);
    int starts = tick + (int)roll(&self->chance, 0, LONGEST_PUSH_DELAY);
    self->knocked = (knock){velocity, starts, starts + ticks};
}

/* Returns the velocity that a push adds to its run. */
static col_vec take_knock(game *self, int tick) {
    col_vec velocity = self->knocked.velocity;
    if (self->kind.game != TOP_DOWN) {
        self->rising = tick == self->knocked.starts && velocity.y > 0 ? velocity.y : self->rising;
        velocity.y = 0;
    }
    return tick >= self->knocked.starts && tick < self->knocked.ends ? velocity : vec_all(0);
}

static void run_client(game *self, int tick) {
    steer(self);
    col_vec drift = self->riding ? vec_all(0) : vec(self->drift.x, 0, self->drift.z);
    drift = vec_add(vec_add(drift, self->powers.boost), take_knock(self, tick));
    col_vec motion = vec_scale(vec_add(self->running, drift), (double)self->stride / TICK_RATE);
    motion.y += fall_for_a_step(self);
    if (self->settings.drop_through && roll_chance(&self->chance, self->drops ? 0.1 : 0.01)) {
        self->drops = !self->drops;
    }
    col_verdict moved = self->drops ? arena_drop(&self->place, CLIENT, motion)
                                    : arena_move(&self->place, CLIENT, motion);
    if (vec_distance(moved.position, self->position) < 1e-3 && self->rising < -1) {
        self->rising = 0; /* it is wedged between steep faces */
    }
    self->position = moved.position;
    self->grounded = moved.grounded;
    self->riding = self->kind.moving && self->rising <= 0 && stands_on_machine(self);
}

/* A stall holds up all that is sent after it, too. `burst` must cover it and one interval more. */
static void send_position(game *self, int tick) {
    double longest = self->settings.burst * TICK_RATE - (double)TICK_RATE / self->report.rate;
    longest -= self->kind.pushed ? LONGEST_PUSH_DELAY : 0;
    bool stalls = roll_chance(&self->chance, 0.5 / self->report.rate);
    int delay = (int)roll(&self->chance, 0, stalls ? longest : 4);
    col_vec position = self->position;
    position.y -= self->kind.game == TOP_DOWN ? 0 : roll(&self->chance, 0, self->sinking);
    self->in_flight[self->sent++ % MAX_IN_FLIGHT] =
        (packet){position, self->place.time, tick + delay};
    if (!self->kind.one_way) {
        self->report.deepest = greater(self->report.deepest, arena_depth(&self->place, CLIENT));
    }
}

static void deliver_claims(game *self, int tick) {
    play_report *report = &self->report;
    while (report->claims < self->sent && report->refusal == COL_ACCEPTED &&
           self->in_flight[report->claims % MAX_IN_FLIGHT].due <= tick) {
        report->from = report->to;
        const packet *next = &self->in_flight[report->claims++ % MAX_IN_FLIGHT];
        report->to = next->position;
        col_claim claim = {.to = next->position, .has_at = self->kind.moving, .at = next->seen_at};
        col_verdict verdict = arena_judge(&self->place, claim);
        report->refusal = verdict.reason;
        report->excess = verdict.excess;
        report->total_work += self->place.last_work;
        if (self->place.last_work > report->most_work) {
            report->most_work = self->place.last_work;
        }
    }
}

static void reload_at_random(game *self) {
    journal_note(self->kept, &self->place);
    if (roll_chance(&self->restarts, 0.04)) {
        journal_reload(self->kept, &self->place);
        self->report.reloads++;
    }
    self->report.saves++;
    self->report.empty_saves += journal_saved_size(self->kept) == 0;
}

static void play_tick(game *self, int tick) {
    arena_tick(&self->place, (double)tick / TICK_RATE);
    if (self->kind.moving) {
        run_machine(self);
    }
    if (self->kind.pushed) {
        push_at_random(self, tick);
    }
    if (tick % self->stride == 0) {
        run_client(self, tick);
    }
    if (tick % (TICK_RATE / self->report.rate) == 0) {
        send_position(self, tick);
    }
    deliver_claims(self, tick);
    if (self->kind.reloaded) {
        reload_at_random(self);
    }
}

static col_mover roll_settings(dice *chance) {
    col_mover settings = col_mover_default(roll(chance, 3, 10));
    if (roll_chance(chance, 0.5)) {
        settings.burst = roll(chance, 0.3, 0.8);
        settings.tolerance = roll(chance, 0.04, 0.15);
        settings.step_height = roll(chance, 0.2, 0.5);
        settings.max_slope = roll(chance, 35, 60);
        settings.jump_height = roll(chance, 0.6, 2.5);
    }
    return settings;
}

play_report play_honestly(variant kind, uint64_t seed, double seconds) {
    static const int rates[] = {5, 10, 15, 20, 30, 60};
    game self = {.kind = kind, .chance = {seed}, .restarts = {~seed}};
    self.place = variant_open(self.kind);
    self.report.rate = rates[(int)roll(&self.chance, 0, 6)];
    bool is_plain = !kind.moving && !kind.pushed && !kind.gifted;
    self.stride = seed % 7 == 3 && is_plain ? TICK_RATE / self.report.rate : 1;
    self.settings = roll_settings(&self.chance);
    self.settings.drop_through = kind.one_way && roll_chance(&self.chance, 0.4);
    self.sinking = roll_chance(&self.chance, 0.3) ? self.settings.tolerance * 0.8 : 0;
    if (kind.moving) {
        double max_rewind = col_world_options_default(3).max_rewind;
        self.settings.burst = lesser(self.settings.burst, max_rewind);
        self.position = machine_build(&self.works, &self.place, kind, &self.chance);
    } else {
        self.position = build_level(&self.place, kind, &self.chance);
    }
    if (kind.gifted) {
        gifts_roll(&self.place, &self.settings, &self.chance);
        self.powers = (gifts){&self.place, CLIENT, &self.settings, .chance = &self.chance};
    }
    add_figure(&self.place, CLIENT, self.kind.figure, self.position, &self.settings);
    add_figure(&self.place, PLAYER, self.kind.figure, self.position, &self.settings);
    self.kept = kind.reloaded ? journal_open(&self.place) : NULL;
    for (int tick = 1; tick <= seconds * TICK_RATE && !self.report.refusal; tick++) {
        play_tick(&self, tick);
    }
    memcpy(self.report.uses, self.powers.uses, sizeof self.report.uses);
    journal_close(self.kept);
    arena_close(&self.place);
    return self.report;
}
