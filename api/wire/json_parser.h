/* Turns a request's bytes into a JSON document, or says where they are malformed. */
#ifndef API_WIRE_JSON_PARSER_H
#define API_WIRE_JSON_PARSER_H

#include "api/routes/call.h"

/* The document lives in the arena. */
bool parse_document(api_call *call, const char *text, size_t size, json_t **document);

#endif
