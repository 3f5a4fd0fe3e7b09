/* Only calls that a service has taken come here, so their form is known to be sound. */
#include "server/replay/rewriting.h"

#include "api/schema/scalar.h"
#include "api/wire/arena.h"
#include "api/wire/convert.h"
#include "api/wire/parse.h"

#include <math.h>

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

static bool is_sound_epoch(const value_node *epoch) {
    if (node_is(epoch, NODE_REAL)) {
        return epoch->real >= 0 && epoch->real <= (double)MAX_SAFE_INTEGER &&
               epoch->real == floor(epoch->real);
    }
    return node_is(epoch, NODE_INTEGER) && epoch->integer >= 0;
}

/* Without its epoch a claim cannot be stale. One that makes its move invalid has to stay. */
static void write_kept_move(value_writer *out, const value_node *move) {
    static const char *const left_out[] = {"epoch", NULL};
    const value_node *motion = node_member(move, "motion");
    if ((motion && !node_is(motion, NODE_NULL)) || !is_sound_epoch(node_member(move, "epoch"))) {
        write_node(out, NULL, move, NUMBERS_AS_GIVEN);
        return;
    }
    begin_object(out, NULL);
    copy_members_but(out, move, left_out);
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
            write_kept_move(out, node_item(moves, i));
        }
    }
    end_array(out);
    if (plan->keeps_shots) {
        copy_member(out, tick, "shots");
    }
    end_object(out);
}

size_t index_as_recorded(const uint8_t *fates, size_t kept_index) {
    size_t index = 0;
    for (size_t kept = 0; kept <= kept_index; index++) {
        kept += fates[index] == MOVE_KEPT;
    }
    return index - 1;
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
