/* A tick's refusals lie one after another, in one buffer. */
#include "api/routes/handlers/refusals.h"

#include "api/hosting/hosted_world.h"

value_writer refusal_begin(api_call *call) {
    conduct_notes *notes = &call->host.notes;
    col_world_options now = col_world_describe(call->host.world->core);
    value_writer out = {.buffer = &notes->refusals, .format = FORMAT_MSGPACK};
    notes->open_refusal = notes->refusals.size;
    begin_object(&out, NULL);
    write_integer(&out, "tick", now.tick);
    write_number(&out, "time", now.time);
    return out;
}

void refusal_end(api_call *call, value_writer *out, conduct_note note) {
    conduct_notes *notes = &call->host.notes;
    end_object(out);
    if (notes->refusals.state == BUFFER_OK) {
        note.refusal_start = notes->open_refusal;
        note.refusal_size = notes->refusals.size - notes->open_refusal;
    }
    conduct_notes_add(notes, &note);
}
