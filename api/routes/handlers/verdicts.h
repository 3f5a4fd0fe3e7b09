/* The parts of a tick that carry what players sent. A bad item fails alone. */
#ifndef API_ROUTES_HANDLERS_VERDICTS_H
#define API_ROUTES_HANDLERS_VERDICTS_H

#include "api/schema/field.h"

/* Within a tick of the open world, these write `moves` and `shots`. */
bool judge_moves(field list);
bool judge_shots(field list);

#endif
