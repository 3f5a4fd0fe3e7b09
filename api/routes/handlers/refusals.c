/* The texts lie one after another, each ended by a NUL. */
#include "api/routes/handlers/refusals.h"

#include "api/hosting/hosted_world.h"

value_writer refusal_begin(api_call *call) {
    conduct_notes *notes = &call->host.notes;
    col_world_options now = col_world_describe(call->host.world->core);
    value_writer out = json_writer_to(&notes->texts);
    notes->open_text = notes->texts.size;
    begin_object(&out, NULL);
    write_integer(&out, "tick", now.tick);
    write_number(&out, "time", now.time);
    return out;
}

void refusal_end(api_call *call, value_writer *out, conduct_note note) {
    conduct_notes *notes = &call->host.notes;
    end_object(out);
    buffer_append(&notes->texts, "", 1);
    if (notes->texts.state == BUFFER_OK) {
        note.text_start = notes->open_text;
        note.text_size = notes->texts.size - notes->open_text;
    }
    conduct_notes_add(notes, &note);
}
