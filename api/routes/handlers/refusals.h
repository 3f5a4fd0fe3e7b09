/* Notes a tick's claims and shots for the conduct, and writes each refusal as `recent` has it. */
#ifndef API_ROUTES_HANDLERS_REFUSALS_H
#define API_ROUTES_HANDLERS_REFUSALS_H

#include "api/routes/call.h"

/* Opens the refusal's object, with its `tick` and `time`. Add what the streams are told of it. */
value_writer refusal_begin(api_call *call);

/* Closes it, and adds the note with that refusal. */
void refusal_end(api_call *call, value_writer *out, conduct_note note);

#endif
