/* Only calls that a service has taken come here, so their form is known to be sound. */
#include "server/replay/watching.h"

#include "api/wire/arena.h"
#include "api/wire/convert.h"
#include "api/wire/parse.h"

static void copy_member(value_writer *out, const value_node *object, const char *key) {
    const value_node *member = node_member(object, key);
    if (member) {
        write_node(out, key, member, NUMBERS_AS_GIVEN);
    }
}

static void copy_members_but(value_writer *out, const value_node *object,
                             const char *const *left_out) {
    for (size_t i = 0; i < node_member_count(object); i++) {
        if (!is_listed(left_out, node_key_at(object, i))) {
            write_node(out, node_key_at(object, i), node_member_at(object, i), NUMBERS_AS_GIVEN);
        }
    }
}

static void write_watched_mover(value_writer *out, const value_node *mover,
                                const mover_overrides *overrides) {
    const char *replaced[MOST_OVERRIDES + 2] = {"enforce"};
    begin_object(out, "mover");
    write_bool(out, "enforce", false);
    for (size_t i = 0; i < overrides->count; i++) {
        const mover_override *item = &overrides->items[i];
        write_encoded(out, item->name, FORMAT_JSON, item->value, strlen(item->value),
                      NUMBERS_AS_GIVEN);
        replaced[i + 1] = item->name;
    }
    copy_members_but(out, mover, replaced);
    end_object(out);
}

static void write_watched_body(value_writer *out, const value_node *body, const rewriting *plan) {
    static const char *const replaced[] = {"mover", NULL};
    const value_node *mover = node_member(body, "mover");
    if (!node_is(mover, NODE_OBJECT)) {
        write_node(out, NULL, body, NUMBERS_AS_GIVEN);
        return;
    }
    begin_object(out, NULL);
    copy_members_but(out, body, replaced);
    write_watched_mover(out, mover, plan->overrides);
    end_object(out);
}

static void write_watched_bodies(value_writer *out, const value_node *list, const rewriting *plan) {
    for (size_t i = 0; i < node_length(list); i++) {
        write_watched_body(out, node_item(list, i), plan);
    }
}

static void write_watched_world(value_writer *out, const value_node *world, const rewriting *plan) {
    static const char *const replaced[] = {"bodies", NULL};
    begin_object(out, NULL);
    copy_members_but(out, world, replaced);
    begin_array(out, "bodies");
    write_watched_bodies(out, node_member(world, "bodies"), plan);
    end_array(out);
    end_object(out);
}

static void write_placing(value_writer *out, const value_node *claim) {
    begin_object(out, NULL);
    write_node(out, "id", node_member(claim, "body"), NUMBERS_AS_GIVEN);
    write_node(out, "position", node_member(claim, "to"), NUMBERS_AS_GIVEN);
    copy_member(out, claim, "rotation");
    copy_member(out, claim, "angle");
    write_bool(out, "teleport", true);
    end_object(out);
}

static void write_watched_tick(value_writer *out, const value_node *tick, const rewriting *plan) {
    static const char *const replaced[] = {"upsert", "moves", "shots", "queries", NULL};
    const value_node *moves = node_member(tick, "moves");
    begin_object(out, NULL);
    copy_members_but(out, tick, replaced);
    begin_array(out, "upsert");
    write_watched_bodies(out, node_member(tick, "upsert"), plan);
    for (size_t i = 0; i < node_length(moves); i++) {
        if (plan->fates[i] == MOVE_PLACED) {
            write_placing(out, node_item(moves, i));
        }
    }
    end_array(out);
    begin_array(out, "moves");
    for (size_t i = 0; i < node_length(moves); i++) {
        if (plan->fates[i] == MOVE_KEPT) {
            write_node(out, NULL, node_item(moves, i), NUMBERS_AS_GIVEN);
        }
    }
    end_array(out);
    if (plan->keeps_shots) {
        copy_member(out, tick, "shots");
    }
    end_object(out);
}

bool rewrite_as_watched(recorded_call *call, const rewriting *plan, byte_buffer *room) {
    if (call->kind == CALL_MESH || call->kind == CALL_DELETE) {
        return true;
    }
    request_budget budget = budget_without_limits();
    value_writer out = {.buffer = room, .format = FORMAT_MSGPACK};
    room->size = 0;
    arena_mark mark = arena_lift();
    value_node sent;
    bool is_parsed = parse_document(&budget, call->send, call->send_size, &sent);
    if (is_parsed && call->kind == CALL_TICK) {
        write_watched_tick(&out, &sent, plan);
    } else if (is_parsed && call->kind == CALL_WORLD) {
        write_watched_world(&out, &sent, plan);
    } else if (is_parsed) {
        write_watched_body(&out, &sent, plan);
    }
    arena_return(mark);
    call->send = room->bytes;
    call->send_size = room->size;
    return is_parsed && room->state == BUFFER_OK;
}
