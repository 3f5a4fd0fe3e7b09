/* A stall on the network gives an honest player only `late` refusals, and hides no cheat. */
#include "tests/unit/core/referee/gifts.h"
#include "tests/unit/core/referee/guarantees/oracle.h"
#include "tests/unit/core/referee/guarantees/surfaces.h"

#define LONGEST_STALL 10.0

/* More than a client sends at 60 Hz in the longest stall. */
enum { MOST_IN_FLIGHT = 1024 };

typedef struct packet {
    double arrives;
    col_vec position;
    int64_t epoch;
} packet;

typedef struct line {
    double delay; /* each way */
    double stall_from, stall_until;
    packet claims[MOST_IN_FLIGHT];
    size_t sent, delivered;
    packet correction; /* the latest; it arrives at INFINITY once it has been taken */
} line;

/* A client that runs along x on ground at height 0, which ends at `edge`. */
typedef struct client {
    trial *game;
    double pace; /* as a share of `max_speed` */
    double jumps_per_second;
    double edge;
    double ladder_at, ladder_speed;
    col_vec position;
    double rising;
    int64_t epoch;
    line link;
    int late, refused;
} client;

static client *client_in(trial *game, double pace) {
    static client self;
    game->settings.enforce = trial_chance(game, 0.6);
    self = (client){game, pace, .edge = INFINITY, .ladder_at = INFINITY};
    self.link.delay = trial_roll(game, 0, 0.08);
    self.link.correction.arrives = INFINITY;
    return &self;
}

static double arrival_of(const line *link, double sent) {
    double due = sent + link->delay;
    return due >= link->stall_from && due < link->stall_until ? link->stall_until : due;
}

static void fly(client *self, double seconds) {
    double fastest = 0.999 * self->game->settings.max_fall_speed; /* clear of rounding */
    double rising = greater(self->rising - GRAVITY * seconds, -fastest);
    self->position.y += (self->rising + rising) / 2 * seconds;
    self->rising = rising;
    if (self->position.x <= self->edge && self->position.y <= 0) {
        self->position.y = 0;
        self->rising = 0;
    }
}

static void step(client *self, double seconds) {
    trial *game = self->game;
    if (self->position.x >= self->ladder_at) {
        self->position.y += self->pace * self->ladder_speed * seconds;
        return;
    }
    bool stands = self->position.y == 0 && self->position.x <= self->edge;
    if (stands && trial_chance(game, self->jumps_per_second * seconds)) {
        self->rising = take_off_speed(game);
    }
    self->position.x += self->pace * game->settings.max_speed * seconds;
    if (game->kind.game != TOP_DOWN) {
        fly(self, seconds);
    }
}

/* It drops its predictions, and with them any jump that it had begun. */
static void take_correction(client *self) {
    packet *heard = &self->link.correction;
    if (heard->arrives <= self->game->place.time) {
        self->position = heard->position;
        self->epoch = heard->epoch;
        self->rising = lesser(self->rising, 0);
        heard->arrives = INFINITY;
    }
}

static void judge(client *self, const packet *sent) {
    trial *game = self->game;
    col_verdict verdict = trial_claim(
        game, (col_claim){.to = sent->position, .has_epoch = true, .epoch = sent->epoch});
    if (verdict.reason == COL_ACCEPTED || verdict.reason == COL_STALE) {
        trial_expect(game, !verdict.late, "is late with no refusal");
        return;
    }
    ++*(verdict.late ? &self->late : &self->refused);
    trial_expect(game, verdict.late || self->pace > 1,
                 "has reason %d by %.3f, %.3f s after a stall of %.3f s", (int)verdict.reason,
                 verdict.excess, game->place.time - self->link.stall_until,
                 self->link.stall_until - self->link.stall_from);
    if (game->settings.enforce) {
        self->link.correction =
            (packet){arrival_of(&self->link, game->place.time), verdict.position, verdict.epoch};
    }
}

static void play_tick(client *self) {
    trial *game = self->game;
    line *link = &self->link;
    trial_wait(game, game->interval);
    take_correction(self);
    step(self, game->interval);
    link->claims[link->sent++ % MOST_IN_FLIGHT] =
        (packet){arrival_of(link, game->place.time), self->position, self->epoch};
    while (link->delivered < link->sent &&
           link->claims[link->delivered % MOST_IN_FLIGHT].arrives <= game->place.time) {
        judge(self, &link->claims[link->delivered++ % MOST_IN_FLIGHT]);
    }
}

/* Plays up to a stall, through it, and for `after` seconds more. */
static void play_stall(client *self, double before, double seconds, double after) {
    trial *game = self->game;
    self->link.stall_from = game->place.time + before;
    self->link.stall_until = self->link.stall_from + seconds;
    while (game->place.time < self->link.stall_until + after && !game->failed) {
        play_tick(self);
    }
}

static void play_honestly(client *self) {
    trial *game = self->game;
    trial_enter(game, self->position);
    double longest = 0;
    for (int i = 0; i < 2; i++) {
        double seconds = trial_roll_scale(game, 0.2, LONGEST_STALL - 2 * game->interval);
        play_stall(self, trial_roll(game, 0.1, 3), seconds, 1.5);
        longest = greater(longest, seconds);
    }
    trial_expect(game, self->late > 0 || longest < 5, "is never refused");
}

static void build_track(trial *game, double end) {
    if (game->kind.game != TOP_DOWN) {
        build_slab(game, pose_at(vec_all(0)), -5, end);
    }
}

static void a_runner_is_only_late(trial *game) {
    build_track(game, 300);
    play_honestly(client_in(game, 0.99));
}

static void a_jumper_is_only_late(trial *game) {
    client *self = client_in(game, trial_roll(game, 0.3, 0.99));
    self->jumps_per_second = trial_roll_scale(game, 1, 50);
    build_track(game, 300);
    play_honestly(self);
}

static void a_faller_is_only_late(trial *game) {
    client *self = client_in(game, trial_roll(game, 0.3, 0.99));
    self->jumps_per_second = 1;
    self->edge = trial_roll(game, 1, 8);
    build_track(game, self->edge - figure_extent(game, vec(-1, 0, 0)));
    play_honestly(self);
}

static void a_climber_is_only_late(trial *game) {
    client *self = client_in(game, trial_roll(game, 0.8, 0.99));
    self->ladder_at = trial_roll(game, 0, 12);
    self->ladder_speed = trial_roll(game, 2, 6);
    build_track(game, 300);
    add_ladder(&game->place, "ladder", vec(self->ladder_at, 0, -9),
               vec(self->ladder_at + 2, 300, 9), self->ladder_speed);
    play_honestly(self);
}

/* It stalls on purpose, as it likes. Until it is caught, it has gone no farther than is legal. */
static void play_until_caught(client *self, double speed, double saved) {
    trial *game = self->game;
    double longest = trial_roll_scale(game, 0.1, 5);
    trial_enter(game, self->position);
    double gained = 0;
    while (game->place.time < 25 && self->refused == 0 && !game->failed) {
        gained = game->position.x + game->position.y - speed * game->place.time;
        trial_expect(game, gained <= saved + SLACK, "gains %.3f with only late refusals", gained);
        play_stall(self, self->link.delay + trial_roll_scale(game, 0.001, 1),
                   trial_roll(game, longest / 2, longest), game->interval);
    }
    trial_expect(game, self->refused > 0 || game->settings.enforce, "is never caught");
}

static void a_speed_hack_gains_nothing_unseen(trial *game) {
    client *self = client_in(game, trial_roll_scale(game, 1.1, 2));
    build_track(game, 600);
    play_until_caught(self, game->settings.max_speed, saved_distance(game));
}

static void a_climbing_hack_gains_nothing_unseen(trial *game) {
    client *self = client_in(game, trial_roll_scale(game, 1.5, 3));
    self->ladder_at = 0;
    self->ladder_speed = trial_roll(game, 2, 6);
    build_track(game, 10);
    add_ladder(&game->place, "ladder", vec(-1, 0, -9), vec(1, 900, 9), self->ladder_speed);
    double saved = self->ladder_speed * (game->settings.burst + 0.1);
    play_until_caught(self, self->ladder_speed, 2 * air_ceiling(game, 0) + saved);
}

static bool is_late_to_run(trial *game, double distance) {
    col_vec from = game->position;
    col_verdict verdict = trial_claim(game, (col_claim){.to = vec(from.x + distance, from.y, 0)});
    trial_expect(game, verdict.reason == COL_TOO_FAST, "has reason %d", (int)verdict.reason);
    trial_undo_tick(game);
    game->position = from;
    return verdict.late;
}

static void stand_for(trial *game, double seconds) {
    int steps = (int)ceil(seconds / game->interval);
    for (int i = 0; i < steps; i++) {
        trial_claim(game, (col_claim){.to = game->position});
        trial_wait(game, seconds / steps);
    }
}

static void a_silence_excuses_its_own_length_for_burst_seconds(trial *game) {
    const col_mover *settings = &game->settings;
    build_track(game, 300);
    trial_enter(game, vec_all(0));
    trial_wait(game, game->interval);
    trial_claim(game, (col_claim){.to = game->position});
    double silence = trial_roll_scale(game, 0.51 * settings->burst, 30);
    trial_wait(game, silence);
    double most = saved_distance(game) + settings->max_speed * lesser(silence, LONGEST_STALL);
    for (int i = 0; i < 2; i++) {
        trial_expect(game, is_late_to_run(game, most - SLACK), "is not excused");
        trial_expect(game, !is_late_to_run(game, most + SLACK), "is excused too much");
        stand_for(game, 0.9 * settings->burst);
    }
    trial_expect(game, !is_late_to_run(game, saved_distance(game) + SLACK), "is excused too long");
    trial_claim(game, (col_claim){.to = game->position});
    trial_wait(game, 0.49 * settings->burst);
    trial_expect(game, !is_late_to_run(game, saved_distance(game) + SLACK), "a short gap excuses");
}

static void a_hover_is_late_only_just_after_a_silence(trial *game) {
    trial_enter(game, vec_all(0));
    trial_wait(game, trial_roll(game, 2, 8));
    double ended = game->place.time;
    while (game->place.time < ended + 2) {
        col_verdict verdict = trial_claim(game, (col_claim){.to = game->position});
        bool may_be_late = game->place.time <= ended + game->settings.burst + SLACK;
        trial_expect(game, verdict.reason == COL_AIRBORNE && (may_be_late || !verdict.late),
                     "has reason %d, late %d", (int)verdict.reason, verdict.late);
        trial_wait(game, game->interval);
    }
}

int main(void) {
    const property properties[] = {
        {"a runner is only late", a_runner_is_only_late, ANY_GAME, .rounds = 30},
        {"a jumper is only late", a_jumper_is_only_late, WITH_GRAVITY, .rounds = 60},
        {"a faller is only late", a_faller_is_only_late, WITH_GRAVITY, .rounds = 60},
        {"a climber is only late", a_climber_is_only_late, WITH_GRAVITY, .rounds = 60},
        {"a speed hack gains nothing unseen", a_speed_hack_gains_nothing_unseen, ANY_GAME,
         .rounds = 60},
        {"a climbing hack gains nothing unseen", a_climbing_hack_gains_nothing_unseen, WITH_GRAVITY,
         .rounds = 30},
        {"a silence excuses its own length, for burst seconds",
         a_silence_excuses_its_own_length_for_burst_seconds, ANY_GAME, .rounds = 30},
        {"a hover is late only just after a silence", a_hover_is_late_only_just_after_a_silence,
         WITH_GRAVITY, .rounds = 10},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
