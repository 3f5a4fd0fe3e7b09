/* Queries about the bodies of the open world. */
#include "api/routes/filter.h"
#include "api/routes/handlers/query.h"
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/write_results.h"

/* Writing one entry of a list of results. */
enum { WORK_PER_ID = 2, WORK_PER_RESULT = 25 };

/* What `sweep`, `collide` and `contact` all begin with. */
typedef struct probing {
    col_filter filter;
    col_shape shape;
    col_probe probe;
} probing;

static bool read_probing(field query, probing *asked) {
    return read_probe(query, &asked->shape, &asked->probe) && read_filter(query, &asked->filter);
}

static bool check(field query, col_status status) {
    return check_world_status(query, "body", status);
}

static bool answer_nearest_hit(field query, const col_ray *ray, const col_filter *filter) {
    asker call = asker_of(query);
    col_ray_hit hit;
    if (!check(query, col_world_raycast(call.world, ray, filter, &call.budget->work, &hit))) {
        return false;
    }
    write_ray_hit(call.reply, &hit);
    return true;
}

static bool answer_any_hit(field query, const col_ray *ray, const col_filter *filter) {
    asker call = asker_of(query);
    bool hit = false;
    col_status status = col_world_raycast_any(call.world, ray, filter, &call.budget->work, &hit);
    write_bool(call.reply.out, "hit", hit);
    return check(query, status);
}

static bool answer_all_hits(field query, const col_ray *ray, const col_filter *filter) {
    asker call = asker_of(query);
    col_ray_hits *hits = &call.lists->hits;
    if (!check(query, col_world_raycast_all(call.world, ray, filter, &call.budget->work, hits)) ||
        !budget_spend(call.budget, hits->count * WORK_PER_RESULT)) {
        return false;
    }
    write_bool(call.reply.out, "hit", hits->count > 0);
    write_ray_hits(call.reply, "hits", hits);
    return true;
}

static bool answer_raycast(field query) {
    col_ray ray;
    col_filter filter;
    bool any = false;
    bool all = false;
    if (!read_ray(query, &ray) || !read_filter(query, &filter) ||
        !read_bool(optional(&query, "any"), &any) || !read_bool(optional(&query, "all"), &all)) {
        return false;
    }
    if (any && all) {
        return check_not_both(optional(&query, "any"), optional(&query, "all"));
    }
    if (any) {
        return answer_any_hit(query, &ray, &filter);
    }
    return all ? answer_all_hits(query, &ray, &filter) : answer_nearest_hit(query, &ray, &filter);
}

static bool answer_sweep(field query) {
    asker call = asker_of(query);
    probing asked;
    col_vec motion = {0};
    col_sweep_hit hit;
    if (!read_probing(query, &asked) || !read_vector(needed(&query, "motion"), &motion) ||
        !check(query, col_world_sweep(call.world, asked.probe, &motion, &asked.filter,
                                      &call.budget->work, &hit))) {
        return false;
    }
    write_sweep_hit(call.reply, &hit);
    return true;
}

static bool answer_collide(field query) {
    asker call = asker_of(query);
    col_ids *ids = &call.lists->ids;
    probing asked;
    if (!read_probing(query, &asked) ||
        !check(query, col_world_collide(call.world, asked.probe, &asked.filter, &call.budget->work,
                                        ids)) ||
        !budget_spend(call.budget, ids->count * WORK_PER_ID)) {
        return false;
    }
    write_bool(call.reply.out, "overlap", ids->count > 0);
    begin_array(call.reply.out, "bodies");
    for (size_t i = 0; i < ids->count; i++) {
        write_text(call.reply.out, NULL, ids->items[i]);
    }
    end_array(call.reply.out);
    return true;
}

static bool answer_contact(field query) {
    asker call = asker_of(query);
    col_contacts *contacts = &call.lists->contacts;
    probing asked;
    double max_distance = 0;
    int64_t limit = -1;
    if (!read_probing(query, &asked) ||
        !read_magnitude(optional(&query, "max_distance"), &max_distance) ||
        !read_whole_number(optional(&query, "limit"), MAX_SAFE_INTEGER, &limit)) {
        return false;
    }
    col_status status = col_world_contact(call.world, asked.probe, max_distance,
                                          limit < 0 ? SIZE_MAX : (size_t)limit, &asked.filter,
                                          &call.budget->work, contacts);
    if (!check(query, status) || !budget_spend(call.budget, contacts->count * WORK_PER_RESULT)) {
        return false;
    }
    begin_array(call.reply.out, "contacts");
    for (size_t i = 0; i < contacts->count; i++) {
        begin_object(call.reply.out, NULL);
        write_contact(call.reply, &contacts->items[i]);
        end_object(call.reply.out);
    }
    end_array(call.reply.out);
    return true;
}

/* `contact` may be NULL. */
static void write_pair(asker call, col_pair pair, col_contact_result *contact) {
    begin_object(call.reply.out, NULL);
    write_text(call.reply.out, "a", pair.a);
    write_text(call.reply.out, "b", pair.b);
    if (contact) {
        contact->piece.body = NULL; /* `b` names it */
        write_contact(call.reply, contact);
    }
    end_object(call.reply.out);
}

static bool answer_pairs(field query) {
    asker call = asker_of(query);
    col_filter filter;
    bool with_contacts = false;
    if (!read_filter(query, &filter) || !read_bool(optional(&query, "contacts"), &with_contacts)) {
        return false;
    }
    col_pairs *pairs = &call.lists->pairs;
    col_contacts *contacts = with_contacts ? &call.lists->contacts : NULL;
    col_status status = col_world_pairs(call.world, &filter, &call.budget->work, pairs, contacts);
    if (status == COL_TOO_COMPLEX ? !budget_check_pairs(call.budget, status)
                                  : !check(query, status)) {
        return false;
    }
    begin_array(call.reply.out, "pairs");
    for (size_t i = 0; i < pairs->count; i++) {
        write_pair(call, pairs->items[i], contacts ? &contacts->items[i] : NULL);
        if (!budget_spend(call.budget, contacts ? WORK_PER_RESULT : 2 * WORK_PER_ID)) {
            return false;
        }
    }
    end_array(call.reply.out);
    return true;
}

static bool read_placed_body(field query, const char *key, const col_filter *filter,
                             col_shape *shape, col_vec *velocity) {
    const char *id = "";
    return read_body_id(needed(&query, key), &id) &&
           check_world_status(query, key,
                              col_world_shape(asker_of(query).world, id, filter, shape, velocity));
}

static bool answer_intersect(field query) {
    col_filter filter;
    col_shape a, b;
    col_approach approach = col_approach_default();
    return read_filter(query, &filter) && read_timing(query, &approach) &&
           read_placed_body(query, "a", &filter, &a, &approach.velocity_a) &&
           read_placed_body(query, "b", &filter, &b, &approach.velocity_b) &&
           answer_intersection(query, &a, &b, &approach);
}

bool run_slide(field query, col_slide_result *slide) {
    asker call = asker_of(query);
    const char *id = "";
    col_vec motion = {0};
    col_filter filter;
    field from = optional(&query, "from");
    col_vec start = {0};
    col_motion_options options = {.from = is_given(from) ? &start : NULL};
    return read_body_id(needed(&query, "body"), &id) &&
           read_vector(needed(&query, "motion"), &motion) && read_vector(from, &start) &&
           read_bool(optional(&query, "drop"), &options.drop) && read_filter(query, &filter) &&
           check(query, col_world_slide_with(call.world, id, &motion, &options, &filter,
                                             &call.budget->work, slide, &call.lists->touches));
}

static bool answer_slide(field query) {
    asker call = asker_of(query);
    col_slide_result slide = {0};
    if (!run_slide(query, &slide)) {
        return false;
    }
    write_vector(call.reply.out, "position", slide.position, call.reply.dimensions);
    write_bool(call.reply.out, "grounded", slide.grounded);
    write_touches(call.reply, slide.grounded ? &slide.ground : NULL, &call.lists->touches);
    return true;
}

const api_query world_raycast = {
    "raycast", answer_raycast, {RAY_MEMBERS, "any", "all", FILTER_MEMBERS}};
const api_query world_sweep = {"sweep", answer_sweep, {PROBE_MEMBERS, "motion", FILTER_MEMBERS}};
const api_query world_collide = {"collide", answer_collide, {PROBE_MEMBERS, FILTER_MEMBERS}};
const api_query world_contact = {
    "contact", answer_contact, {PROBE_MEMBERS, "max_distance", "limit", FILTER_MEMBERS}};
const api_query world_pairs = {"pairs", answer_pairs, {"contacts", FILTER_MEMBERS}};
const api_query world_intersect = {
    "intersect", answer_intersect, {"a", "b", TIMING_MEMBERS, FILTER_MEMBERS}};
const api_query world_slide = {
    "slide", answer_slide, {"body", "motion", "from", "drop", FILTER_MEMBERS}};
