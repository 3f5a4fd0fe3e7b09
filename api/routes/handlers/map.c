/* Writes the world's document that a Tiled map and its query stand for, and then PUTs that. */
#include "api/import/tiled/map.h"
#include "api/import/decimal.h"
#include "api/routes/handlers/handlers.h"
#include "api/routes/target.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define WORLDS_PATH "/v1/worlds/"

static bool parse_number(const char *text, size_t size, double *number) {
    return size > 0 && mesh_parse_decimal(text, size, number) && isfinite(*number);
}

static bool refuse_parameter(api_call *call, const char *name, const char *wanted) {
    return budget_fail(&call->budget, PROBLEM_INVALID, "`%s` is `%.64s`. Give %s.", name,
                       query_parameter(call, name), wanted);
}

static bool copy_number(api_call *call, value_writer *document, const char *name) {
    const char *text = query_parameter(call, name);
    double number = 0;
    if (!text) {
        return true;
    }
    if (!parse_number(text, strlen(text), &number)) {
        return refuse_parameter(call, name, "a number");
    }
    write_number(document, name, number);
    return true;
}

/* Python writes its own booleans with a capital. */
static bool copy_bool(api_call *call, value_writer *document, const char *name) {
    const char *text = query_parameter(call, name);
    if (!text) {
        return true;
    }
    bool is_true = strcasecmp(text, "true") == 0;
    write_bool(document, name, is_true);
    return is_true || strcasecmp(text, "false") == 0 ||
           refuse_parameter(call, name, "true or false");
}

static bool copy_gravity(api_call *call, value_writer *document) {
    const char *text = query_parameter(call, "gravity");
    if (!text) {
        return true;
    }
    const char *comma = strchr(text, ',');
    double gravity[2] = {0};
    if (!comma || !parse_number(text, (size_t)(comma - text), &gravity[0]) ||
        !parse_number(comma + 1, strlen(comma + 1), &gravity[1])) {
        return refuse_parameter(call, "gravity", "x,y in pixels with Y down, such as 0,900");
    }
    write_numbers(document, "gravity", gravity, 2);
    return true;
}

static bool copy_settings(api_call *call, value_writer *document) {
    write_integer(document, "dimensions", 2);
    return copy_gravity(call, document) && copy_number(call, document, "units_per_metre") &&
           copy_number(call, document, "history") && copy_number(call, document, "max_rewind") &&
           copy_number(call, document, "expires_after") && copy_bool(call, document, "durable") &&
           copy_bool(call, document, "record");
}

static bool read_options(api_call *call, tiled_options *options) {
    *options = (tiled_options){.file = query_parameter(call, "file")};
    for (tiled_role role = 0; role < TILED_NO_ROLE; role++) {
        options->layers[role] = query_parameter(call, tiled_role_names[role]);
    }
    const char *speed = query_parameter(call, "climb_speed");
    if (!speed) {
        return !options->layers[TILED_CLIMB] ||
               budget_fail(&call->budget, PROBLEM_INVALID,
                           "`climb` needs `climb_speed`. Give the fastest that a player climbs, "
                           "in pixels a second.");
    }
    return (parse_number(speed, strlen(speed), &options->climb_speed) &&
            options->climb_speed >= 0 && options->climb_speed <= COL_MAX_COORDINATE) ||
           refuse_parameter(call, "climb_speed", "a speed in pixels a second, such as 90");
}

static bool write_document(api_call *call, byte_buffer *text, byte_buffer *origins) {
    const api_request *request = call->request;
    value_writer document = json_writer_to(text);
    tiled_options options;
    begin_object(&document, NULL);
    if (!read_options(call, &options) || !copy_settings(call, &document)) {
        return false;
    }
    begin_array(&document, "bodies");
    mesh_bytes upload = {request->body ? request->body : "", request->body_size};
    if (!tiled_read_map(&call->budget, upload, &options,
                        (tiled_output){&document, &call->out, origins})) {
        return false;
    }
    end_array(&document);
    end_object(&document);
    return budget_check_buffer(&call->budget, text);
}

/*
 * The caller never saw the document that a pointer leads into, so the place in the map stands in.
 */
static void blame_map(api_call *call, const byte_buffer *origins) {
    api_problem *problem = &call->budget.problem;
    bool is_of_body = problem->has_pointer || arena_check() == ARENA_OVER_LIMIT ||
                      call->budget.lacks != SHORT_OF_NOTHING;
    const char *origin = origins->bytes;
    if (is_of_body && origin && call->bodies.taken > 0) {
        for (size_t i = 1; i < call->bodies.taken; i++) {
            origin += strlen(origin) + 1;
        }
        api_problem cause = *problem;
        snprintf(problem->detail, sizeof problem->detail, "In %.220s, as a body: %.400s", origin,
                 cause.detail);
    }
    problem->has_pointer = false;
}

/* A recording is given the document too, so it is replayed as any other world is. */
static bool put_document(api_call *call, const byte_buffer *text) {
    char target[sizeof WORLDS_PATH + NAME_MAX_BYTES];
    snprintf(target, sizeof target, WORLDS_PATH "%s", call->host.name);
    api_request as_put = *call->request;
    as_put.target = target;
    as_put.body = text->bytes;
    as_put.body_size = text->size;
    call->host.request = &as_put;
    item_stream *bodies = &call->bodies;
    bool is_put = item_stream_open(bodies, &call->budget, text->bytes, text->size, "bodies",
                                   &call->document) &&
                  put_document_as_world(call);
    call->host.request = call->request;
    return is_put;
}

bool put_map(api_call *call) {
    byte_buffer text = {.limit = call->budget.limits->world_bytes};
    byte_buffer origins = {.limit = call->budget.limits->request_memory};
    begin_object(&call->out, NULL);
    bool is_put = write_document(call, &text, &origins) && put_document(call, &text);
    if (!is_put) {
        blame_map(call, &origins);
    }
    call->bodies = (item_stream){0}; /* it points into the text */
    free(text.bytes);
    free(origins.bytes);
    return is_put;
}
