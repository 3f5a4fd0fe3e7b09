/* Sweeps a body against a trigger, step by step, in the trigger's own motion. */
#include "core/triggers/crossing.h"

#include "core/base/array.h"
#include "core/pair/queries.h"
#include "core/triggers/intervals.h"

#include <stdlib.h>

/* A sweep cannot turn, so a turning step is cut into stages of at most this angle. */
#define STAGE_ANGLE 0.1

/* Events are ordered by the number of the body's step. These two lie outside all of its steps. */
#define BEFORE_THE_STEPS (-1.0)
#define AFTER_THE_STEPS ((double)UINT32_MAX)

typedef struct crossing {
    view *through;
    occupancy pair;
    bool inside;
    timed_events *events;
    const body_state *trigger_start; /* as the tick began */
    double latest;                   /* the `when` of the pair's last event */
} crossing;

/* One body at the two ends of a straight stage. */
typedef struct stage {
    const definition *defined;
    col_pose from, to;
} stage;

static bool senses(const definition *trigger, const definition *other) {
    return trigger && other && definition_senses(trigger, other);
}

static void set_inside(crossing *self, bool inside, double when) {
    timed_events *events = self->events;
    if (inside == self->inside) {
        return;
    }
    self->inside = inside;
    if (!array_reserve(&events->items, &events->capacity, events->count + 1, sizeof(timed_event))) {
        view_fail(self->through, COL_NO_MEMORY);
        return;
    }
    col_event event = {
        .enter = inside, .trigger = self->pair.trigger->id, .body = self->pair.inside->id};
    /* Sweeps from the two ends of a turning stage may disagree, but events must alternate. */
    self->latest = greater(self->latest, when);
    events->items[events->count] = (timed_event){event, self->latest, events->count};
    events->count++;
}

static operand placed_at(const definition *defined, const col_pose *pose) {
    placed_shape shape = shape_within(&defined->shape, pose);
    operand placed;
    operand_place(&placed, shape.shape, &shape.pose);
    return placed;
}

static bool overlap(const crossing *self, const operand *a, const operand *b) {
    col_collision found;
    view_fail(self->through, shapes_collide(a, b, self->through->work, &found));
    return found.overlap;
}

static bool is_inside(const crossing *self, const body_state *state, const definition *trigger,
                      const col_pose *trigger_pose) {
    if (!senses(trigger, state->defined)) {
        return false;
    }
    operand a = placed_at(state->defined, &state->pose);
    operand b = placed_at(trigger, trigger_pose);
    return overlap(self, &a, &b);
}

/* A jump takes up the step that begins at `start`: the body leaves early in it and arrives late. */
static void jump_to(crossing *self, bool inside, double start) {
    set_inside(self, inside, start + (inside ? 0.75 : 0.25));
}

/* The two bodies at one end of a stage. */
typedef struct placed_pair {
    col_pose moving_pose, trigger_pose;
    operand moving, trigger;
} placed_pair;

static placed_pair placed_pair_of(const stage *moving, const stage *trigger, bool at_end) {
    placed_pair both = {.moving_pose = at_end ? moving->to : moving->from,
                        .trigger_pose = at_end ? trigger->to : trigger->from};
    both.moving = placed_at(moving->defined, &both.moving_pose);
    both.trigger = placed_at(trigger->defined, &both.trigger_pose);
    return both;
}

/* How a centre moves as seen from a body that moves too, and is held still at `from`. */
static col_vec seen_from(const col_pose *from, const col_pose *to, const bounds *start,
                         const bounds *end) {
    return vec_sub(pose_outward(from, pose_inward(to, bounds_center(end))), bounds_center(start));
}

/* The smaller of the two is swept in the frame of the larger, whose turning matters more. */
static col_vec motion_between(const placed_pair *from, const placed_pair *to) {
    const bounds moving[2] = {operand_bounds(&from->moving), operand_bounds(&to->moving)};
    const bounds trigger[2] = {operand_bounds(&from->trigger), operand_bounds(&to->trigger)};
    return vec_square(bounds_half(moving)) <= vec_square(bounds_half(trigger))
               ? seen_from(&from->trigger_pose, &to->trigger_pose, &moving[0], &moving[1])
               : vec_negate(
                     seen_from(&from->moving_pose, &to->moving_pose, &trigger[0], &trigger[1]));
}

static col_sweep_hit sweep_between(const crossing *self, const placed_pair *from,
                                   const placed_pair *to) {
    col_vec motion = motion_between(from, to);
    col_sweep_hit found;
    view_fail(self->through,
              shapes_sweep(&from->moving, &from->trigger, motion, 1, self->through->work, &found));
    return found;
}

/* A body can be outside for a while between two parts of a compound or mesh. */
static void follow_gaps(crossing *self, const placed_pair *first, const placed_pair *last,
                        double start, double length) {
    intervals found;
    view_fail(self->through,
              intervals_find(&first->moving, &first->trigger, motion_between(first, last),
                             self->through->work, &found));
    for (size_t i = 1; i < found.count; i++) {
        set_inside(self, false, start + length * found.items[i - 1].to);
        set_inside(self, true, start + length * found.items[i].from);
    }
    free(found.items);
}

static void follow_stage(crossing *self, const stage *moving, const stage *trigger, double start,
                         double length) {
    placed_pair first = placed_pair_of(moving, trigger, false);
    placed_pair last = placed_pair_of(moving, trigger, true);
    if (!self->inside) {
        col_sweep_hit entry = sweep_between(self, &first, &last);
        set_inside(self, entry.hit, start + length * entry.fraction);
    }
    if (self->inside && (first.moving.composite || first.trigger.composite)) {
        follow_gaps(self, &first, &last, start, length);
    }
    if (overlap(self, &last.moving, &last.trigger)) {
        set_inside(self, true, start + length);
    } else if (self->inside) {
        col_sweep_hit back = sweep_between(self, &last, &first);
        set_inside(self, false, start + length * (back.hit ? 1 - back.fraction : 0));
    }
}

static stage part_of(const stage *whole, double from, double to) {
    return (stage){whole->defined, pose_between(&whole->from, &whole->to, from),
                   to == 1 ? whole->to : pose_between(&whole->from, &whole->to, to)};
}

static void follow_step(crossing *self, const stage *moving, const stage *trigger, double start) {
    double angle = greater(quat_angle_between(moving->from.rotation, moving->to.rotation),
                           quat_angle_between(trigger->from.rotation, trigger->to.rotation));
    int stages = (int)greater(ceil(angle / STAGE_ANGLE), 1);
    for (int i = 0; i < stages; i++) {
        double from = (double)i / stages;
        double to = (double)(i + 1) / stages;
        stage moving_part = part_of(moving, from, to);
        stage trigger_part = part_of(trigger, from, to);
        follow_stage(self, &moving_part, &trigger_part, start + from, to - from);
    }
}

/* The body's steps share the tick, and so the trigger's motion, evenly. */
static void follow_steps(crossing *self, const body_state *state, const path_step *steps,
                         uint32_t first) {
    const stage whole = {self->trigger_start->defined, self->trigger_start->pose,
                         self->pair.trigger->now.defined ? self->pair.trigger->now.pose
                                                         : self->trigger_start->pose};
    double count = 0;
    for (uint32_t step = first; step != TREE_NONE; step = steps[step].next) {
        count++;
    }
    jump_to(self, is_inside(self, state, whole.defined, &whole.from), BEFORE_THE_STEPS);
    double done = 0;
    for (uint32_t step = first; step != TREE_NONE && self->through->status == COL_OK;
         step = steps[step].next) {
        const body_state *next = &steps[step].state;
        stage trigger = part_of(&whole, done / count, (done + 1) / count);
        if (steps[step].smooth && senses(whole.defined, state->defined)) {
            follow_step(self, &(stage){state->defined, state->pose, next->pose}, &trigger, done);
        }
        if (!steps[step].smooth) {
            jump_to(self, is_inside(self, next, whole.defined, &trigger.to), done);
        } else if (next->defined != state->defined) {
            set_inside(self, is_inside(self, next, whole.defined, &trigger.to), done + 1);
        }
        done++;
        state = next;
    }
}

bool follow_crossing(view *through, occupancy pair, bool was_inside, timed_events *events) {
    const col_world *world = through->world;
    const change *trigger = body_noted_change(world, pair.trigger);
    const change *moved = body_noted_change(world, pair.inside);
    crossing self = {.through = through,
                     .pair = pair,
                     .inside = was_inside,
                     .events = events,
                     .trigger_start = trigger ? &trigger->before : &pair.trigger->now,
                     .latest = BEFORE_THE_STEPS};
    bool has_path = self.trigger_start->defined && !(trigger && trigger->jumped);
    if (has_path) {
        if (moved && moved->first_step != TREE_NONE) {
            follow_steps(&self, &moved->before, world->open.steps, moved->first_step);
        } else {
            follow_steps(&self, &pair.inside->now, &(path_step){pair.inside->now, true, TREE_NONE},
                         0);
        }
    }
    const body_state *zone = &pair.trigger->now;
    bool inside = is_inside(&self, &pair.inside->now, zone->defined, &zone->pose);
    /* A trigger that jumped or went away is left first, ahead of any that the body enters. */
    jump_to(&self, inside, has_path || inside ? AFTER_THE_STEPS : BEFORE_THE_STEPS);
    return self.inside;
}

static bounds with_state(bounds box, const body_state *state) {
    return state->defined ? bounds_union(box, definition_bounds(state->defined, &state->pose))
                          : box;
}

bounds path_bounds(const col_world *world, const body *moved) {
    bounds box = with_state(bounds_empty(), &moved->now);
    const change *noted = body_noted_change(world, moved);
    if (!noted) {
        return box;
    }
    const body_state *state = &noted->before;
    box = with_state(box, state);
    for (uint32_t step = noted->first_step; step != TREE_NONE;
         step = world->open.steps[step].next) {
        const path_step *taken = &world->open.steps[step];
        if (taken->smooth) {
            box = bounds_union(
                box, definition_swept_bounds(state->defined, &state->pose, &taken->state.pose));
        }
        state = &taken->state;
        box = with_state(box, state);
    }
    return box;
}
