/*
 * Gives a world's conduct. Players are read in turns, with ticks in between, so each is whole but
 * two may be of different ticks. They are sorted, and converted to JSON, once the world is
 * unlocked.
 */
#include "api/hosting/body_texts.h"
#include "api/hosting/hosted_world.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/target.h"

enum { BYTES_PER_WORK_UNIT = 16, BYTES_IN_A_TURN = 256 * 1024 };

static bool add_mover(api_call *call, body_texts *movers, const mover_conduct *mover) {
    size_t start = body_texts_begin(movers, mover->id);
    value_writer out = {.buffer = &movers->texts, .format = movers->format};
    write_mover_conduct(&out, mover);
    size_t size = body_texts_end(movers, start);
    return budget_check_buffer(&call->budget, &movers->texts) &&
           budget_spend(&call->budget, size / BYTES_PER_WORK_UNIT);
}

static bool end_turn(host_context *host) {
    return budget_may_wait(host->budget) &&
           (host->world->waiting_writers == 0 || world_let_writers_pass(host));
}

static bool add_all_movers(api_call *call, body_texts *movers) {
    const conduct *players = &call->host.world->players;
    size_t turn_began = 0;
    for (size_t left = players->count; left > 0;) {
        call->budget.waiting_writers = NULL; /* a turn ends by itself, and is never given up */
        if (!add_mover(call, movers, players->list[--left])) {
            return false;
        }
        if (movers->texts.size - turn_began >= BYTES_IN_A_TURN) {
            if (!end_turn(&call->host)) {
                return false;
            }
            turn_began = movers->texts.size;
            left = left < players->count ? left : players->count;
        }
    }
    return true;
}

static bool add_asked_movers(api_call *call, body_texts *movers) {
    const char *id = query_parameter(call, "body");
    if (!id) {
        return add_all_movers(call, movers);
    }
    if (!is_valid_label(id, strlen(id))) {
        return budget_fail(&call->budget, PROBLEM_INVALID, "`body` must be " LABEL_RULE ".");
    }
    const mover_conduct *mover = conduct_find(&call->host.world->players, id);
    return !mover || add_mover(call, movers, mover);
}

bool get_conduct(api_call *call) {
    body_texts movers = body_texts_open(FORMAT_MSGPACK, call->reply.limit);
    bool read = add_asked_movers(call, &movers);
    if (read) {
        world_close(&call->host);
        begin_object(&call->out, NULL);
        body_texts_write(&movers, &call->out, "movers");
        end_object(&call->out);
    }
    body_texts_close(&movers);
    return read;
}
