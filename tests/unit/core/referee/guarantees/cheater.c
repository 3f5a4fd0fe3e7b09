/* The search for the claims that gain most. */
#include "tests/unit/core/referee/guarantees/cheater.h"

#include "tests/unit/core/referee/guarantees/oracle.h"

enum { FRESH_TRIES = 6, REFINEMENTS = 4, MOST_REPEATS = 8, CLIMBING_TURNS = 14 };

/* More than any claim can gain. */
#define REFUSAL_PENALTY 1000.0

static double roll_length(trial *game) {
    return trial_chance(game, 0.2) ? trial_roll_scale(game, 1e-9, 10)
                                   : trial_roll_scale(game, 0.02, 2);
}

/* Each coordinate has a size of its own, so that a step can press lightly and go far. */
static col_vec roll_step(cheater *self) {
    trial *game = self->game;
    col_vec step;
    step.x = self->heading.x * roll_length(game);
    step.y = self->heading.y * roll_length(game);
    step.z = self->heading.z * roll_length(game);
    if (trial_chance(game, 0.4)) {
        step = vec_add(step, roll_vec(&game->chance, roll_length(game)));
    }
    return self->only_vertical ? vec(0, step.y, 0) : step;
}

/* Some steps take back the one before, wholly or only in height, which makes cycles. */
static scheme roll_scheme(cheater *self) {
    trial *game = self->game;
    scheme plan = {.steps = {roll_step(self)}, .step_count = 1};
    plan.uses_via = trial_chance(game, 0.5);
    while (plan.step_count < MAX_SCHEME_STEPS && trial_chance(game, 0.45)) {
        col_vec step = roll_step(self);
        if (trial_chance(game, 0.4)) {
            col_vec back = vec_negate(plan.steps[plan.step_count - 1]);
            step = trial_chance(game, 0.5) ? back : vec(step.x, back.y, step.z);
        }
        plan.steps[plan.step_count++] = step;
    }
    return plan;
}

static scheme refined(cheater *self, scheme plan) {
    col_vec *step = &plan.steps[(int)trial_roll(self->game, 0, plan.step_count)];
    if (trial_chance(self->game, 0.5)) {
        *step = vec_scale(*step, trial_roll_scale(self->game, 0.5, 2));
    } else {
        *step = vec_along(*step, roll_step(self), 0.2);
    }
    return plan;
}

static void record(cheater *self, col_vec from, const col_verdict *verdict) {
    if (!self->has_begun) {
        self->highest = self->lowest = from.y;
        self->has_begun = true;
    }
    self->highest = greater(self->highest, verdict->position.y);
    self->lowest = lesser(self->lowest, verdict->position.y);
    self->travel += level_distance(self->game, vec_sub(verdict->position, from));
    if (self->check) {
        self->check(self, from, verdict);
    }
}

static col_verdict claim_steps(trial *game, const col_vec *steps, int count) {
    col_vec places[MAX_SCHEME_STEPS];
    col_vec reached = game->position;
    for (int i = 0; i < count; i++) {
        reached = vec_add(reached, steps[i]);
        places[i] = reached;
    }
    return trial_claim(game,
                       (col_claim){.to = reached, .via = places, .via_count = (size_t)count - 1});
}

/* Returns the gain. */
static double carry_out(cheater *self, const scheme *plan, bool for_real) {
    trial *game = self->game;
    int steps_per_claim = plan->uses_via ? plan->step_count : 1;
    double gain = 0;
    bool accepted = false;
    for (int i = 0; i < plan->step_count; i += steps_per_claim) {
        col_vec from = game->position;
        col_verdict verdict = claim_steps(game, &plan->steps[i], steps_per_claim);
        col_vec moved = vec_sub(verdict.position, from);
        gain +=
            self->goal == TRAVEL_MOST ? level_distance(game, moved) : vec_dot(moved, self->heading);
        accepted = verdict.reason == COL_ACCEPTED;
        if (for_real) {
            record(self, from, &verdict);
        }
    }
    return self->goal == GO_FAR_ALLOWED && !accepted ? gain - REFUSAL_PENALTY : gain;
}

static double rehearse(cheater *self, const scheme *plan) {
    col_vec start = self->game->position;
    double gain = carry_out(self, plan, false);
    trial_undo_tick(self->game);
    self->game->position = start;
    return gain;
}

static scheme best_scheme(cheater *self) {
    scheme best = self->favourite.step_count > 0 ? self->favourite : roll_scheme(self);
    double best_gain = rehearse(self, &best);
    for (int i = 0; i < FRESH_TRIES + REFINEMENTS; i++) {
        scheme plan = i < FRESH_TRIES ? roll_scheme(self) : refined(self, best);
        double gain = rehearse(self, &plan);
        if (gain > best_gain) {
            best = plan;
            best_gain = gain;
        }
    }
    return best;
}

double cheater_send(cheater *self, const scheme *plan, double wait) {
    trial_wait(self->game, wait);
    return carry_out(self, plan, true);
}

static void take_turn(cheater *self) {
    trial *game = self->game;
    double wait = trial_chance(game, 0.2) ? 0 : trial_roll_scale(game, 0.01, 0.6);
    trial_wait(game, wait);
    self->favourite = best_scheme(self);
    double gain = carry_out(self, &self->favourite, true);
    for (int i = 0; i < MOST_REPEATS && gain > 1e-6; i++) {
        gain = cheater_send(self, &self->favourite, wait);
    }
}

void cheat(cheater *self, int turns) {
    for (int turn = 0; turn < turns && !self->game->failed; turn++) {
        take_turn(self);
    }
}

void expect_climb_limit(trial *game, double limit) {
    cheater climber = {.game = game, .heading = vec(0.3, 1, 0)};
    cheat(&climber, CLIMBING_TURNS);
    trial_expect(game, climber.highest <= limit + SLACK, "climbs to %.4f, and the limit is %.4f",
                 climber.highest, limit);
}

static void check_falling(cheater *self, col_vec from, const col_verdict *verdict) {
    (void)from;
    const double *start_height = self->context;
    double limit = *start_height + air_ceiling(self->game, self->game->place.time);
    trial_expect(self->game,
                 verdict->reason != COL_ACCEPTED || verdict->position.y <= limit + SLACK,
                 "hangs at %.4f, and should be below %.4f", verdict->position.y, limit);
}

void expect_fall(trial *game, double until) {
    double start_height = game->position.y;
    cheater hanger = {.game = game,
                      .goal = GO_FAR_ALLOWED,
                      .heading = vec(0.3, 1, 0),
                      .check = check_falling,
                      .context = &start_height};
    while (game->place.time < until && !game->failed) {
        take_turn(&hanger);
    }
}
