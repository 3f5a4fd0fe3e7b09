/* Each query is answered by the handler of its route. */
#include "api/local/call.h"
#include "api/routes/handlers/query.h"

static bool answer(const api_query *query, local_world *world, const value_node *asked) {
    field request = local_begin(world, asked);
    value_writer *out = asker_of(request).reply.out;
    begin_object(out, NULL);
    bool answered = check_members(request, query->members, NULL) && query->answer(request);
    end_object(out);
    return local_finish(answered);
}

bool local_raycast(local_world *world, const value_node *query) {
    return answer(&world_raycast, world, query);
}

bool local_sweep(local_world *world, const value_node *query) {
    return answer(&world_sweep, world, query);
}

bool local_collide(local_world *world, const value_node *query) {
    return answer(&world_collide, world, query);
}

bool local_contact(local_world *world, const value_node *query) {
    return answer(&world_contact, world, query);
}

bool local_trajectory(local_world *world, const value_node *query) {
    return answer(&world_trajectory, world, query);
}
