/* Walks, flights and jumps as claims. */
#include "tests/unit/core/referee/guarantees/fair_client.h"

#include "tests/unit/core/referee/guarantees/oracle.h"

col_verdict claim_fairly(trial *self, col_vec to, const char *doing) {
    trial_wait(self, self->interval);
    col_verdict verdict = trial_claim(self, (col_claim){.to = to});
    trial_expect(self, verdict.reason == COL_ACCEPTED,
                 "%s: the claim to (%.4f, %.4f, %.4f) is refused for reason %d, by %.3g", doing,
                 to.x, to.y, to.z, (int)verdict.reason, verdict.excess);
    return verdict;
}

bool walk_fairly(trial *self, col_vec velocity, double seconds, const char *doing) {
    col_vec start = self->position;
    bool grounded = true;
    for (int i = 1; i * self->interval <= seconds && !self->failed; i++) {
        col_vec to = vec_along(start, velocity, i * self->interval);
        grounded = claim_fairly(self, to, doing).grounded && grounded;
    }
    return grounded;
}

void fly_fairly(trial *self, col_vec velocity, double seconds, const char *doing) {
    col_vec start = self->position;
    for (int i = 1; i * self->interval <= seconds && !self->failed; i++) {
        double time = i * self->interval;
        col_vec to = vec_along(start, velocity, time);
        to.y -= GRAVITY * square(time) / 2;
        claim_fairly(self, to, doing);
    }
}

/* Going uphill adds nothing to the take-off, so that the jump asks only for footing. */
static void jump_along(trial *self, col_vec velocity, const char *doing) {
    col_vec start = self->position;
    double start_time = self->place.time;
    col_vec launch = vec(velocity.x, take_off_speed(self), velocity.z);
    fly_fairly(self, launch, 2 * (launch.y - velocity.y) / GRAVITY, doing);
    double flown = self->place.time + self->interval - start_time;
    claim_fairly(self, vec_along(start, velocity, flown), doing);
}

void expect_footing(trial *self, col_vec velocity, const char *doing) {
    bool grounded = walk_fairly(self, velocity, 2.2, doing);
    jump_along(self, velocity, doing);
    grounded = walk_fairly(self, velocity, 0.3, doing) && grounded;
    trial_expect(self, grounded, "%s: it is not grounded", doing);
}
