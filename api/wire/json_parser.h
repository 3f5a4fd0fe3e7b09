/* The steps of parse_json, for text that is read in parts. */
#ifndef API_WIRE_JSON_PARSER_H
#define API_WIRE_JSON_PARSER_H

#include "api/wire/budget.h"
#include "api/wire/node.h"

#include <jansson.h>

/* Passes over a byte-order mark, and checks what jansson does not. */
bool json_check_text(request_budget *budget, const char **text, size_t *size);

/* It records nothing. False if the arena has failed, or else with an `error`. */
bool json_read_value(const char *text, size_t size, value_node *value, json_error_t *error);

/* False if the arena fails. Texts stay where jansson put them. */
bool json_make_node(json_t *json, value_node *node);

/* Records why json_read_value failed, and returns false. */
bool json_refuse(request_budget *budget, const json_error_t *error);

#endif
