/* A call has no limits but memory, and its asker sees all of the present. */
#include "api/local/call.h"

#include "api/local/meshes.h"
#include "api/wire/arena.h"

/* Enough for any problem, so that even a lack of memory can be told. */
enum { PROBLEM_ROOM = 4096 };

/* The reply's buffer and the lists are kept from one call to the next. */
static byte_buffer reply = {.limit = SIZE_MAX};
static value_writer out;
static result_lists lists;
static request_budget budget = {.limits = &NO_LIMITS, .pace = API_PATIENT, .reply = &reply};
static schema_reader reader = {.budget = &budget, .find_mesh = find_named_mesh};

static void write_to(byte_buffer *buffer) {
    buffer->size = 0;
    buffer->state = BUFFER_OK;
    out.buffer = buffer;
    out.format = FORMAT_MSGPACK;
    out.depth = 0;
}

field local_begin(local_world *world, const value_node *request) {
    write_to(&reply);
    budget.work = (col_work){INT64_MAX, never_refill, NULL};
    reader.context = world;
    reader.dimensions = world ? world->dimensions : 3;
    reader.scratch = (byte_buffer){.limit = SIZE_MAX};
    return root_field(&reader, request);
}

bool local_finish(bool succeeded) {
    static char room[PROBLEM_ROOM];
    static byte_buffer problem = {room, .capacity = sizeof room, .limit = sizeof room};
    reader_close(&reader);
    succeeded = succeeded && budget_check_buffer(&budget, &reply);
    if (!succeeded) {
        write_to(&problem);
        write_problem(&out, NULL, &budget.problem);
    }
    return succeeded;
}

const char *local_reply(void) {
    return out.buffer->bytes;
}

void local_end(void) {
    arena_close();
}

asker asker_of(field value) {
    return (asker){world_of(value)->core, &budget, &lists, {&out, reader.dimensions}};
}

bool read_filter_time(field at, col_filter *filter) {
    (void)filter;
    return !is_given(at) ||
           refuse(at, "is only for the server: a local world answers as it stands. Leave it out.");
}

uint64_t layers_shown(field value) {
    (void)value;
    return COL_ALL_LAYERS;
}

const char *id_shown(field value, const char *id) {
    (void)value;
    return id;
}
