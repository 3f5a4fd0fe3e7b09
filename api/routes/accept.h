/* Chooses a reply's format by the request's Accept header. */
#ifndef API_ROUTES_ACCEPT_H
#define API_ROUTES_ACCEPT_H

#include "api/wire/writer.h"

/* MessagePack only if the header, which may be NULL, names it and does not prefer JSON. */
wire_format accepted_format(const char *accept);

const char *media_type_of(wire_format format);

#endif
