/* The query that follows a projectile through the open world. */
#include "api/routes/filter.h"
#include "api/routes/handlers/query.h"
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"

enum { WORK_PER_BOUNCE_WRITTEN = 25 };

static bool read_share(field value, double *share) {
    return read_number(value, share) &&
           ((*share >= 0 && *share <= 1) || refuse(value, "must be from 0 to 1."));
}

static bool read_bouncing(field query, col_projectile *projectile) {
    int64_t max_bounces = 0;
    bool read = read_whole_number(optional(&query, "max_bounces"), COL_MAX_BOUNCES, &max_bounces) &&
                read_share(optional(&query, "restitution"), &projectile->restitution) &&
                read_share(optional(&query, "friction"), &projectile->friction);
    projectile->max_bounces = (uint32_t)max_bounces;
    return read;
}

/* `gravity` is room for the projectile to point to. */
static bool read_projectile(field query, col_projectile *projectile, col_vec *gravity) {
    field given_gravity = optional(&query, "gravity");
    *projectile = col_projectile_default((col_vec){0}, (col_vec){0}, 0);
    projectile->gravity = is_given(given_gravity) ? gravity : NULL;
    return read_vector(needed(&query, "origin"), &projectile->origin) &&
           read_vector(needed(&query, "velocity"), &projectile->velocity) &&
           read_magnitude(needed(&query, "seconds"), &projectile->seconds) &&
           read_vector(given_gravity, gravity) &&
           read_magnitude(optional(&query, "radius"), &projectile->radius) &&
           read_bouncing(query, projectile);
}

static void write_bounces(result_writer to, const col_bounces *bounces) {
    begin_array(to.out, "bounces");
    for (size_t i = 0; i < bounces->count; i++) {
        const col_bounce *bounce = &bounces->items[i];
        begin_object(to.out, NULL);
        write_number(to.out, "time", bounce->time);
        write_vector(to.out, "position", bounce->position, to.dimensions);
        write_touch_members(to, &bounce->touch);
        end_object(to.out);
    }
    end_array(to.out);
}

static void write_end(result_writer to, const col_trajectory_result *end) {
    write_bool(to.out, "hit", end->hit);
    write_number(to.out, "time", end->time);
    write_vector(to.out, "position", end->position, to.dimensions);
    write_vector(to.out, "velocity", end->velocity, to.dimensions);
    write_bool(to.out, "resting", end->resting);
    if (end->hit) {
        write_touch_members(to, &end->touch);
    }
}

static bool answer_trajectory(field query) {
    asker call = asker_of(query);
    col_projectile projectile;
    col_vec gravity;
    col_filter filter;
    if (!read_projectile(query, &projectile, &gravity) || !read_filter(query, &filter)) {
        return false;
    }
    col_bounces *bounces = &call.lists->bounces;
    col_trajectory_result end;
    col_status status =
        col_world_trajectory(call.world, &projectile, &filter, &call.budget->work, &end, bounces);
    if (!check_world_status(query, "origin", status) ||
        !budget_spend(call.budget, bounces->count * WORK_PER_BOUNCE_WRITTEN)) {
        return false;
    }
    write_end(call.reply, &end);
    write_bounces(call.reply, bounces);
    return true;
}

const api_query world_trajectory = {"trajectory",
                                    answer_trajectory,
                                    {"origin", "velocity", "seconds", "gravity", "radius",
                                     "max_bounces", "restitution", "friction", FILTER_MEMBERS}};
