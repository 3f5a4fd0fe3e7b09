/* Puts moves and shots before the referee, and writes its verdicts. */
#include "api/routes/handlers/verdicts.h"

#include "api/hosting/hosted_world.h"
#include "api/routes/filter.h"
#include "api/routes/handlers/items.h"
#include "api/routes/handlers/refusals.h"
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/write_body.h"
#include "api/schema/write_verdicts.h"

/* Counted in units and not by the clock, so that a verdict never depends on the machine. */
enum { WORK_PER_VERDICT = 400000 };

/* Of a refused shot, in the conduct. */
enum { MOST_HITS_KEPT = 16 };

/* An item's own allowance. A quick call grants no more than it has left. */
typedef struct item_work {
    col_work work;
    int64_t granted;
} item_work;

static item_work grant_work(const api_call *call) {
    int64_t granted = WORK_PER_VERDICT;
    if (call->budget.pace == API_QUICK && call->budget.work.remaining < granted) {
        granted = call->budget.work.remaining;
    }
    return (item_work){{.remaining = granted, .refill = never_refill}, granted};
}

/* Charges the request for the item's work, and records the item's status. */
static bool settle_work(field item, const char *body_key, const item_work *own, col_status status) {
    api_call *call = call_of(item);
    if (status == COL_TOO_COMPLEX && own->granted < WORK_PER_VERDICT) {
        return budget_decline(&call->budget);
    }
    if (!budget_spend(&call->budget, (size_t)(own->granted - own->work.remaining))) {
        return false;
    }
    if (status == COL_TOO_COMPLEX) {
        refuse(item, "needs more work than one move or shot may use. Make it shorter, or simplify "
                     "the shapes along it.");
        return recode(&call->budget, PROBLEM_TOO_COMPLEX);
    }
    return check_world_status(item, body_key, status);
}

static void write_reason(value_writer *out, unsigned reason) {
    write_bool(out, "accepted", reason == COL_ACCEPTED);
    write_text(out, "reason", reason == COL_ACCEPTED ? NULL : REASON_NAMES[reason]);
}

/* The streams cannot see the request, so they are told whose item it was, if it says. */
static void mark_invalid(field item, uint32_t *tally, const char *body_key) {
    api_call *call = call_of(item);
    tally[REASON_INVALID]++;
    write_reason(&call->out, REASON_INVALID);
    if (call->reporting) {
        api_problem problem = call->budget.problem;
        const char *id = NULL;
        if (read_label(optional(&item, body_key), &id) && id) {
            write_text(&call->report, body_key, id);
        }
        call->budget.problem = call->budget.spoiled ? call->budget.problem : problem;
    }
}

static void mark_invalid_move(field item) {
    mark_invalid(item, call_of(item)->verdicts.moves, "body");
}

static void mark_invalid_shot(field item) {
    mark_invalid(item, call_of(item)->verdicts.shots, "shooter");
}

__attribute__((flatten)) static void write_verdict(result_writer to, const char *id,
                                                   const col_verdict *verdict) {
    value_writer *out = to.out;
    write_text(out, "body", id);
    write_reason(out, verdict->reason);
    write_vector(out, "position", verdict->position, to.dimensions);
    write_bool(out, "grounded", verdict->grounded);
    write_integer(out, "epoch", verdict->epoch);
    write_text(out, "blocker", verdict->blocker);
    write_number(out, "excess", verdict->excess);
}

/* Where the streams are told what was asked, beside its verdict. NULL if nobody reads. */
static value_writer *report_of(api_call *call) {
    return call->reporting ? &call->report : NULL;
}

__attribute__((flatten)) static void write_shot(result_writer to, const col_shot *shot) {
    value_writer *report = to.out;
    write_text(report, "shooter", shot->shooter);
    write_vector(report, "origin", shot->ray.origin, to.dimensions);
    write_vector(report, "direction", shot->ray.direction, to.dimensions);
    write_number(report, "max_distance", shot->ray.max_distance);
    write_number(report, "radius", shot->radius);
    write_text(report, "target", shot->target);
}

static bool read_motion(field move, col_vec *motion, bool *drop, bool *tells_contacts) {
    static const char *const claim_members[] = {"to",       "via",   "at", "epoch",
                                                "rotation", "angle", NULL};
    field given = needed(&move, "motion");
    for (const char *const *key = claim_members; *key; key++) {
        if (!check_not_both(given, optional(&move, *key))) {
            return false;
        }
    }
    return read_vector(given, motion) && read_bool(optional(&move, "drop"), drop) &&
           read_bool(optional(&move, "contacts"), tells_contacts);
}

static bool judge_motion(field move, const char *id) {
    api_call *call = call_of(move);
    col_vec motion = {0};
    bool tells_contacts = false;
    col_motion_options options = {0};
    if (!read_motion(move, &motion, &options.drop, &tells_contacts)) {
        return false;
    }
    col_verdict verdict = {0};
    col_touch ground = {0};
    col_touches *contacts = tells_contacts ? &call->lists.touches : NULL;
    item_work own = grant_work(call);
    col_status status = col_world_move_with(call->host.world->core, id, &motion, &options,
                                            &own.work, &verdict, &ground, contacts);
    if (!settle_work(move, "body", &own, status)) {
        return false;
    }
    if (call->reporting) {
        write_vector(&call->report, "motion", motion, call->reader.dimensions);
    }
    if (call->reporting && options.drop) {
        write_bool(&call->report, "drop", true);
    }
    call->verdicts.moves[verdict.reason]++;
    write_verdict(results_of(call), id, &verdict);
    if (contacts) {
        write_touches(results_of(call), verdict.grounded ? &ground : NULL, contacts);
    }
    return true;
}

static bool read_claim(field move, col_claim *claim) {
    field to = optional(&move, "to");
    field at = optional(&move, "at");
    field epoch = optional(&move, "epoch");
    if (!is_given(to)) {
        return refuse(
            to,
            "is missing. Give `to` for a client's claim, or `motion` for the server's own move.");
    }
    field contacts = optional(&move, "contacts");
    if (is_given(contacts)) {
        return refuse(contacts, "is only for a move by `motion`. Leave it out of a claim.");
    }
    field drop = optional(&move, "drop");
    if (is_given(drop)) {
        return refuse(drop, "is only for a move by `motion`. For claims, give the mover "
                            "`drop_through`.");
    }
    col_vec *via = NULL;
    bool read = read_vector(to, &claim->to) &&
                read_vectors(optional(&move, "via"), COL_MAX_WAYPOINTS, &via, &claim->via_count) &&
                read_number(at, &claim->at) && read_whole_number(epoch, INT64_MAX, &claim->epoch);
    claim->via = via;
    claim->has_at = is_given(at);
    claim->has_epoch = is_given(epoch);
    return read;
}

static field turn_of(const field *move) {
    return optional(move, move->reader->dimensions == 2 ? "angle" : "rotation");
}

/* `rotation` is room for the claim to point to. */
static bool read_turn(field turn, col_claim *claim, col_quat *rotation) {
    if (!is_given(turn)) {
        return true;
    }
    if (turn.reader->dimensions == 2) {
        claim->has_angle = true;
        return read_coordinate(turn, &claim->angle);
    }
    claim->rotation = rotation;
    return read_rotation(turn, rotation);
}

static bool refuse_turn(field turn, const char *id) {
    col_body body;
    if (col_world_get(call_of(turn)->host.world->core, id, &body) == COL_OK &&
        body.mover->turns == COL_TURNS_UPRIGHT) {
        return refuse(turn, "is no turn about gravity, to within a degree, and the mover's `turns` "
                            "is `upright`. Keep it upright, or set `turns` to `free`.");
    }
    return refuse(turn, "would turn a mover whose `turns` is `none`. Leave it out, or set `turns` "
                        "to `upright` or `free`.");
}

typedef struct judged_claim {
    const col_claim *claim;
    const col_verdict *verdict;
    const col_evidence *evidence;
    bool turns;
} judged_claim;

static void write_judged_claim(api_call *call, value_writer *out, const judged_claim *judged) {
    result_writer to = {out, call->reader.dimensions};
    const char *id = judged->claim->body;
    write_verdict(to, id, judged->verdict);
    if (is_refusal_of_claim(judged->verdict->reason)) {
        write_evidence(to, judged->verdict, judged->evidence);
    }
    col_body body;
    if (judged->turns && col_world_get(call->host.world->core, id, &body) == COL_OK) {
        write_body_rotation(out, &body, to.dimensions);
    }
}

/* What the streams and the conduct are told beside the verdict. */
static void report_claim(api_call *call, value_writer *out, const judged_claim *judged) {
    result_writer to = {out, call->reader.dimensions};
    if (is_refusal_of_claim(judged->verdict->reason)) {
        write_vector(out, "from", judged->evidence->from, to.dimensions);
    }
    write_claim(to, judged->claim);
}

static void note_claim(api_call *call, const judged_claim *judged) {
    const col_verdict *verdict = judged->verdict;
    conduct_note note = {judged->claim->body, verdict->reason, .is_late = verdict->late};
    call->verdicts.moves[verdict->reason]++;
    if (!is_refusal_of_claim(verdict->reason)) {
        conduct_notes_add(&call->host.notes, &note);
        return;
    }
    value_writer out = refusal_begin(call);
    report_claim(call, &out, judged);
    write_judged_claim(call, &out, judged);
    refusal_end(call, &out, note);
}

static bool judge_claim(field move, const char *id) {
    api_call *call = call_of(move);
    col_claim claim = {.body = id};
    col_verdict verdict = {0};
    field turn = turn_of(&move);
    col_quat rotation;
    if (!read_claim(move, &claim) || !read_turn(turn, &claim, &rotation)) {
        return false;
    }
    item_work own = grant_work(call);
    col_evidence evidence;
    col_status status =
        col_world_claim_with(call->host.world->core, &claim, &own.work, &verdict, &evidence);
    if (status == COL_CANNOT_TURN) {
        return refuse_turn(turn, id);
    }
    if (!settle_work(move, "body", &own, status)) {
        return false;
    }
    judged_claim judged = {&claim, &verdict, &evidence, is_given(turn)};
    if (call->reporting) {
        report_claim(call, &call->report, &judged);
    }
    write_judged_claim(call, &call->out, &judged);
    note_claim(call, &judged);
    return true;
}

static bool judge_move(field move) {
    static const char *const members[] = {"body",   "to",       "epoch", "at", "via",
                                          "motion", "contacts", "drop",  NULL};
    const char *id = "";
    if (!check_members(move, members, turn_members(move)) ||
        !read_label(needed(&move, "body"), &id)) {
        return false;
    }
    return is_given(optional(&move, "motion")) ? judge_motion(move, id) : judge_claim(move, id);
}

bool judge_moves(field list) {
    return answer_items(list, "moves",
                        (item_handler){judge_move, mark_invalid_move, report_of(call_of(list))});
}

static bool read_shot(field value, col_shot *shot) {
    static const char *const members[] = {"shooter",      "origin",   "direction", "at",  "target",
                                          "max_distance", "radius",   "layers",    "all", "reach",
                                          "exclude",      "evidence", NULL};
    const char *shooter = "";
    col_ray ray = {0};
    if (!check_members(value, members, NULL) || !read_label(needed(&value, "shooter"), &shooter) ||
        !read_ray(value, &ray)) {
        return false;
    }
    field at = optional(&value, "at");
    *shot = col_world_shot_default(call_of(value)->host.world->core, shooter, ray.origin,
                                   ray.direction);
    shot->ray = ray;
    shot->has_at = is_given(at);
    return read_number(at, &shot->at) && read_label(optional(&value, "target"), &shot->target) &&
           read_magnitude(optional(&value, "radius"), &shot->radius) &&
           read_magnitude(optional(&value, "reach"), &shot->reach) &&
           read_layer_mask(optional(&value, "layers"), &shot->layers) &&
           read_labels(optional(&value, "exclude"), &shot->exclude, &shot->exclude_count);
}

__attribute__((flatten)) static void write_shot_result(result_writer to,
                                                       const col_shot_result *result) {
    value_writer *out = to.out;
    write_reason(out, result->reason);
    write_number(out, "at", result->at);
    write_bool(out, "clamped", result->clamped);
    write_ray_hit(to, &result->first);
    if (result->first.hit) {
        write_integer(out, "epoch", result->epoch);
    }
    if (result->has_miss_distance) {
        write_number(out, "miss_distance", result->miss_distance);
    } else {
        write_null(out, "miss_distance");
    }
}

/* `hits` may be NULL. */
static void note_shot(api_call *call, const col_shot *shot, const col_shot_result *result,
                      const col_ray_hits *hits) {
    conduct_note note = {shot->shooter, result->reason, .is_shot = true};
    call->verdicts.shots[result->reason]++;
    if (!is_refusal_of_shot(result->reason)) {
        conduct_notes_add(&call->host.notes, &note);
        return;
    }
    value_writer out = refusal_begin(call);
    result_writer to = {&out, call->reader.dimensions};
    write_shot(to, shot);
    write_shot_result(to, result);
    if (hits) {
        col_ray_hits nearest = *hits;
        nearest.count = hits->count < MOST_HITS_KEPT ? hits->count : MOST_HITS_KEPT;
        write_ray_hits(to, "hits", &nearest);
    }
    refusal_end(call, &out, note);
}

static bool judge_shot(field value) {
    api_call *call = call_of(value);
    col_shot shot;
    bool all = false;
    bool tells_evidence = false;
    if (!read_shot(value, &shot) || !read_bool(optional(&value, "all"), &all) ||
        !read_bool(optional(&value, "evidence"), &tells_evidence)) {
        return false;
    }
    col_ray_hits *hits = all ? &call->lists.hits : NULL;
    col_shot_evidence *evidence = tells_evidence ? &call->lists.evidence : NULL;
    col_shot_result result = {0};
    item_work own = grant_work(call);
    col_status status =
        col_world_shoot_with(call->host.world->core, &shot, &own.work, &result, hits, evidence);
    if (!settle_work(value, "shooter", &own, status)) {
        return false;
    }
    if (call->reporting) {
        write_shot((result_writer){&call->report, call->reader.dimensions}, &shot);
    }
    note_shot(call, &shot, &result, hits);
    write_shot_result(results_of(call), &result);
    if (hits) {
        write_ray_hits(results_of(call), "hits", hits);
    }
    if (evidence) {
        write_shot_evidence(results_of(call), evidence);
    }
    return true;
}

bool judge_shots(field list) {
    return answer_items(list, "shots",
                        (item_handler){judge_shot, mark_invalid_shot, report_of(call_of(list))});
}
